//! What the page can ask.

use std::time::Duration;

use fewest::Options;
use fewest_judge::Scene;
use fewest_puzzles::Error;
use fewest_puzzles::text::message;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::context::{Context, Opened};
use super::{contest, gallery, kind, map, opened, own, play, watch};
use crate::ending::Failure;
use crate::{Recent, words};
use fewest_puzzles::text::{Language, Translator};

/// The memory that a shell gives to one question.
pub const MEMORY_EACH: u64 = 512 << 20;
/// And the time.
pub const TIME_EACH: Duration = Duration::from_secs(10);

/// What the page sends with any question.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Query {
    language: Language,
    scene: Scene,
    /// Without it, the start.
    state: Option<String>,
    states: Vec<String>,
    both_ends: bool,
    seed: u64,
    /// The pixels that a chart may take.
    width: f32,
    problem: String,
    input: String,
    case: usize,
}

/// Why a question has no answer, and the place of the fault if it has one.
#[derive(Serialize)]
pub struct Refusal {
    message: String,
    source: Option<String>,
    line: Option<usize>,
    column: Option<usize>,
    /// What the file was read as, if the question was to open it.
    kind: Option<&'static str>,
}

/// Answers the page. It keeps the puzzle of the last question, with its tables.
#[derive(Default)]
pub struct Playground {
    last: Recent<Scene, Opened>,
}

impl Playground {
    /// Answers the question of this name, within `options`.
    pub fn answer(&self, question: &str, query: &Query, options: Options) -> Result<Value, Refusal> {
        self.route(question, query, options).map_err(|failure| {
            let error = match failure {
                Failure::Input(error) => error,
                Failure::Limit(limit) => {
                    Error::new(message!("playground-stopped", limit = words::limit(&limit)))
                        .help(message!("playground-use-command"))
                }
                Failure::DiskFull(cause) => Error::new(cause),
            };
            let place = error.place();
            let (line, column) = place.as_ref().map(|place| (place.line, place.column)).unzip();
            let message = error.worded(&Translator::new(query.language).on_page());
            let kind = if question == "open" { kind::of(&query.scene) } else { None };
            Refusal { message, source: place.map(|place| place.source), line, column, kind }
        })
    }

    fn route(&self, question: &str, query: &Query, options: Options) -> Result<Value, Failure> {
        match question {
            "gallery" => return Ok(gallery::gallery(query.language)?),
            "judge" => return contest::judge(&query.problem, &query.input, &options),
            "case" => return Ok(contest::case(&query.problem, &query.input, query.case)?),
            "own" => return Ok(json!(own::scene(&query.scene)?)),
            _ => {}
        }
        let opened = self.last.get_or_make(query.scene.clone(), || Opened::new(&query.scene))?;
        let context = Context::new(&opened, query.language, options);
        let state =
            query.state.as_deref().map_or_else(|| Ok(context.start.clone()), |text| context.read(text))?;
        match question {
            "open" => Ok(opened::open(&context)),
            "goal" => Ok(opened::goal(&context)),
            "draw" => Ok(context.draw_each(&query.states)?),
            "shuffle" => Ok(play::shuffle(&context, query.seed)?.into()),
            "position" => Ok(play::position(&context, &state)),
            "solve" => {
                Ok(play::solve(&context, query.state.is_some().then_some(&state).or(context.shuffled)))
            }
            "watch" => Ok(watch::watch(&context, query.both_ends)),
            "map" => Ok(map::map(&context, &state, query.width)),
            _ => Err(Error::new(message!("playground-no-question")).into()),
        }
    }
}
