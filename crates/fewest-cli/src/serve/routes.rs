//! What the server answers: the page's files, and its questions.

use std::error::Error;
use std::sync::LazyLock;

use fewest::{Cancel, Options};
use fewest_app::playground::{self, MEMORY_EACH, Playground, Query, TIME_EACH};
use http_body_util::{BodyExt, LengthLimitError, Limited};
use hyper::body::Incoming;
use hyper::header::{CONTENT_TYPE, HeaderValue};
use hyper::{Method, Request, Response, StatusCode};
use tokio::sync::Semaphore;

const MAX_REQUEST: usize = 16 << 20;
const MAX_SEARCHES: usize = 3;
const JSON: &str = "application/json";

static PLAYGROUND: LazyLock<Playground> = LazyLock::new(Playground::default);
static SEARCHES: Semaphore = Semaphore::const_new(MAX_SEARCHES);

pub async fn route(request: Request<Incoming>) -> Response<String> {
    let path = request.uri().path().trim_start_matches('/').to_owned();
    match (path.strip_prefix("api/"), request.method()) {
        (Some(question), &Method::POST) => match read_query(request).await {
            Ok(query) => ask(question.to_owned(), query).await,
            Err((status, cause)) => plain(status, &cause),
        },
        (None, &Method::GET | &Method::HEAD) => asset(if path.is_empty() { "index.html" } else { &path }),
        _ => plain(StatusCode::METHOD_NOT_ALLOWED, ""),
    }
}

fn response(status: StatusCode, media_type: &'static str, body: String) -> Response<String> {
    let mut response = Response::new(body);
    *response.status_mut() = status;
    response.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static(media_type));
    response
}

pub fn plain(status: StatusCode, text: &str) -> Response<String> {
    response(status, "text/plain; charset=utf-8", text.to_owned())
}

fn json(status: StatusCode, value: &impl serde::Serialize) -> Response<String> {
    response(status, JSON, serde_json::to_string(value).expect("an answer has only text for keys"))
}

fn asset(name: &str) -> Response<String> {
    match playground::asset(name) {
        Some(asset) => response(StatusCode::OK, asset.media_type, asset.contents.to_owned()),
        None => plain(StatusCode::NOT_FOUND, ""),
    }
}

async fn read_query(request: Request<Incoming>) -> Result<Query, (StatusCode, String)> {
    // A form on another site cannot send this type.
    let media_type = request.headers().get(CONTENT_TYPE).map(HeaderValue::as_bytes).unwrap_or_default();
    if !media_type.starts_with(JSON.as_bytes()) {
        return Err((StatusCode::UNSUPPORTED_MEDIA_TYPE, format!("a question must be {JSON}")));
    }
    let unread = |error: Box<dyn Error + Send + Sync>| {
        let is_too_large = error.is::<LengthLimitError>();
        (
            if is_too_large { StatusCode::PAYLOAD_TOO_LARGE } else { StatusCode::BAD_REQUEST },
            error.to_string(),
        )
    };
    let body = Limited::new(request.into_body(), MAX_REQUEST).collect().await.map_err(unread)?;
    serde_json::from_slice(&body.to_bytes()).map_err(|error| (StatusCode::BAD_REQUEST, error.to_string()))
}

/// A handler is dropped when its page goes, and this then stops its search.
struct CancelOnDrop(Cancel);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

async fn ask(question: String, query: Query) -> Response<String> {
    let Ok(Ok(permit)) = tokio::time::timeout(2 * TIME_EACH, SEARCHES.acquire()).await else {
        return plain(StatusCode::SERVICE_UNAVAILABLE, "the playground is busy");
    };
    let guard = CancelOnDrop(Cancel::default());
    let mut options = Options::default();
    options.cancel = Some(guard.0.clone());
    options.time_limit = Some(TIME_EACH);
    let work = tokio::task::spawn_blocking(move || {
        let _permit = permit;
        options.memory = Some(MEMORY_EACH.min(fewest::free_memory() / MAX_SEARCHES as u64));
        PLAYGROUND.answer(&question, &query, options)
    });
    match work.await {
        Ok(Ok(answer)) => json(StatusCode::OK, &answer),
        Ok(Err(refusal)) => json(StatusCode::UNPROCESSABLE_ENTITY, &refusal),
        Err(_) => plain(StatusCode::INTERNAL_SERVER_ERROR, ""),
    }
}
