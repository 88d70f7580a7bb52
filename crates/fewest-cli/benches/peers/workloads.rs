//! What is timed, against what.

use std::io::{self, BufWriter};
use std::path::{Path, PathBuf};

use crate::contender::Contender;
use crate::outputs::{
    depth, first_line, has_total, layers, lengths, numbers_after, slidy_lengths, twsearch_layers,
    twsearch_lengths, vcube_lengths, whole,
};
use crate::{Args, inputs, solids};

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

    fn censuses(&mut self) -> io::Result<()> {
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

    fn groups(&mut self) -> io::Result<()> {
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

    fn libraries(&mut self) {
        for (name, worker, ours, peer) in [
            ("library, pancake 10 with no hints", "pancakes", "census", "pathfinding bfs_reach"),
            ("library, 2×5 tiles with no hints", "tiles", "census", "pathfinding bfs_reach"),
            ("`reach`, pancake 10", "pancakes", "reach", "pathfinding bfs_reach"),
            ("`reach`, 2×5 tiles", "tiles", "reach", "pathfinding bfs_reach"),
            ("library, a search of 50 states", "small", "search", "pathfinding bfs"),
            ("`bfs`, 50 states", "small", "bfs", "pathfinding bfs"),
        ] {
            let threads = if ours == "census" { self.cores } else { 1 };
            self.add(
                name,
                self.worker(&[worker, ours]).on_threads(threads),
                peer,
                self.worker(&[worker, "pathfinding"]),
            );
        }
    }

    fn mazes(&mut self) -> io::Result<()> {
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

    fn solves(&mut self) -> io::Result<()> {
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

    fn deep_solves(&mut self) -> io::Result<()> {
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
            ("ten cubes of 17 moves", self.starts("cubes-17.txt", &cubes(17, 10))?),
            ("two random cubes", self.starts("cubes-18.txt", &cubes(MIXED, 2))?),
        ] {
            let ours = self.solve(&[&cube, "--starts", &starts, "--memory", "2560M", "--tables", &tables]);
            self.add(
                &format!("deep: {name}, with stored tables"),
                ours.warm(),
                "vcube",
                vcube.clone().reading(&starts).warm(),
            );
        }

        let ours = self.solve(&["lrx:12", "2 1 12 11 10 9 8 7 6 5 4 3"]);
        self.add("deep: the farthest lrx:12", ours, "its census", self.census(&["lrx:12"]).answering(depth));
        Ok(())
    }

    pub fn python(&self, script: &str, args: &[&str]) -> Option<Contender> {
        let script = format!("{}/benches/peers/python/{script}", env!("CARGO_MANIFEST_DIR"));
        self.args
            .python
            .as_ref()
            .map(|python| Contender::new(python, &[&[script.as_str()], args].concat(), first_line))
    }

    fn levels(&mut self) -> io::Result<()> {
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

    fn graphs(&mut self) -> io::Result<()> {
        const NAME: &str = "graph of ten million edges, with reading the file";
        if self.args.is_chosen(NAME) {
            let edges = self.file("edges.txt", &inputs::edges(1_000_000, 10_000_000))?;
            let ours = self.census(&[&format!("graph:{edges}"), "0", "--first-line", "data"]);
            self.add(NAME, ours, "python-igraph", self.python("igraph_layers.py", &[&edges]));
        }
        Ok(())
    }

    fn python_module(&mut self) {
        let module = |args: &[&str], threads| Some(self.python("module.py", args)?.on_threads(threads));
        let rows = [
            (
                "census pancake:12",
                module(&["census", "pancake:12"], self.cores),
                "the command",
                Some(self.census(&["pancake:12"])),
            ),
            (
                "pancake 11 from generators",
                module(&["pancakes"], self.cores),
                "CayleyPy",
                module(&["cayleypy"], self.cores),
            ),
            (
                "a million lrx:12 distances",
                module(&["distances"], self.cores),
                "its census",
                module(&["ring"], self.cores),
            ),
            ("`bfs` over a million states", module(&["bfs"], 1), "a deque and a dict", module(&["deque"], 1)),
        ];
        for (name, ours, peer_name, peer) in rows {
            if let Some(ours) = ours {
                self.add(&format!("Python: {name}"), ours, peer_name, peer);
            }
        }
    }

    fn contests(&mut self) -> io::Result<()> {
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

    fn files(&mut self) -> io::Result<()> {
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

    fn scaling(&mut self) {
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
