//! The files of the page.

use std::sync::LazyLock;

macro_rules! assets {
    ($($name:literal)*) => { &[$(($name, include_str!(concat!("../../web/", $name)))),*] };
}

const ASSETS: &[(&str, &str)] = assets!(
    "index.html" "style.css" "icon.svg" "main.js" "api.js" "transport.js" "dom.js" "text.js" "ending.js" "work.js"
    "heading.js" "board.js" "drawings.js" "gallery.js" "contest.js" "edit.js" "tools.js" "sketch.js" "watch.js"
    "timeline.js" "code.js" "spread.js" "tree.js" "play.js" "distances.js" "hand.js" "map.js" "graph.js"
    "aim.js" "busy.js" "drafts.js" "drags.js" "fields.js" "lift.js" "narration.js" "opening.js" "own.js" "pointer.js"
    "route.js" "trail.js" "unserved.js" "walk.js" "board.css" "watch.css" "phone.css"
);

/// One file.
#[derive(Clone, Copy, Debug)]
pub struct Asset {
    /// For the `Content-Type` header.
    pub media_type: &'static str,
    /// Its text.
    pub contents: &'static str,
}

/// The file with this name.
pub fn asset(name: &str) -> Option<Asset> {
    static PHRASES: LazyLock<String> = LazyLock::new(fewest_puzzles::text::page_script);
    let contents = match name {
        "phrases.js" => PHRASES.as_str(),
        _ => ASSETS.iter().find(|(known, _)| *known == name)?.1,
    };
    let media_type = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    Some(Asset { media_type, contents })
}
