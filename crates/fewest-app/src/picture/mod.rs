//! `--picture`: the same scenes as SVG, PNG, GIF or a page, and the state graph as DOT.

pub mod chart;
mod dot;
mod heat;
mod page;
mod raster;
pub mod scene;
pub mod state;
pub mod svg;

use std::path::{Path, PathBuf};

use fewest::Options;
use fewest_puzzles::{AnyPuzzle, Error, Route};
use heat::Heat;
use scene::Scene;

use crate::ending::Failure;
use crate::output::{self, folder_of};
use crate::terminal::{captions, path};

/// A longer solution is shown by this many of its states, evenly spaced.
const MOST_IN_STRIP: usize = 120;
const MOST_FRAMES: usize = 400;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    Svg,
    Png,
    Gif,
    Html,
    Dot,
}

pub struct Picture {
    path: PathBuf,
    form: Form,
}

pub enum Subject<'a> {
    /// `None` if the puzzle is unsolvable.
    Solution(Option<&'a Route>),
    Census {
        layers: &'a [u64],
        to_goal: bool,
    },
}

impl Picture {
    /// Checks what can be checked before a long search. `spec` names the puzzle.
    pub fn new(path: &Path, spec: &str) -> fewest_puzzles::Result<Self> {
        let form = match path.extension().unwrap_or_default().to_string_lossy().to_lowercase().as_str() {
            "svg" => Form::Svg,
            "png" => Form::Png,
            "gif" => Form::Gif,
            "html" | "htm" => Form::Html,
            "dot" | "gv" => Form::Dot,
            _ => {
                let error = Error::new(format!("the ending of {} names no kind of picture", path.display()));
                return Err(error.help("use .svg, .png, .gif, .html or .dot"));
            }
        };
        if !folder_of(path).is_dir() {
            return Err(Error::new(format!("there is no folder {}", folder_of(path).display()))
                .help("create it first"));
        }
        let file = Path::new(spec.split_once(':').map_or(spec, |(_, file)| file).trim_end());
        if path.canonicalize().is_ok_and(|picture| file.canonicalize().is_ok_and(|puzzle| puzzle == picture))
        {
            return Err(Error::new(format!("the picture would overwrite the puzzle {}", file.display()))
                .help("give it another name"));
        }
        Ok(Self { path: path.to_owned(), form })
    }

    pub fn save(
        &self,
        subject: &Subject<'_>,
        puzzle: &dyn AnyPuzzle,
        options: &Options,
    ) -> Result<(), Failure> {
        let title = puzzle.about().title;
        let scenes = || scenes(subject, puzzle, &title, matches!(self.form, Form::Gif | Form::Html), options);
        let bytes = match self.form {
            Form::Svg => svg::write(&scenes()?[0]).into_bytes(),
            Form::Png => raster::png(&scenes()?[0]),
            Form::Gif => raster::gif(&scenes()?),
            Form::Html => page::write(&title, &scenes()?).into_bytes(),
            Form::Dot => dot::write(subject, puzzle, options)?.into_bytes(),
        };
        output::replace(&self.path, &bytes)
    }
}

/// At most `most` of `0..count`, evenly spaced, with the first and the last.
pub fn spaced(count: usize, most: usize) -> impl Iterator<Item = usize> {
    let shown = count.min(most);
    (0..shown).map(move |index| (index as u128 * (count - 1) as u128 / (shown - 1).max(1) as u128) as usize)
}

/// One scene, or the frames of an animation.
fn scenes(
    subject: &Subject<'_>,
    puzzle: &dyn AnyPuzzle,
    title: &str,
    is_moving: bool,
    options: &Options,
) -> Result<Vec<Scene>, Failure> {
    let scenes = match (subject, puzzle.grid()) {
        (Subject::Solution(route), Some(grid)) => {
            let mut heat =
                Heat::spread(grid, false, route.map(|route| route.moves.len() as u64), is_moving, options)?;
            heat.trace(route.iter().flat_map(|route| path(puzzle, route)));
            heat.scenes(is_moving)
        }
        (&Subject::Census { layers, to_goal }, Some(grid)) => {
            Heat::spread(grid, to_goal, Some(layers.len().saturating_sub(1) as u64), is_moving, options)?
                .scenes(is_moving)
        }
        (Subject::Census { layers, .. }, None) if is_moving && !layers.is_empty() => {
            spaced(layers.len(), 100).map(|last| chart::draw(layers, last + 1)).collect()
        }
        (Subject::Census { layers, .. }, None) => vec![chart::draw(layers, layers.len())],
        (Subject::Solution(None), None) => puzzle
            .first_starts(1)
            .iter()
            .map(|start| state::draw(&puzzle.look(start)).captioned("unsolvable"))
            .collect(),
        (Subject::Solution(Some(route)), None) => {
            let mut shown =
                spaced(route.moves.len() + 1, if is_moving { MOST_FRAMES } else { MOST_IN_STRIP }).peekable();
            let steps = puzzle.states_along(route).zip(captions(puzzle, route)).enumerate();
            let steps = steps.filter(|(index, _)| shown.next_if_eq(index).is_some());
            let panels: Vec<_> = steps
                .map(|(_, (step, caption))| state::draw(&puzzle.look(&step)).captioned(&caption))
                .collect();
            if is_moving { Scene::evened(panels) } else { vec![Scene::strip(panels)] }
        }
    };
    Ok(Scene::evened(scenes.into_iter().map(|scene| scene.framed(title)).collect()))
}
