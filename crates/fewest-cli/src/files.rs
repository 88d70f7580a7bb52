//! Reads the user's files, within their limits.

use std::io::Read;
use std::path::Path;

use fewest::Limit;
use fewest_app::request::Request;
use fewest_app::words;
use fewest_puzzles::text::message;
use fewest_puzzles::{Columns, Error, FirstLine, GraphChoices, NeededFile, PuzzleFile, Source};

use crate::args::PuzzleArgs;
use crate::failure::Failure;
use crate::locale::say;
use fewest_judge::Problem;

/// Memory is checked again after each read of this many bytes.
const STRIDE: u64 = 64 << 20;
/// An argument with one of these endings is a file, whether or not it exists.
const TEXT_ENDINGS: [&str; 7] = ["txt", "json", "scr", "tws", "def", "sok", "xsb"];

/// Reads files that fit in some memory.
#[derive(Clone, Copy, Default)]
pub struct Files {
    /// `None` for what is free.
    pub memory: Option<u64>,
}

impl Files {
    /// The puzzle that `args` name, with every file that it needs.
    pub fn request(self, args: &PuzzleArgs, only_solving: bool) -> Result<Request, Failure> {
        self.request_with(args, only_solving, None)
    }

    /// The same, where the puzzle's own `file` may be in hand already.
    pub fn request_with(
        self,
        args: &PuzzleArgs,
        only_solving: bool,
        file: Option<PuzzleFile>,
    ) -> Result<Request, Failure> {
        let mut goals = args.goal.iter().map(|goal| self.text_or_file("--goal", goal));
        Ok(Request {
            spec: args.puzzle.clone(),
            start: args.start.as_deref().map(|start| self.text_or_file("START", start)).transpose()?,
            goal: goals.next().transpose()?,
            more_goals: goals.collect::<Result<_, _>>()?,
            moves: args.moves.as_deref().map(|moves| Source::new("--moves", moves)),
            adjust: None,
            metric: args.metric.clone(),
            diagonal: args.diagonal,
            walls: args.walls.clone(),
            level: args.level,
            constants: args.set.iter().map(|set| Source::new("--set", set)).collect(),
            graph: GraphChoices {
                is_directed: args.directed,
                first_line: args
                    .first_line
                    .as_ref()
                    .map(|what| if what == "header" { FirstLine::Header } else { FirstLine::Data }),
                columns: args
                    .columns
                    .as_ref()
                    .map(|what| if what == "ignored" { Columns::Ignored } else { Columns::Neighbours }),
            },
            only_solving,
            file: if file.is_some() { file } else { self.puzzle_file(&args.puzzle)? },
        })
    }

    /// The file that the puzzle `spec` names, if it names one.
    fn puzzle_file(self, spec: &str) -> Result<Option<PuzzleFile>, Failure> {
        let Some(NeededFile { path, max_bytes }) = fewest_puzzles::needed_file(spec) else { return Ok(None) };
        Ok(Some(PuzzleFile::new(path, self.read_file(path.as_ref(), max_bytes)?)))
    }

    /// The problem that `name` is the name or the file of.
    pub fn problem(self, name: &str) -> Result<Problem, Failure> {
        let path = Path::new(name);
        if !path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("toml")) {
            return Ok(*fewest_judge::find(name)?);
        }
        Ok(Problem::from_file(
            name,
            &PuzzleFile::new(name, self.read_file(path, NeededFile::MAX_DEFINITION)?),
        )?)
    }

    /// The text of a file, or of standard input for `-`.
    pub fn input(self, path: &Path) -> Result<Source, Failure> {
        if path == "-" {
            let name = &say(&message!("standard-input"));
            return Ok(Source::decode(
                name,
                self.read_all(name, std::io::stdin().lock(), 0, NeededFile::MAX_INPUT)?,
            ));
        }
        Ok(Source::decode(path.display().to_string(), self.read_file(path, NeededFile::MAX_INPUT)?))
    }

    /// An argument's text, or the contents of the file that it names. A bare word is always text, so
    /// that a stray file called `R` or `4` cannot change an answer.
    pub fn text_or_file(self, name: &str, argument: &str) -> Result<Source, Failure> {
        let path = Path::new(argument);
        let has_ending =
            path.extension().is_some_and(|ending| TEXT_ENDINGS.iter().any(|known| ending == *known));
        let exists = argument.contains(['.', '/', '\\']) && path.exists() && !path.is_dir();
        if has_ending || exists { self.input(path) } else { Ok(Source::new(name, argument)) }
    }

    fn read_file(self, path: &Path, max_bytes: u64) -> Result<Vec<u8>, Failure> {
        let name = path.display().to_string();
        let file = std::fs::File::open(path).map_err(|cause| unreadable(&name, &cause))?;
        let size = file.metadata().map_or(0, |metadata| metadata.len());
        self.read_all(&name, file, size, max_bytes)
    }

    /// All that `reader` gives, which is expected to be `size` bytes; a pipe may give more.
    fn read_all(
        self,
        name: &str,
        mut reader: impl Read,
        mut size: u64,
        max_bytes: u64,
    ) -> Result<Vec<u8>, Failure> {
        let mut bytes = Vec::new();
        loop {
            if size > max_bytes {
                let most = words::bytes(max_bytes);
                return Err(Error::new(message!("file-too-large", path = name, most)).into());
            }
            // One byte more shows whether the end has come.
            let unread = size + 1 - bytes.len() as u64;
            self.make_room(&mut bytes, unread)?;
            let stride = unread.max(STRIDE).min(max_bytes + 1 - bytes.len() as u64);
            let read = reader.by_ref().take(stride).read_to_end(&mut bytes);
            if (read.map_err(|cause| unreadable(name, &cause))? as u64) < stride {
                return Ok(bytes);
            }
            size = bytes.len() as u64;
        }
    }

    fn make_room(self, bytes: &mut Vec<u8>, more: u64) -> Result<(), Limit> {
        let size = bytes.len() as u64 + more;
        let (needed, budget) = match self.memory {
            Some(memory) => (size, memory),
            // What is built from the text takes up to as much again.
            None if size >= STRIDE => (size + more, fewest::free_memory()),
            None => (size, u64::MAX),
        };
        if needed > budget || bytes.try_reserve(more as usize).is_err() {
            return Err(Limit::Memory { needed, budget });
        }
        Ok(())
    }
}

fn unreadable(name: &str, cause: &std::io::Error) -> Error {
    Error::new(message!("cannot-read", path = name, cause = cause.to_string()))
}
