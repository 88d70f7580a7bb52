//! The playground's guards, tried with requests to a server of our own on loopback.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};

use serde_json::{Value, json};

use crate::Desk;

struct Server {
    child: Child,
    host: String,
}

impl Server {
    fn start(desk: &Desk) -> Self {
        let mut child =
            desk.command("serve --port 0").stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let mut url = String::new();
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut url).unwrap();
        let host = url.trim().trim_start_matches("http://").trim_end_matches('/').to_owned();
        assert!(host.starts_with("127.0.0.1:"));
        Self { child, host }
    }

    /// In `head`, `HOST` is the server's own.
    fn send(&self, head: &str, body: &str) -> TcpStream {
        let (mut stream, head) = (TcpStream::connect(&self.host).unwrap(), head.replace("HOST", &self.host));
        // A server that refuses early may close before all is written.
        let _ = write!(
            stream,
            "{head}\r\nContent-Type: application/json\r\nContent-Length: {}\r\nConnection: close\r\n\r\n{body}",
            body.len()
        );
        stream
    }

    fn request(&self, head: &str, body: &str) -> (u16, String) {
        let mut response = Vec::new();
        let _ = self.send(head, body).read_to_end(&mut response);
        let response = String::from_utf8(response).unwrap();
        (response[9..12].parse().unwrap(), response.split_once("\r\n\r\n").unwrap().1.to_owned())
    }

    fn ask(&self, question: &str, query: &Value) -> (u16, String) {
        self.request(&format!("POST /api/{question} HTTP/1.1\r\nHost: HOST"), &query.to_string())
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }
}

#[test]
fn a_foreign_host_or_origin_is_refused() {
    let server = Server::start(&Desk::new());
    for (headers, status) in [
        ("Host: HOST", 200),
        ("Host: HOST\r\nOrigin: http://HOST", 200),
        ("Host: other.example", 403),
        ("Host: localhost.other.example", 403),
        ("Host: HOST\r\nOrigin: http://other.example", 403),
        ("Host: HOST\r\nOrigin: http://127.0.0.1:1", 403),
        ("Host: HOST\r\nOrigin: null", 403),
    ] {
        for line in ["GET / HTTP/1.1", "POST /api/gallery HTTP/1.1"] {
            assert_eq!(server.request(&format!("{line}\r\n{headers}"), "{}").0, status, "{headers}");
        }
    }
}

#[test]
fn no_path_is_opened() {
    let desk = Desk::new().with("private.txt", "s.t\n");
    let server = Server::start(&desk);
    for path in ["private.txt", &desk.path("private.txt").to_string_lossy()] {
        assert_eq!(server.ask("open", &json!({ "scene": { "puzzle": format!("maze:{path}") } })).0, 422);
        assert_eq!(server.request(&format!("GET /{path} HTTP/1.1\r\nHost: HOST"), "").0, 404);
    }
    assert_eq!(
        server.ask("open", &json!({ "scene": { "puzzle": "maze:private.txt", "file": "s.t" } })).0,
        200
    );
}

#[test]
fn large_requests_and_large_puzzles_are_capped() {
    let server = Server::start(&Desk::new());
    assert_eq!(server.ask("open", &json!({ "input": "x".repeat((16 << 20) + 1) })).0, 413);
    let wide = server.ask(
        "open",
        &json!({ "scene": { "puzzle": "maze:a", "file": format!("s{}t", ".".repeat(20_000)) } }),
    );
    assert!(wide.0 == 422 && wide.1.contains("limit of 10000 cells"));
    let (status, trace) = server.ask("watch", &json!({ "scene": { "puzzle": "hanoi:4,30" } }));
    assert_eq!(
        (status, &serde_json::from_str::<Value>(&trace).unwrap()["ending"]["status"]),
        (200, &json!("stopped"))
    );
}

/// Left alone, the search would go on for the ten seconds that a request may take.
#[cfg(target_os = "linux")]
#[test]
fn a_search_stops_when_its_page_goes() {
    let server = Server::start(&Desk::new());
    let ticks = || -> u64 {
        let stat = std::fs::read_to_string(format!("/proc/{}/stat", server.child.id())).unwrap();
        stat.split(' ').skip(13).take(2).map(|ticks| ticks.parse::<u64>().unwrap()).sum()
    };
    let start: Vec<_> = (1..25).rev().chain([0]).map(|tile| tile.to_string()).collect();
    let stream = server.send(
        "POST /api/solve HTTP/1.1\r\nHost: HOST",
        &json!({ "scene": { "puzzle": "tiles:5x5", "start": start.join(" ") } }).to_string(),
    );
    let is_idle = || {
        let before = ticks();
        std::thread::sleep(std::time::Duration::from_millis(250));
        ticks() == before
    };
    assert!((0..100).any(|_| !is_idle() && ticks() > 10));
    drop(stream);
    assert!((0..20).any(|_| is_idle()));
}
