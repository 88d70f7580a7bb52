//! Rules files, beside a built-in puzzle or a program that was written for the one game.

use std::io;
use std::path::Path;

use super::Bench;
use crate::contender::Contender;
use crate::inputs;
use crate::outputs::{lengths_or_none, words};

const PACK_LEVELS: usize = 300;
const KORF_BOARDS: usize = 10;

impl Bench<'_> {
    pub fn rules_files(&mut self) -> io::Result<()> {
        self.structures()?;
        self.games()
    }

    /// Ours, unless `--starts` has a file of this name.
    fn own_file(&self, name: &str) -> io::Result<String> {
        let own = format!("{}/benches/peers/rules/{name}", env!("CARGO_MANIFEST_DIR"));
        self.starts(name, &std::fs::read_to_string(own)?)
    }

    fn rules(&self, name: &str) -> io::Result<String> {
        self.own_file(&format!("{name}.toml"))
    }

    fn structures(&mut self) -> io::Result<()> {
        for (name, built_in) in [("pancake", "pancake:11"), ("tiles", "tiles:3x4")] {
            let ours = self.census(&[&self.rules(name)?]);
            self.add(&format!("rules: census of {built_in}"), ours, "built in", self.census(&[built_in]));
        }
        let ours = self.solve(&[&self.rules("hanoi")?]);
        self.add("rules: hanoi:4,12", ours, "built in", self.solve(&["hanoi:4,12"]));

        let boards = inputs::korf_as_published(KORF_BOARDS);
        let with_blank = |tiles: &Vec<usize>| {
            let blank = tiles.iter().position(|&tile| tile == 0).unwrap_or(0);
            format!("tile={} blank={},{}\n", inputs::spaced(tiles.clone()), blank / 4, blank % 4)
        };
        let starts = self.file("korf-rules.txt", &boards.iter().map(with_blank).collect::<String>())?;
        let ours = self.solve(&[&self.rules("fifteen")?, "--starts", &starts]);
        let starts = self
            .file("korf-first.txt", &boards.into_iter().map(inputs::spaced).collect::<Vec<_>>().join("\n"))?;
        let built_in = self.solve(&["tiles:4x4", "--starts", &starts, "--goal", &inputs::spaced(0..16)]);
        self.add("rules: Korf's first ten", ours, "built in", built_in);

        for (name, title, peer_name) in [
            ("pegs", "English peg solitaire", "Python, depth first"),
            ("matrices", "matrices modulo 1009", "Python, from both ends"),
        ] {
            let ours = self.solve(&[&self.rules(name)?]);
            self.add(&format!("rules: {title}"), ours, peer_name, self.python(&format!("{name}.py"), &[]));
        }
        Ok(())
    }

    fn games(&mut self) -> io::Result<()> {
        let program = self.args.games.as_deref();
        for name in ["robots", "atoms", "crates"] {
            let level = self.own_file(&format!("{name}.txt"))?;
            let ours = self.solve(&[&self.rules(name)?, &level]).answering(lengths_or_none);
            let peer = program.map(|program| Contender::new(program, &[name], words).reading(&level));
            self.add(&format!("rules: {name}"), ours, "C++", peer);
        }

        let pack = self.starts(&format!("crates-{PACK_LEVELS}.txt"), &inputs::crates(PACK_LEVELS))?;
        let ours = self.solve(&[&self.rules("crates")?, "--starts", &pack]).answering(lengths_or_none);
        let each = |program: &Path| self.worker(&["each-level", &program.to_string_lossy(), "crates", &pack]);
        let peer = program.map(|program| each(program).answering(words));
        self.add(&format!("rules: {PACK_LEVELS} levels of crates"), ours, "C++, a process for each", peer);

        let board = self.starts("flood.txt", &inputs::flood())?;
        let ours = self.solve(&[&self.rules("flood")?, &board]);
        self.add("rules: flood", ours, "Python, with bit masks", self.python("flood.py", &[&board]));
        Ok(())
    }
}
