//! The playground's server. Each request names its whole puzzle.

mod guard;
mod routes;

use std::io::{self, Write};
use std::net::{Ipv4Addr, TcpListener};
use std::time::Duration;

use fewest_app::Status;
use fewest_puzzles::Error;
use fewest_puzzles::text::message;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::TokioIo;

use crate::args::ServeArgs;
use crate::ending::{Ending, note};

const USUAL_PORT: u16 = 4747;
/// A connection may fail for lack of file descriptors, which others will free.
const PAUSE_AFTER_FAILURE: Duration = Duration::from_millis(100);

pub fn run(args: &ServeArgs, out: &mut dyn Write) -> Ending {
    let bind = |port: u16| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
    let unusable = |error: io::Error| {
        Error::new(message!("playground-port-unusable", cause = error.to_string()))
            .help(message!("playground-any-port"))
    };
    let listener = args.port.map_or_else(|| bind(USUAL_PORT).or_else(|_| bind(0)), bind).map_err(unusable)?;
    let port = listener.local_addr().map_err(unusable)?.port();
    writeln!(out, "http://127.0.0.1:{port}/")?;
    out.flush()?;
    note("Open that address in a browser. Ctrl-C stops the playground.");

    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().map_err(unusable)?;
    runtime.block_on(serve(listener, port)).map_err(unusable)?;
    Ok(Status::Done)
}

async fn serve(listener: TcpListener, port: u16) -> io::Result<()> {
    listener.set_nonblocking(true)?;
    let listener = tokio::net::TcpListener::from_std(listener)?;
    loop {
        let Ok((stream, _)) = listener.accept().await else {
            tokio::time::sleep(PAUSE_AFTER_FAILURE).await;
            continue;
        };
        let service = service_fn(move |request| guard::admit(port, request));
        tokio::spawn(http1::Builder::new().serve_connection(TokioIo::new(stream), service));
    }
}
