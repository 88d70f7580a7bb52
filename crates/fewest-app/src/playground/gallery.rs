//! The puzzles on the playground's first page.

use fewest::Options;
use fewest_judge::{Problem, Scene, problems};
use fewest_puzzles::{Entry, PUZZLES, Result};
use serde_json::{Value, json};

use super::context::{Context, Opened};
use crate::picture::state::Purpose;
use fewest_puzzles::text::Language;

const FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/puzzles.rs"));
const CLASSICS: usize = 10;
/// The classics show these already.
const AMONG_CLASSICS: [&str; 4] = ["jugs", "pour", "loopover", "magic-board"];

pub fn gallery(language: Language) -> Result<Value> {
    let title = |problem: &Problem| match language {
        Language::English => problem.title,
        Language::Chinese => problem.chinese_title,
    };
    let card = |id: String, scene: Scene, title: Option<&str>| -> Result<Value> {
        let opened = Opened::new(&scene)?;
        let context = Context::new(&opened, language, Options::default());
        let title = title.map_or_else(|| context.title(), str::to_owned);
        let svg = context.draw(context.starts_look(), Purpose::Showing).svg;
        Ok(json!({ "id": id, "title": title, "scene": scene, "svg": svg }))
    };
    let classics = problems()[..CLASSICS].iter().map(|problem| {
        let scene = problem.read(problem.sample)?.scene().unwrap_or_default();
        card(problem.name.to_owned(), scene, Some(title(problem)))
    });
    let others = PUZZLES.iter().filter(|entry| !AMONG_CLASSICS.contains(&entry.name()));
    let examples = others.map(|entry| card(format!("more-{}", entry.name()), example(entry), None));
    let files = FILES.iter().filter_map(|&(name, text)| {
        let scene = Scene { puzzle: name.to_owned(), file: text.to_owned(), ..Scene::default() };
        Some(card(format!("file-{}", name.strip_suffix(".toml")?), scene, None))
    });
    let describe = |problem: &Problem| json!({ "name": problem.name, "title": title(problem), "sample": problem.sample });
    Ok(json!({
        "classics": classics.collect::<Result<Vec<_>>>()?,
        "more": examples.collect::<Result<Vec<_>>>()?,
        "files": files.collect::<Result<Vec<_>>>()?,
        "problems": problems().iter().map(describe).collect::<Vec<_>>(),
    }))
}

/// Its example in `fewest list`.
fn example(entry: &Entry) -> Scene {
    let goal = entry.example.split_once("--goal ").map(|(_, goal)| goal.to_owned());
    let mut words =
        entry.example.split(' ').skip(1).take_while(|word| !word.starts_with("--")).map(str::to_owned);
    let puzzle = words.next().unwrap_or_default();
    let file = FILES.iter().find(|(name, _)| puzzle.ends_with(&format!("/{name}"))).map(|&(_, text)| text);
    Scene { file: file.unwrap_or_default().to_owned(), puzzle, start: words.next(), goal, ..Scene::default() }
}
