//! Keeps other sites' pages out. Binding to loopback is not enough: a browser sends their requests
//! too, and DNS rebinding can make them look local in all but the Host.

use std::convert::Infallible;

use hyper::body::Incoming;
use hyper::header::{self, HeaderMap, HeaderValue};
use hyper::{Request, Response, StatusCode};

use super::routes::{plain, route};

const POLICY: &str =
    "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

fn is_local(headers: &HeaderMap, port: u16) -> bool {
    let is_own = |host: &str| {
        let (name, given) = host.rsplit_once(':').unwrap_or((host, "80"));
        ["127.0.0.1", "localhost"].iter().any(|own| own.eq_ignore_ascii_case(name))
            && given.parse() == Ok(port)
    };
    let values = |name| headers.get_all(name).iter().map(|value| value.to_str().unwrap_or_default());
    values(header::HOST).next().is_some()
        && values(header::HOST).all(is_own)
        && values(header::ORIGIN).all(|origin| origin.strip_prefix("http://").is_some_and(is_own))
}

pub async fn admit(port: u16, request: Request<Incoming>) -> Result<Response<String>, Infallible> {
    if !is_local(request.headers(), port) {
        return Ok(plain(StatusCode::FORBIDDEN, "the playground answers only its own page"));
    }
    let mut response = route(request).await;
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CACHE_CONTROL, "no-cache"),
    ] {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    Ok(response)
}
