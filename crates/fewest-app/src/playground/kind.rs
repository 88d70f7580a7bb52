//! Which kind of puzzle a file holds: the one that is put before its name, or else a guess. The guess is made anew
//! whenever the file changes, so mending a file also mends a wrong guess.

use fewest_judge::Scene;
use fewest_puzzles::{FORMATS, PUZZLES};

use super::guess;

/// The built-in puzzles that read a file.
const READERS: [&str; 6] = ["maze", "stones", "blocks", "rush-hour", "sokoban", "graph"];

fn file_kind(word: &str) -> Option<&'static str> {
    let mut kinds = READERS.into_iter().chain(FORMATS.iter().map(|format| format.ending));
    kinds.find(|kind| kind.eq_ignore_ascii_case(word.trim()))
}

/// The name of one of those, or the ending of a format. `None` if the puzzle has no file.
pub fn of(scene: &Scene) -> Option<&'static str> {
    let name = scene.puzzle.trim();
    if let Some((chosen, _)) = name.split_once(':') {
        // A board of Rush Hour may stand in its name, and any file is then only left over.
        let is_board =
            || fewest_puzzles::needed_file(name).is_none() && (scene.file.is_empty() || scene.load().is_ok());
        return file_kind(chosen).filter(|&kind| kind != "rush-hour" || !is_board());
    }
    let is_built_in = PUZZLES.iter().any(|entry| entry.name().eq_ignore_ascii_case(name));
    if is_built_in || scene.file.is_empty() {
        return None;
    }
    match guess::likely_kinds(name, &scene.file)[..] {
        [only] => Some(only),
        ref kinds => {
            kinds.iter().copied().find(|kind| named_as(kind, scene).load().is_ok()).or(kinds.first().copied())
        }
    }
}

/// With its puzzle named as the command would need it for a file of this `kind`.
pub fn named_as(kind: &str, scene: &Scene) -> Scene {
    let name = scene.puzzle.split_once(':').map_or(&*scene.puzzle, |(_, name)| name).trim();
    let ending_in = |ending: &str| match name.rsplit_once('.') {
        Some((_, own)) if own.eq_ignore_ascii_case(ending) => name.to_owned(),
        _ => format!("{name}.{ending}"),
    };
    let puzzle = match kind {
        "rush-hour" => format!("{kind}:{}", ending_in("txt")),
        _ if READERS.contains(&kind) => format!("{kind}:{name}"),
        format => ending_in(format),
    };
    Scene { puzzle, ..scene.clone() }
}
