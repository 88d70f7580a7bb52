//! What is timed, against what.

mod censuses;
mod contests;
mod games;
mod libraries;
mod solves;

use std::io;
use std::path::{Path, PathBuf};

use crate::Args;
use crate::contender::Contender;
use crate::outputs::{first_line, layers, lengths, slidy_lengths};

pub struct Workload {
    pub name: String,
    pub ours: Contender,
    /// Empty if the workload stands alone.
    pub peer_name: &'static str,
    pub peer: Option<Contender>,
}

pub struct Bench<'a> {
    pub args: &'a Args,
    own: PathBuf,
    cores: usize,
    scratch: &'a Path,
    workloads: Vec<Workload>,
}

pub fn all(args: &Args, scratch: &Path) -> io::Result<Vec<Workload>> {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let mut bench = Bench { args, cores, own: std::env::current_exe()?, scratch, workloads: Vec::new() };
    bench.censuses()?;
    bench.groups()?;
    bench.libraries();
    bench.mazes()?;
    bench.solves()?;
    bench.deep_solves()?;
    bench.levels()?;
    bench.rules_files()?;
    bench.graphs()?;
    bench.python_module();
    bench.python_functions();
    bench.python_rows();
    bench.contests()?;
    bench.files()?;
    bench.scaling();
    Ok(bench.workloads)
}

impl Bench<'_> {
    pub fn add(
        &mut self,
        name: &str,
        ours: Contender,
        peer_name: &'static str,
        peer: impl Into<Option<Contender>>,
    ) {
        self.workloads.push(Workload { name: name.to_owned(), ours, peer_name, peer: peer.into() });
    }

    pub fn file(&self, name: &str, text: &str) -> io::Result<String> {
        let path = self.scratch.join(name);
        std::fs::write(&path, text).map(|()| path.display().to_string())
    }

    pub fn census(&self, args: &[&str]) -> Contender {
        Contender::new(&self.args.fewest, &[&["census", "--json"], args].concat(), layers)
            .on_threads(self.cores)
    }

    pub fn worker(&self, args: &[&str]) -> Contender {
        Contender::new(&self.own, &[&["--worker"], args].concat(), first_line)
    }

    /// Without `-F`, its census runs on one thread whatever it is given.
    fn twsearch(&self, args: &[&str], answer: fn(&str) -> String) -> Option<Contender> {
        self.args.twsearch.as_ref().map(|program| Contender::new(program, args, answer))
    }

    fn slidy(&self, input: &str) -> Option<Contender> {
        self.args
            .slidy
            .as_ref()
            .map(|program| Contender::new(program, &["solve"], slidy_lengths).reading(input))
    }

    /// The user's file of this name, or else the seeded one.
    pub fn starts(&self, name: &str, seeded: &str) -> io::Result<String> {
        match self.args.starts.as_ref().map(|folder| folder.join(name)).filter(|path| path.is_file()) {
            Some(path) => Ok(path.display().to_string()),
            None => self.file(name, seeded),
        }
    }

    pub fn solve(&self, args: &[&str]) -> Contender {
        Contender::new(&self.args.fewest, &[&["solve", "--json"], args].concat(), lengths)
            .on_threads(self.cores)
    }

    pub fn python(&self, script: &str, args: &[&str]) -> Option<Contender> {
        let script = format!("{}/benches/peers/python/{script}", env!("CARGO_MANIFEST_DIR"));
        self.args
            .python
            .as_ref()
            .map(|python| Contender::new(python, &[&[script.as_str()], args].concat(), first_line))
    }
}
