//! Solves of tiles, cubes and levels.

use std::io;

use super::Bench;
use crate::contender::Contender;
use crate::outputs::{depth, numbers_after, twsearch_lengths, vcube_lengths};
use crate::{inputs, solids};

impl Bench<'_> {
    pub(super) fn solves(&mut self) -> io::Result<()> {
        let solve = |puzzle: &str, starts: &str| self.solve(&[puzzle, "--starts", starts]);
        let (korf, boards) = (self.file("korf.txt", &inputs::korf())?, inputs::loopover_boards());
        let [tiles, loopover] =
            [solve("tiles:4x4", &korf), solve("loopover:3x4", &self.file("boards.txt", &boards.join("\n"))?)];
        self.add("Korf's 100 15-puzzles, from cold", tiles, "slidy-cli", self.slidy(&korf));
        let scrambles: Vec<_> =
            boards.iter().map(|board| format!("Scramble board\nP\n{board}\nEnd\n")).collect();
        let (definition, scrambles) = (
            self.file("loopover.tws", &inputs::loopover(3, 4))?,
            self.file("boards.scr", &scrambles.concat())?,
        );
        let cores = self.cores.to_string();
        let peer = self.twsearch(
            &["-q", "-t", &cores, "-M", "16", "--nowrite", &definition, &scrambles],
            twsearch_lengths,
        );
        let peer = peer.map(|peer| peer.on_threads(self.cores));
        self.add("5 random loopover:3x4 solves", loopover, "twsearch -q -M 16", peer);
        Ok(())
    }

    pub(super) fn deep_solves(&mut self) -> io::Result<()> {
        const MIXED: usize = 60;
        let sets = [2, 3].map(solids::cubies).map(|pieces| (pieces.clone(), (1..=pieces.len()).collect()));
        let cube = self.file("cube.tws", &solids::twsearch_file(&sets, &solids::face_turns()))?;
        let turns = [solids::face_turns(), solids::rotations()].concat();
        let rotating = self.file("rotating.tws", &solids::twsearch_file(&sets, &turns))?;
        let megaminx = self.file("megaminx.tws", &inputs::megaminx_faces())?;
        let loopover = self.file("loopover4.tws", &inputs::loopover(4, 4))?;
        let (faces, amounts) = (["U", "R", "F", "D", "L", "B"], ["", "'", "2", "2'"]);
        let lines = ["1H", "2H", "3H", "4H", "1V", "2V", "3V", "4V"];
        let cubes = |length, count| inputs::scrambles(&faces, &amounts[..3], length, count);

        let cores = self.cores.to_string();
        let three_faces = inputs::scrambles(&faces[..3], &amounts[..3], MIXED, 10);
        let two_faces = inputs::scrambles(&faces[..2], &amounts, MIXED, 10);
        let boards = inputs::scrambles(&lines, &amounts[..2], MIXED, 6);
        for (name, starts, ours, theirs) in [
            (
                "ten ⟨R,U,F⟩ cubes",
                self.starts("ruf.txt", &three_faces)?,
                &[&cube, "--moves", "U,R,F"][..],
                &["--moves", "U,R,F", &cube][..],
            ),
            ("ten ⟨R,U⟩ megaminxes", self.starts("megaminx.txt", &two_faces)?, &[&megaminx], &[&megaminx]),
            (
                "six 4×4 loopovers",
                self.starts("loopover.txt", &boards)?,
                &[&loopover, "--metric", "qtm"],
                &["-q", &loopover],
            ),
            ("ten cubes of 14 moves", self.starts("cubes-14.txt", &cubes(14, 10))?, &[&cube], &[&rotating]),
        ] {
            let ours = self.solve(&[ours, &["--starts", &starts, "--memory", "2G"]].concat());
            let peer = self.twsearch(
                &[&["--nowrite", "-t", &cores, "-M", "2048", "-s"], theirs].concat(),
                twsearch_lengths,
            );
            self.add(
                &format!("deep: {name}"),
                ours,
                "twsearch",
                peer.map(|peer| peer.on_threads(self.cores).reading(&starts)),
            );
        }

        // vcube keeps its table beside its binary. So a copy starts cold, and is warm after the first row.
        let vcube = self.scratch.join("vc-optimal");
        if let Some(binary) = &self.args.vcube {
            std::fs::copy(binary, &vcube)?;
        }
        let vcube =
            Contender::new(&vcube, &["-c", "112", "-O", "-w", &cores], vcube_lengths).on_threads(self.cores);
        let starts = self.starts("cubes-16.txt", &cubes(16, 10))?;
        let ours = self.solve(&[&cube, "--starts", &starts, "--memory", "2G"]);
        self.add("deep: ten cubes of 16 moves", ours, "vcube", vcube.clone().reading(&starts));
        let tables = self.scratch.join("tables").display().to_string();
        for (name, starts) in [
            ("of 17 moves", self.starts("cubes-17.txt", &cubes(17, 10))?),
            ("of 18 moves", self.starts("cubes-18.txt", &cubes(MIXED, 10))?),
        ] {
            let ours = self.solve(&[&cube, "--starts", &starts, "--memory", "2600M", "--tables", &tables]);
            self.add(
                &format!(
                    "deep: {} cubes {name}, with stored tables",
                    std::fs::read_to_string(&starts)?.lines().count()
                ),
                ours.warm(),
                "vcube",
                vcube.clone().reading(&starts).warm(),
            );
        }

        let ours = self.solve(&["lrx:12", "2 1 12 11 10 9 8 7 6 5 4 3"]);
        self.add("deep: the farthest lrx:12", ours, "its census", self.census(&["lrx:12"]).answering(depth));
        Ok(())
    }

    pub(super) fn levels(&mut self) -> io::Result<()> {
        let puzzles = concat!(env!("CARGO_MANIFEST_DIR"), "/../../puzzles");
        let tubes = self.starts("water-sort.txt", &inputs::tubes())?;
        let ours = self.solve(&[&format!("{puzzles}/water-sort.toml"), &tubes]);
        self.add("water sort of 12 colours", ours, "plain Python", self.python("water_sort.py", &[&tubes]));

        let collection =
            self.starts("microban.sok", &std::fs::read_to_string(format!("{puzzles}/sokoban.xsb"))?)?;
        let text = std::fs::read_to_string(&collection)?;
        let boards = (0..).zip(text.split("\n\n").filter(|part| part.contains('#')));
        let files = boards
            .map(|(number, board)| self.file(&format!("level{number}.xsb"), board))
            .collect::<io::Result<Vec<_>>>()?;
        let pushes: fn(&str) -> String = |output| numbers_after(output, "Pushes:");
        for (metric, option, answer) in
            [("push", "-p", pushes), ("step", "-m", |output| numbers_after(output, "Moves:"))]
        {
            let ours = self.solve(&[&format!("sokoban:{collection}"), "--metric", metric]);
            let args = [&[option.to_owned()], &files[..]].concat();
            let peer =
                self.args.sokoban_solver.as_ref().map(|program| Contender::new(program, &args, answer));
            self.add(&format!("Sokoban, {} levels by {metric}", files.len()), ours, "sokoban-solver", peer);
        }
        Ok(())
    }
}
