//! Censuses: of built-in puzzles, groups and files, and on more threads, disk or ranks.

use std::io;

use super::Bench;
use crate::contender::Contender;
use crate::outputs::{depth, has_total, layers, twsearch_layers};
use crate::{inputs, solids};

impl Bench<'_> {
    pub(super) fn censuses(&mut self) -> io::Result<()> {
        let pancakes = self.file("pancake.tws", &inputs::pancakes(12, 1))?;
        self.add(
            "census pancake:12",
            self.census(&["pancake:12"]),
            "twsearch -g",
            self.twsearch(&["-g", &pancakes], twsearch_layers),
        );
        let loopover = self.file("loopover.tws", &inputs::loopover(3, 4))?;
        let peer = self.twsearch(&["-q", "-g", &loopover], twsearch_layers);
        self.add("census loopover:3x4", self.census(&["loopover:3x4"]), "twsearch -q -g", peer);
        // slidy builds its whole table to solve one board; this is one of the farthest.
        let peer = self.slidy(&self.file("farthest.txt", "11 8 2 1/3 7 10 5/0 4 6 9\n")?);
        self.add(
            "census tiles:3x4",
            Contender::new(&self.args.fewest, &["census", "--json", "tiles:3x4"], depth)
                .on_threads(self.cores),
            "slidy-cli's table",
            peer,
        );
        let peer = self.twsearch(&["-g", &self.file("burnt.tws", &inputs::pancakes(9, 2))?], twsearch_layers);
        self.add("census burnt-pancake:9", self.census(&["burnt-pancake:9"]), "twsearch -g", peer);
        Ok(())
    }

    pub(super) fn groups(&mut self) -> io::Result<()> {
        let (edges, corners) = (solids::cubies(2), solids::cubies(3));
        let distinct = |pieces: &Vec<_>| (pieces.clone(), (1..=pieces.len()).collect());
        let turns = solids::face_turns();

        let pieces = self.file("corners.tws", &solids::twsearch_file(&[distinct(&corners)], &turns))?;
        // Its rotations make it slower here.
        self.add(
            "group: cube corners",
            self.census(&[&pieces]),
            "twsearch -g",
            self.twsearch(&["-g", &pieces], twsearch_layers),
        );
        let stickers = self.file("corners.toml", &solids::corner_stickers())?;
        let ours = self.census(&[&stickers, "--metric", "htm"]);
        self.add("group: cube corners as stickers", ours, "as pieces", self.census(&[&pieces]));
        let ours = self.census(&[&self.file("burnt.toml", &solids::burnt_pancake_stickers(8))?]);
        self.add("group: 8 burnt pancakes as stickers", ours, "built in", self.census(&["burnt-pancake:8"]));

        // The four edges of the bottom layer come first.
        let cross = (edges.clone(), (1..=edges.len()).map(|edge| edge.min(5)).collect());
        let cross = self.file("cross.tws", &solids::twsearch_file(&[cross], &turns))?;
        let peer = self.twsearch(&["-g", &cross], twsearch_layers);
        self.add("group: a cross and all flips", self.census(&[&cross]), "twsearch -g", peer);

        let slice = edges.iter().map(|edge| 1 + usize::from(solids::layer(edge) == 0)).collect();
        let phase = solids::twsearch_file(&[(edges.clone(), slice), (corners.clone(), vec![1; 8])], &turns);
        let yardstick = self.census(&["pancake:12"]).answering(has_total::<479_001_600>);
        for (name, file, text, answer) in [
            ("Kociemba's phase 1", "phase.tws", phase, has_total::<2_217_093_120> as fn(&str) -> String),
            ("the Dino cube", "dino.gap", solids::dino_cube(), has_total::<239_500_800>),
            ("the Pyraminx", "pyraminx.gap", solids::pyraminx(), has_total::<302_330_880>),
        ] {
            let ours = self.census(&[&self.file(file, &text)?]).answering(answer);
            self.add(&format!("group: {name}"), ours, "pancake:12", yardstick.clone());
        }

        let ring = self.file("ring.toml", &solids::two_colour_ring(28))?;
        let released = self.args.released.as_ref();
        let peer = released.map(|program| {
            Contender::new(program, &["census", "--json", &ring], layers).on_threads(self.cores)
        });
        self.add("group: LRX, 14 each of two colours", self.census(&[&ring]), "fewest 0.1.0", peer);

        let sets = [distinct(&edges), distinct(&corners)];
        let cube = self.file("cube.tws", &solids::twsearch_file(&sets, &turns))?;
        let rotating =
            self.file("rotating.tws", &solids::twsearch_file(&sets, &[turns, solids::rotations()].concat()))?;
        let peer = self
            .twsearch(&["-g", "-F", "-t", &self.cores.to_string(), "-M", "2048", &rotating], twsearch_layers);
        let peer = peer.map(|peer| peer.on_threads(self.cores).until("Dist 8 "));
        let ours = self.census(&[&cube, "--max-depth", "8", "--memory", "512M"]);
        self.add("group: the 3×3×3 to depth 8", ours, "twsearch -g -F, with rotations", peer);
        Ok(())
    }

    pub(super) fn files(&mut self) -> io::Result<()> {
        let pancakes = self.file("pancake.tws", &inputs::pancakes(12, 1))?;
        self.add(
            "pancake 12 from a .tws file",
            self.census(&[&pancakes]),
            "built in",
            self.census(&["pancake:12"]),
        );
        let cube = self.file("2x2x2.def", &inputs::pocket_cube())?;
        self.add(
            "2x2x2 from a .def file",
            self.census(&[&cube]),
            "twsearch -g",
            self.twsearch(&["-g", &cube], twsearch_layers),
        );
        let lights = concat!(env!("CARGO_MANIFEST_DIR"), "/../../puzzles/lights-out.toml");
        self.add(
            "lights-out.toml",
            self.census(&[lights]),
            "the same in Rust",
            Contender::new(&self.own, &["--worker", "lights"], layers).on_threads(self.cores),
        );
        for (name, puzzle) in [("lights-out.toml", lights), ("hanoi:4,13", "hanoi:4,13")] {
            let saved = self.census(&[puzzle, "--work-dir", "{fresh}"]);
            self.add(&format!("{name} with a work folder"), saved, "without", self.census(&[puzzle]));
        }
        self.add(
            "Rush Hour cluster of 541,934 states",
            self.census(&["rush-hour:BB.C...D.CEE.DAAFGH.IIFGH.JKK.LLJ..."]),
            "",
            None,
        );
        Ok(())
    }

    pub(super) fn scaling(&mut self) {
        for puzzle in ["pancake:12", "pancake:13"] {
            self.add(
                &format!("{puzzle} on two threads"),
                self.census(&[puzzle]).on_threads(2),
                "one thread",
                self.census(&[puzzle]).on_threads(1),
            );
        }
        let peer = self.worker(&["traffic", "copy"]).on_threads(self.cores);
        self.add(
            "one full layer of pancake:13",
            self.worker(&["traffic", "sweep"]).on_threads(self.cores),
            "as many bytes, streamed",
            peer,
        );
        let on_disk = self.census(&["pancake:13", "--memory", "256M", "--work-dir", "{fresh}"]);
        self.add("pancake:13 on disk, under 256M", on_disk, "in memory", self.census(&["pancake:13"]));
        if let Some(mpirun) = &self.args.mpirun {
            let fewest = self.args.fewest.display().to_string();
            let ranks = Contender::new(
                mpirun,
                &["-n", "2", &fewest, "census", "pancake:13", "--threads", "1", "--json"],
                layers,
            );
            self.add(
                "pancake:13 on two MPI ranks",
                ranks.on_threads(2),
                "two threads",
                self.census(&["pancake:13"]).on_threads(2),
            );
        }
    }
}
