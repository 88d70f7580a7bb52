//! One question: its arguments, and how its search runs beside the interpreter.

use std::ffi::OsString;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use clap::Parser;
use fewest::{Cancel, Options, Progress};
use fewest_app::Status;
use fewest_app::request::Request;
use fewest_cli::args::{self, Cli, Command, PuzzleArgs};
use fewest_cli::ending::Failure;
use fewest_cli::files::Files;
use fewest_puzzles::{Error, PuzzleFile};
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;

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
const BETWEEN_LOOKS: Duration = Duration::from_millis(20);
/// As much as a main thread has.
const STACK_BYTES: usize = 8 << 20;

pub fn raise(failure: impl Into<Failure>) -> PyErr {
    match failure.into() {
        Failure::Request(failure) if failure.status() == Status::BadInput => {
            InputError::new_err(failure.to_string())
        }
        failure => LimitError::new_err(failure.to_string()),
    }
}

pub fn another_command() -> PyErr {
    raise(Error::new("this call is of another command"))
}

/// A command line, the text of its puzzle's file if that is not on the disk, and what hears of its progress.
#[pyclass(frozen, module = "fewest._native")]
pub struct Call {
    pub command: Command,
    file: Option<String>,
    progress: Option<Py<PyAny>>,
}

#[pymethods]
impl Call {
    #[new]
    fn new(arguments: Vec<OsString>, file: Option<String>, progress: Option<Py<PyAny>>) -> PyResult<Self> {
        let cli = Cli::try_parse_from(args::adapted(&arguments)).map_err(|error| {
            let message = error.to_string();
            InputError::new_err(
                message.trim_start_matches("error: ").split("\n\n").next().unwrap_or_default().to_owned(),
            )
        })?;
        Ok(Self { command: cli.command, file, progress })
    }
}

impl Call {
    pub fn request(&self, args: &PuzzleArgs, only_solving: bool) -> Result<Request, Failure> {
        let file = self.file.as_ref().map(|text| PuzzleFile::new(&args.puzzle, text.as_bytes().to_vec()));
        Files::default().request_with(args, only_solving, file)
    }

    /// Does `work` on other threads. If a signal handler or the progress callback raises, it is cancelled.
    pub fn run<T: Send>(
        &self,
        py: Python<'_>,
        options: Options,
        work: impl FnOnce(&Options) -> Result<T, Failure> + Send,
    ) -> PyResult<T> {
        let (watch, options) = Watch::new(py, self, options);
        let pool = pool(&options)?;
        let (sender, receiver) = mpsc::channel();
        let receiver = Mutex::new(receiver);
        let waited = pool.in_place_scope(|scope| {
            scope.spawn(move |_| drop(sender.send(work(&options))));
            let waited = watch.wait(py, &receiver);
            if waited.is_err() {
                py.detach(|| drop(receiver.lock().map(|receiver| receiver.recv())));
            }
            waited
        });
        waited?.expect("work that does not panic sends its result").map_err(raise)
    }
}

/// Threads of its own for each search, since those of a shared pool would not outlive a `fork`.
pub fn pool(options: &Options) -> PyResult<rayon::ThreadPool> {
    let builder =
        rayon::ThreadPoolBuilder::new().num_threads(options.threads.unwrap_or(0)).stack_size(STACK_BYTES);
    builder.build().map_err(|error| LimitError::new_err(error.to_string()))
}

/// The interpreter's side of a search. Dropping it cancels that.
pub struct Watch {
    cancel: Cancel,
    latest: Arc<Mutex<Option<Progress>>>,
    progress: Option<Py<PyAny>>,
}

impl Watch {
    /// With the options for the search.
    pub fn new(py: Python<'_>, call: &Call, mut options: Options) -> (Self, Options) {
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
