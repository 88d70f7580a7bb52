//! The playground's answers, for a worker in a browser. On any other target the crate is empty.
#![cfg(target_family = "wasm")]

use std::sync::LazyLock;

use fewest::Options;
use fewest_app::playground::{MEMORY_EACH, Playground, TIME_EACH};
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

static PLAYGROUND: LazyLock<Playground> = LazyLock::new(Playground::default);

/// Takes what the server would be sent. The reply is JSON too, and has the answer as `Ok` or a refusal as `Err`.
#[wasm_bindgen]
pub fn answer(question: &str, query: &str) -> Result<String, JsError> {
    let mut options = Options::default();
    options.memory = Some(MEMORY_EACH);
    options.time_limit = Some(TIME_EACH);
    options.threads = Some(1);
    let reply = PLAYGROUND.answer(question, &serde_json::from_str(query)?, options);
    Ok(serde_json::to_string(&reply)?)
}
