//! Mazes, graphs and contest problems.

use std::io::{self, BufWriter};

use super::Bench;
use crate::contender::Contender;
use crate::inputs;
use crate::outputs::{first_line, whole};

impl Bench<'_> {
    pub(super) fn mazes(&mut self) -> io::Result<()> {
        let write = |side: usize, is_corridor: bool| {
            let path = self.scratch.join(format!("maze-{side}-{is_corridor}.txt"));
            inputs::write_maze(side, is_corridor, &mut BufWriter::new(std::fs::File::create(&path)?))
                .map(|()| path.display().to_string())
        };
        let [walls, corridor, large] = [write(4096, false)?, write(4096, true)?, write(13_000, false)?];
        for (name, path, peer) in [
            ("4096² maze, 25% walls", &walls, "queue"),
            ("4096² maze, 25% walls", &walls, "pathfinding"),
            ("4096² maze, one corridor", &corridor, "queue"),
        ] {
            self.add(name, self.worker(&["maze", "fewest", path]), peer, self.worker(&["maze", peer, path]));
        }
        for (name, path) in [
            ("1000² maze with a bound, 25% walls", &write(1000, false)?),
            ("1000² maze with a bound, one corridor", &write(1000, true)?),
        ] {
            self.add(
                name,
                self.worker(&["maze", "bounded", path]),
                "pathfinding astar",
                self.worker(&["maze", "astar", path]),
            );
        }
        for (name, path) in
            [("4096² maze, with reading the file", &walls), ("13,000² maze, with reading the file", &large)]
        {
            self.add(
                name,
                Contender::new(&self.args.fewest, &["judge", "maze", path], first_line),
                "queue",
                self.worker(&["maze", "whole", path]),
            );
        }
        Ok(())
    }

    pub(super) fn graphs(&mut self) -> io::Result<()> {
        const NAME: &str = "graph of ten million edges, with reading the file";
        if self.args.is_chosen(NAME) {
            let edges = self.file("edges.txt", &inputs::edges(1_000_000, 10_000_000))?;
            let ours = self.census(&[&format!("graph:{edges}"), "0", "--first-line", "data"]);
            self.add(NAME, ours, "python-igraph", self.python("igraph_layers.py", &[&edges]));
        }
        Ok(())
    }

    pub(super) fn contests(&mut self) -> io::Result<()> {
        for (name, problem, input) in [
            ("judge, the hardest eight", "eight", "8 6 7\n2 5 4\n3 0 1\n1 2 3\n4 5 6\n7 8 0\n"),
            ("judge, the hardest flat-cube", "flat-cube", "987\n654\n321\n"),
            ("judge, the hardest magic-board", "magic-board", "4 3 1 2 5 6 7 8\n"),
            ("judge, 1000 jugs cases", "jugs", &inputs::jugs()),
            ("judge, grass 1000²", "grass", &inputs::grass()),
        ] {
            let input = self.file(problem, input)?;
            let peer = self
                .args
                .programs
                .as_ref()
                .map(|folder| Contender::new(&folder.join(problem), &[""; 0], whole).reading(&input));
            self.add(
                name,
                Contender::new(&self.args.fewest, &["judge", problem], whole)
                    .reading(&input)
                    .on_threads(self.cores),
                "tutorial program",
                peer,
            );
        }
        Ok(())
    }
}
