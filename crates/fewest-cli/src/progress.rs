//! A progress line on standard error, if that is a terminal and the search takes a while.

use std::io::IsTerminal;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use fewest::{Activity, Options, Progress};
use fewest_app::activity::{self, also_hear};
use fewest_app::words;
use fewest_puzzles::Count;
use indicatif::{ProgressBar, ProgressStyle};

/// A search that is quicker than this shows nothing.
const FIRST_DELAY: Duration = Duration::from_millis(300);
const REFRESH: Duration = Duration::from_millis(100);

/// What a search has last said of itself.
#[derive(Default)]
struct Reading {
    activity: Option<Activity>,
    /// States a second.
    rate: Option<f64>,
    /// When the rate was last worked out, and how many states had been seen by then.
    mark: Option<(Instant, u64)>,
}

impl Reading {
    /// The rate is taken over at least this long.
    const STRETCH: Duration = Duration::from_millis(250);

    fn take(&mut self, activity: &Activity) {
        self.activity = Some(*activity);
        let Activity::Searching(Progress { visited, .. }) = *activity else {
            self.mark = None;
            return;
        };
        if let Some((time, seen)) = self.mark.filter(|&(_, seen)| seen <= visited) {
            if time.elapsed() < Self::STRETCH {
                return;
            }
            self.rate = Some((visited - seen) as f64 / time.elapsed().as_secs_f64());
        }
        self.mark = Some((Instant::now(), visited));
    }
}

/// Shows progress until it is dropped.
pub struct Meter {
    /// `None` unless standard error is a terminal.
    reading: Option<Arc<Mutex<Reading>>>,
    line: Option<(Sender<()>, JoinHandle<()>)>,
}

impl Meter {
    /// `expected` is how many states the search will visit, if that is known.
    pub fn start(options: &mut Options, expected: impl FnOnce() -> Option<Count>) -> Self {
        if !std::io::stderr().is_terminal() {
            return Self { reading: None, line: None };
        }
        let reading = Arc::new(Mutex::new(Reading::default()));
        let shared = Arc::clone(&reading);
        also_hear(&mut options.activity, move |activity| {
            shared.lock().expect("no thread panicked").take(activity);
        });
        let mut meter = Self { reading: Some(reading), line: None };
        meter.show(expected());
        meter
    }

    /// Shows the line, after a delay.
    pub fn show(&mut self, expected: Option<Count>) {
        let Some(reading) = self.reading.clone() else { return };
        let (stop, stopped) = mpsc::channel();
        let goes_on = move |delay| stopped.recv_timeout(delay) == Err(RecvTimeoutError::Timeout);
        let thread = std::thread::spawn(move || {
            if !goes_on(FIRST_DELAY) {
                return;
            }
            let exact = expected.as_ref().filter(|count| count.is_exact);
            let bar = bar(exact.and_then(|count| u64::try_from(&count.states).ok()));
            if let Some(count) = &expected {
                bar.println(format!("States to count: {}", words::count(count)));
            }
            loop {
                if let Reading { activity: Some(activity), rate, .. } =
                    *reading.lock().expect("no thread panicked")
                {
                    if let Activity::Searching(progress) = activity {
                        bar.set_position(progress.visited);
                    }
                    bar.set_message(activity::describe(&activity, rate));
                }
                bar.tick();
                if !goes_on(REFRESH) {
                    return bar.finish_and_clear();
                }
            }
        });
        self.line = Some((stop, thread));
    }

    /// Clears the line, so that something can be printed.
    pub fn hide(&mut self) {
        if let Some((stop, thread)) = self.line.take() {
            drop(stop);
            let _ = thread.join();
        }
    }
}

impl Drop for Meter {
    fn drop(&mut self) {
        self.hide();
    }
}

/// A bar, or a spinner if there is no total. It is hidden unless standard error is a terminal.
pub fn bar(total: Option<u64>) -> ProgressBar {
    let template = if total.is_some() {
        "{elapsed_precise} {bar:24} {wide_msg}"
    } else {
        "{elapsed_precise} {spinner} {wide_msg}"
    };
    ProgressBar::new(total.unwrap_or(0))
        .with_style(ProgressStyle::with_template(template).expect("the template is valid"))
}
