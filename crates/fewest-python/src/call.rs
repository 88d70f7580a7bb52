//! One question: its keywords, and how its search runs beside the interpreter.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use fewest::{Cancel, Limit, Options, Progress};
use fewest_app::request::Request;
use fewest_app::{Loaded, Status};
use fewest_cli::args::PuzzleArgs;
use fewest_cli::failure::Failure;
use fewest_cli::files::Files;
use fewest_puzzles::AnyState;
use fewest_puzzles::text::Translator;
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;

use crate::keywords::Keywords;
use crate::pool::Pool;
use crate::spec::Spec;

pyo3::create_exception!(
    fewest,
    InputError,
    PyValueError,
    "A puzzle, a state or an option cannot be understood."
);
pyo3::create_exception!(
    fewest,
    LimitError,
    PyRuntimeError,
    "A limit came before an answer that has no form for one."
);

/// Ctrl-C and progress are attended to this often.
pub const BETWEEN_LOOKS: Duration = Duration::from_millis(20);

pub fn raise(failure: impl Into<Failure>) -> PyErr {
    let failure = failure.into();
    let words = failure.translated(&Translator::default().for_python());
    match failure {
        Failure::Request(failure) if failure.status() == Status::BadInput => InputError::new_err(words),
        _ => LimitError::new_err(words),
    }
}

pub fn is_cancelled(options: &Options) -> bool {
    options.cancel.as_ref().is_some_and(Cancel::is_cancelled)
}

/// For work outside a search, which `began` then. Fails once that is cancelled or out of time.
pub fn require_time(began: Instant, options: &Options) -> Result<(), Limit> {
    if is_cancelled(options) {
        Err(Limit::Cancelled)
    } else if options.time_limit.is_some_and(|limit| began.elapsed() >= limit) {
        Err(Limit::Time)
    } else {
        Ok(())
    }
}

/// What every question has: its puzzle, its limits, and what hears of its progress.
pub struct Call<'a> {
    pub spec: &'a Spec,
    args: PuzzleArgs,
    pub options: Options,
    progress: Option<Py<PyAny>>,
}

impl<'a> Call<'a> {
    /// Takes the keywords that the question has left.
    pub fn new(spec: &'a Spec, keywords: Keywords<'_>) -> PyResult<Self> {
        let args = keywords.puzzle(&spec.name)?;
        let options = keywords.search()?;
        let progress = keywords.take("progress")?.map(Bound::unbind);
        keywords.finish()?;
        Ok(Self { spec, args, options, progress })
    }

    /// Files are read for each question, so that a change to one is seen.
    pub fn request(&self, only_solving: bool) -> Result<Request, Failure> {
        Files::default().request_with(&self.args, only_solving, self.spec.file.clone())
    }

    /// The puzzle with all its states.
    pub fn load(&self, request: &Request, needs_goal: bool) -> Result<Arc<Loaded>, Failure> {
        let puzzle = request.load_once(&self.spec.whole)?;
        if needs_goal {
            puzzle.about().goal?;
        }
        Ok(puzzle)
    }

    /// The puzzle, and the start unless that is its own.
    pub fn load_for_solving(&self, request: &Request) -> Result<(Arc<Loaded>, Option<AnyState>), Failure> {
        let (puzzle, start) = request.load_once_from_anywhere(&self.spec.for_solving)?;
        puzzle.about().goal?;
        Ok((puzzle, start))
    }

    /// Does `work` on other threads. If a signal handler or the progress callback raises, it is cancelled.
    pub fn run<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&Options) -> Result<T, Failure> + Send,
    ) -> PyResult<T> {
        let (watch, options) = Watch::new(py, self);
        let pool = Pool::take(py, &options)?;
        let (sender, receiver) = mpsc::channel();
        let receiver = Mutex::new(receiver);
        let waited = pool.threads.in_place_scope(|scope| {
            scope.spawn(move |_| drop(sender.send(work(&options))));
            let waited = watch.wait(py, &receiver);
            if waited.is_err() {
                py.detach(|| drop(receiver.lock().map(|receiver| receiver.recv())));
            }
            waited
        });
        pool.keep(py);
        waited?.expect("work that does not panic sends its result").map_err(raise)
    }
}

/// The interpreter's side of a search. Dropping it cancels that.
pub struct Watch {
    cancel: Cancel,
    latest: Arc<Mutex<Option<Progress>>>,
    progress: Option<Py<PyAny>>,
}

impl Watch {
    /// With the options for the search.
    pub fn new(py: Python<'_>, call: &Call<'_>) -> (Self, Options) {
        let mut options = call.options.clone();
        let watch = Self {
            cancel: Cancel::default(),
            latest: Arc::default(),
            progress: call.progress.as_ref().map(|progress| progress.clone_ref(py)),
        };
        options.cancel = Some(watch.cancel.clone());
        if watch.progress.is_some() {
            let latest = Arc::clone(&watch.latest);
            options.progress =
                Some(Arc::new(move |progress| *latest.lock().expect("no thread panicked") = Some(*progress)));
        }
        (watch, options)
    }

    /// The next thing that the search sends; `None` if it has ended.
    pub fn wait<T: Send>(&self, py: Python<'_>, receiver: &Mutex<Receiver<T>>) -> PyResult<Option<T>> {
        loop {
            let sent = py.detach(|| receiver.lock().expect("no thread panicked").recv_timeout(BETWEEN_LOOKS));
            self.attend(py).inspect_err(|_| self.cancel.cancel())?;
            if sent.as_ref().err() != Some(&RecvTimeoutError::Timeout) {
                return Ok(sent.ok());
            }
        }
    }

    fn attend(&self, py: Python<'_>) -> PyResult<()> {
        py.check_signals()?;
        let latest = self.latest.lock().expect("no thread panicked").take();
        if let (Some(Progress { depth, visited, .. }), Some(progress)) = (latest, &self.progress) {
            progress.call1(py, (depth, visited))?;
        }
        Ok(())
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        self.cancel.cancel();
    }
}
