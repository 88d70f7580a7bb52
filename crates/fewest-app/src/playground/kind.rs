//! Tells which puzzle a file draws, where its name does not say. That is done anew for each question, so
//! mending a file also mends a wrong guess.

use fewest_judge::Scene;

const BY_ENDING: [(&str, &str); 4] =
    [("xsb", "sokoban"), ("sok", "sokoban"), ("dot", "graph"), ("gv", "graph")];
/// Each kind of drawing, and its characters.
const DRAWINGS: [(&str, &str); 4] = [
    ("maze", ".#*█01stSTegEG"),
    ("stones", ".SUA"),
    ("sokoban", "#@+$*.-_"),
    ("blocks", ".#ABCDEFGHIJKLMNOPQRSTUVWXYZ"),
];
/// With a smaller share of any drawing's characters, a file is a list of edges.
const LEAST_SHARE: f32 = 0.7;
/// Any capital is a block, so blocks must fit this much better than a drawing with a typo.
const MARGIN: f32 = 0.15;

/// With the kind of its file before the file's name, if that needs one.
pub fn resolved(scene: &Scene) -> Scene {
    let name = scene.puzzle.trim();
    let is_told = name.contains(':') || fewest_puzzles::needed_file(name).is_some();
    let is_built_in = fewest_puzzles::PUZZLES.iter().any(|entry| entry.name().eq_ignore_ascii_case(name));
    if is_told || is_built_in || scene.file.is_empty() {
        return scene.clone();
    }
    let as_kind = |kind: &str| Scene { puzzle: format!("{kind}:{name}"), ..scene.clone() };
    let ending = name.rsplit('.').next().unwrap_or_default();
    let by_ending = BY_ENDING.iter().find(|(known, _)| known.eq_ignore_ascii_case(ending));
    let loading = || DRAWINGS.iter().find(|(kind, _)| as_kind(kind).load().is_ok());
    as_kind(by_ending.or_else(loading).map_or_else(|| nearest(&scene.file), |&(kind, _)| kind))
}

/// The kind whose reader has the most to say about a file that none of them takes.
fn nearest(file: &str) -> &'static str {
    let is_cell = |c: &char| !c.is_whitespace() && !",;[]".contains(*c);
    // A title or a size has none of the characters that floors and walls are drawn with.
    let rows = file.lines().filter(|line| line.contains(['.', '#', '█', '0', '1']));
    let cells: Vec<_> = rows.flat_map(str::chars).filter(is_cell).collect();
    let mut best = ("graph", LEAST_SHARE);
    for (kind, characters) in DRAWINGS {
        let share = cells.iter().filter(|&&cell| characters.contains(cell)).count() as f32
            / cells.len().max(1) as f32;
        if share > best.1 + MARGIN * f32::from(kind == "blocks") {
            best = (kind, share);
        }
    }
    best.0
}
