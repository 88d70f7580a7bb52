//! A progress line on standard error, if that is a terminal and the search takes a while.

use std::io::IsTerminal;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;
use std::time::Duration;

use fewest::{Options, Progress};
use fewest_app::words;
use fewest_puzzles::Count;
use indicatif::{ProgressBar, ProgressStyle};

/// Shows progress until it is dropped.
pub struct Meter(Option<(Sender<()>, JoinHandle<()>)>);

impl Meter {
    /// `expected` is how many states the search will visit, if that is known.
    pub fn start(options: &mut Options, expected: impl FnOnce() -> Option<Count>) -> Self {
        if !std::io::stderr().is_terminal() {
            return Self(None);
        }
        let latest = Arc::new(Mutex::new(None));
        let expected = expected();
        let shared = Arc::clone(&latest);
        options.progress = Some(Arc::new(move |progress: &Progress| {
            *shared.lock().expect("no thread panicked") = Some(*progress);
        }));
        let (stop, stopped) = mpsc::channel();
        let goes_on = move |milliseconds| {
            stopped.recv_timeout(Duration::from_millis(milliseconds)) == Err(RecvTimeoutError::Timeout)
        };
        let thread = std::thread::spawn(move || {
            if !goes_on(300) {
                return;
            }
            let total = expected
                .as_ref()
                .filter(|count| count.is_exact)
                .and_then(|count| u64::try_from(&count.states).ok());
            let bar = bar(total);
            if let Some(count) = &expected {
                bar.println(format!("States to count: {}", words::count(count)));
            }
            loop {
                if let Some(Progress { engine, depth, visited, .. }) =
                    *latest.lock().expect("no thread panicked")
                {
                    bar.set_position(visited);
                    bar.set_message(format!("depth {depth}, {}, {engine}", words::amount(visited, "state")));
                }
                bar.tick();
                if !goes_on(100) {
                    return bar.finish_and_clear();
                }
            }
        });
        Self(Some((stop, thread)))
    }
}

impl Drop for Meter {
    fn drop(&mut self) {
        if let Some((stop, thread)) = self.0.take() {
            drop(stop);
            let _ = thread.join();
        }
    }
}

/// Tells `hear` of a search's progress, beside whoever hears of it already.
pub fn also_tell(options: &mut Options, hear: impl Fn(&Progress) + Send + Sync + 'static) {
    let earlier = options.progress.take();
    options.progress = Some(Arc::new(move |progress: &Progress| {
        hear(progress);
        if let Some(earlier) = &earlier {
            earlier(progress);
        }
    }));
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
