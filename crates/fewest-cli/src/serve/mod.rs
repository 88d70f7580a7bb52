//! The playground's server. It has no sessions: each request names its whole puzzle.

mod guard;

use std::io::Write;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::{Arc, LazyLock};

use axum::extract::{DefaultBodyLimit, Path, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router};
use fewest::{Cancel, Options};
use fewest_app::Status;
use fewest_app::playground::{self, MEMORY_EACH, Playground, TIME_EACH};
use fewest_puzzles::Error;
use fewest_puzzles::text::message;
use tokio::sync::Semaphore;

use crate::args::ServeArgs;
use crate::ending::{Ending, note};

const USUAL_PORT: u16 = 4747;
const MAX_REQUEST: usize = 16 << 20;
const MAX_SEARCHES: usize = 3;

static PLAYGROUND: LazyLock<Playground> = LazyLock::new(Playground::default);

pub fn run(args: &ServeArgs, out: &mut dyn Write) -> Ending {
    let bind = |port: u16| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
    let unusable = |error: std::io::Error| {
        Error::new(message!("playground-port-unusable", cause = error.to_string()))
            .help(message!("playground-any-port"))
    };
    let listener = args.port.map_or_else(|| bind(USUAL_PORT).or_else(|_| bind(0)), bind).map_err(unusable)?;
    let port = listener.local_addr().map_err(unusable)?.port();
    writeln!(out, "http://127.0.0.1:{port}/")?;
    out.flush()?;
    note("Open that address in a browser. Ctrl-C stops the playground.");

    let router = Router::new()
        .route("/", get(|| asset(Path("index.html".to_owned()))))
        .route("/{name}", get(asset))
        .route("/api/{question}", post(ask))
        .layer(DefaultBodyLimit::max(MAX_REQUEST))
        .layer(axum::middleware::from_fn_with_state(port, guard::admit))
        .with_state(Arc::new(Semaphore::new(MAX_SEARCHES)));
    let serve = async {
        listener.set_nonblocking(true)?;
        axum::serve(tokio::net::TcpListener::from_std(listener)?, router).await
    };
    tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()
        .and_then(|runtime| runtime.block_on(serve))
        .map_err(unusable)?;
    Ok(Status::Done)
}

async fn asset(Path(name): Path<String>) -> Response {
    match playground::asset(&name) {
        Some(asset) => ([(header::CONTENT_TYPE, asset.media_type)], asset.contents).into_response(),
        None => StatusCode::NOT_FOUND.into_response(),
    }
}

/// A handler is dropped when its page goes, and this then stops its search.
struct CancelOnDrop(Cancel);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

async fn ask(
    State(searches): State<Arc<Semaphore>>,
    Path(question): Path<String>,
    Json(query): Json<playground::Query>,
) -> Response {
    let Ok(Ok(permit)) = tokio::time::timeout(2 * TIME_EACH, searches.acquire_owned()).await else {
        return (StatusCode::SERVICE_UNAVAILABLE, "the playground is busy").into_response();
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
        Ok(Ok(answer)) => Json(answer).into_response(),
        Ok(Err(refusal)) => (StatusCode::UNPROCESSABLE_ENTITY, Json(refusal)).into_response(),
        Err(_) => StatusCode::INTERNAL_SERVER_ERROR.into_response(),
    }
}
