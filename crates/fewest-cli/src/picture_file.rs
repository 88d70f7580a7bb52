//! `--picture`.

use std::path::{Path, PathBuf};

use fewest_app::picture::{Form, Subject};
use fewest_app::{Status, words};
use fewest_puzzles::text::message;
use fewest_puzzles::{AnyPuzzle, Error};

use crate::ending::{Ending, note};
use crate::failure::Failure;
use crate::limits::Limits;
use crate::watchdog::{only_an_error, within};
use crate::writing::{self, folder_of};

/// After the time limit, drawing what was proved may take this fraction of it more.
const GRACE_SHARE: u32 = 20;

pub struct PictureFile {
    path: PathBuf,
    pub form: Form,
}

impl PictureFile {
    /// Checks what can be checked before a long search. `spec` names the puzzle.
    pub fn new(path: Option<&Path>, spec: &str) -> Result<Option<Self>, Error> {
        let Some(path) = path else { return Ok(None) };
        let form = Form::of_file(&path.to_string_lossy())?;
        if !folder_of(path).is_dir() {
            return Err(Error::new(message!(
                "picture-no-folder",
                folder = folder_of(path).to_string_lossy()
            ))
            .help(message!("picture-create-folder")));
        }
        if let Some(file) = fewest_puzzles::needed_file(spec)
            && let (Ok(picture), Ok(puzzle)) = (path.canonicalize(), Path::new(file.path).canonicalize())
            && picture == puzzle
        {
            let error = Error::new(message!("picture-over-puzzle", path = file.path));
            return Err(error.help(message!("picture-rename")));
        }
        Ok(Some(Self { path: path.to_owned(), form }))
    }

    pub fn write(&self, bytes: &[u8]) -> Result<(), Failure> {
        writing::replace(&self.path, bytes)
    }

    pub(crate) fn save(&self, subject: &Subject, puzzle: &AnyPuzzle, limits: &Limits) -> Ending {
        let mut options = limits.remaining();
        let grace = limits.options.time_limit.unwrap_or_default() / GRACE_SHARE;
        options.time_limit = options.time_limit.map(|left| left.max(grace));
        let picture = within(&limits.after_search(), &only_an_error, || {
            Ok(self.form.draw(subject, puzzle, &options)?)
        })?;
        self.write(&picture.bytes)?;
        let Some(limit) = picture.cut_short else { return Ok(Status::Done) };
        note(format_args!("The colours of {} end early: {}.", self.path.display(), words::limit(&limit)));
        Ok(Status::Limit)
    }
}
