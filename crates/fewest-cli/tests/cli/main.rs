//! The command, as a user or a script meets it.

mod contests;
mod cubes;
#[cfg(unix)]
mod failures;
#[cfg(unix)]
mod limits;
#[cfg(feature = "mpi")]
mod mpi;
mod packs;
mod pictures;
mod plans;
mod searches;
mod server;
mod solving;
#[cfg(unix)]
mod stress;
mod work_dir;

use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;

const FEWEST: &str = env!("CARGO_BIN_EXE_fewest");

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// An empty folder to run commands in.
struct Desk(TempDir);

struct Ran {
    status: i32,
    out: String,
    err: String,
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { status: output.status.code().unwrap_or(-1), out, err }
    }
}

impl Desk {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn with(self, name: &str, contents: impl AsRef<[u8]>) -> Self {
        std::fs::write(self.path(name), contents).unwrap();
        self
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// `arguments` are split as a shell would.
    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(FEWEST);
        command.args(shlex::split(arguments).unwrap()).current_dir(self.0.path()).env("LC_ALL", "C");
        command
    }

    fn run(&self, arguments: &str) -> Ran {
        self.command(arguments).output().unwrap().into()
    }

    /// The exit status, and the one object printed.
    fn json(&self, arguments: &str) -> (i32, Value) {
        let ran = self.run(&format!("{arguments} --json"));
        (ran.status, serde_json::from_str(&ran.out).unwrap_or_else(|_| panic!("{}{}", ran.out, ran.err)))
    }
}

#[test]
fn the_examples_in_the_readme_and_the_docs_print_what_they_show() {
    std::env::set_current_dir(root()).unwrap();
    let pages = std::fs::read_dir("docs").unwrap().map(|entry| entry.unwrap().path());
    let pages = pages.filter(|path| path.extension() == Some("md".as_ref())).chain(["README.md".into()]);
    let (chinese, english): (Vec<_>, Vec<_>) =
        pages.partition(|path| path.to_string_lossy().contains(".zh."));
    // `stress` must find the example `student`.
    let examples = Path::new(FEWEST).with_file_name("examples");
    let others = std::env::var_os("PATH").unwrap();
    let folders = std::env::join_paths([examples].into_iter().chain(std::env::split_paths(&others))).unwrap();
    for (locale, pages) in [("C", english), ("zh_CN.UTF-8", chinese)] {
        let cases = trycmd::TestCases::new();
        cases
            .env("LC_ALL", locale)
            .env("PATH", folders.to_string_lossy())
            .register_bin("fewest", Path::new(FEWEST));
        for page in pages {
            cases.case(page);
        }
    }
}

#[test]
fn the_guides_show_the_files_that_their_commands_read() {
    let problems = ["frog.toml", "metro.toml", "rooms.toml", "lock.toml", "flood.toml"];
    for (page, names) in [
        ("tutorial", ["lift.toml", "cups.toml", "rink.toml", "pack.txt", "shelf.toml"]),
        ("problem-files", problems),
        ("problem-files.zh", problems),
    ] {
        for name in names {
            let [text, file] = [format!("{page}.md"), format!("{page}.in/{name}")]
                .map(|path| std::fs::read_to_string(root().join("docs").join(path)).unwrap());
            let language = if name.contains(".toml") { "toml" } else { "text" };
            let is_shown = |colon| text.contains(&format!("`{name}`{colon}\n\n```{language}\n{file}```"));
            assert!(is_shown(':') || is_shown('：'), "{page}: {name}");
        }
    }
}

#[test]
fn every_example_of_the_list_works() {
    let list = Desk::new().run("list").out;
    let examples: Vec<_> = list.lines().filter_map(|line| line.trim().strip_prefix("fewest ")).collect();
    assert!(examples.len() > 14);
    for example in examples {
        assert!(
            Command::new(FEWEST)
                .args(example.split(' '))
                .current_dir(root())
                .output()
                .unwrap()
                .status
                .success(),
            "{example}"
        );
    }
}

#[test]
fn the_help_lists_the_options_of_a_search_together() {
    let help = Desk::new().run("solve --help").out;
    let (_, section) = help.split_once("\nSearch:\n").unwrap();
    for option in ["--json", "--threads", "--memory", "--time-limit", "--tables"] {
        assert!(section.contains(option), "{option}");
    }
}

#[test]
fn there_are_completions_and_man_pages() {
    let desk = Desk::new();
    assert!(desk.run("completions bash").out.contains("--time-limit"));
    assert!(desk.run("man").out.contains(".TH fewest"));
    assert_eq!(desk.run("man pages").status, 0);
    assert!(desk.read("pages/fewest-census.1").contains("deepest"));
}
