//! The puzzles on the playground's first page.

use fewest_judge::{Scene, problems};
use fewest_puzzles::{PUZZLES, Result};
use serde_json::{Value, json};

use super::thumbnail::drawn;

const FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/puzzles.rs"));
const CLASSICS: usize = 10;

fn card(id: &str, scene: &Scene, titles: Option<[&str; 2]>) -> Result<Value> {
    let puzzle = scene.load()?;
    let title = puzzle.about().title;
    let picture = puzzle.first_starts(1).first().map(|start| drawn(puzzle.as_ref(), start, true));
    Ok(
        json!({ "id": id, "title": titles.map_or(title.as_str(), |[english, _]| english), "chinese": titles.map(|[_, chinese]| chinese), "scene": scene, "svg": picture }),
    )
}

pub fn gallery() -> Result<Value> {
    let classics = problems()[..CLASSICS].iter().map(|problem| {
        let scene = problem.read(problem.sample)?.scene().unwrap_or_default();
        card(problem.name, &scene, Some([problem.title, problem.chinese_title]))
    });
    // Every other built-in puzzle and drawing is shown by its example in `fewest list`.
    let examples = PUZZLES
        .iter()
        .filter(|entry| !["jugs", "pour", "loopover", "magic-board"].contains(&entry.name()))
        .map(|entry| {
            let goal = entry.example.split_once("--goal ").map(|(_, goal)| goal.to_owned());
            let mut words = entry
                .example
                .split(' ')
                .skip(1)
                .take_while(|word| !word.starts_with("--"))
                .map(str::to_owned);
            let puzzle = words.next().unwrap_or_default();
            let file =
                FILES.iter().find(|(name, _)| puzzle.ends_with(&format!("/{name}"))).map(|&(_, text)| text);
            card(
                &format!("more-{}", entry.name()),
                &Scene {
                    puzzle,
                    file: file.unwrap_or_default().to_owned(),
                    start: words.next(),
                    goal,
                    ..Scene::default()
                },
                None,
            )
        });
    let files = FILES.iter().filter_map(|&(name, text)| {
        Some(card(
            &format!("file-{}", name.strip_suffix(".toml")?),
            &Scene { puzzle: name.to_owned(), file: text.to_owned(), ..Scene::default() },
            None,
        ))
    });
    Ok(json!({
        "classics": classics.collect::<Result<Vec<_>>>()?,
        "more": examples.collect::<Result<Vec<_>>>()?,
        "files": files.collect::<Result<Vec<_>>>()?,
        "problems": problems().iter().map(|problem| json!({ "name": problem.name, "sample": problem.sample })).collect::<Vec<_>>(),
    }))
}
