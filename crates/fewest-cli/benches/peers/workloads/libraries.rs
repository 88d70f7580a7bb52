//! The library and the Python module.

use super::Bench;

impl Bench<'_> {
    pub(super) fn libraries(&mut self) {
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

    pub(super) fn python_module(&mut self) {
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

    /// Each side is a contender of one script.
    fn python_pair(
        &mut self,
        script: &str,
        name: &str,
        ours: &[&str],
        peer_name: &'static str,
        peer: &[&str],
    ) {
        let [ours, peer] = [ours, peer].map(|args| Some(self.python(script, args)?.on_threads(1)));
        if let Some(ours) = ours {
            self.add(&format!("Python: {name}"), ours, peer_name, peer);
        }
    }

    pub(super) fn python_functions(&mut self) {
        for (claims, ours, peer_name, peer) in [
            ("one end", "fewest", "a deque and a dict", "deque"),
            ("`undo`", "undo", "plain Python, from both ends", "both-ends"),
            ("`bound`", "bound", "A* with heapq", "heapq"),
            ("`undo` and `bound`", "undo-and-bound", "A* with heapq", "heapq"),
            ("`undo`, against one end", "undo", "a deque and a dict", "deque"),
            ("`bound`, against one end", "bound", "a deque and a dict", "deque"),
        ] {
            self.python_pair(
                "eight.py",
                &format!("the hardest eight, {claims}"),
                &[ours],
                peer_name,
                &[peer],
            );
        }
    }

    pub(super) fn python_rows(&mut self) {
        for pieces in ["12", "50", "100"] {
            let name = format!("a million samples of lrx:{pieces}");
            self.python_pair("rows.py", &name, &["sample", pieces], "NumPy", &["numpy-sample", pieces]);
        }
        for pieces in ["12", "50"] {
            let name = format!("a million steps of lrx:{pieces}");
            self.python_pair("rows.py", &name, &["walks", pieces], "NumPy", &["numpy-walks", pieces]);
        }
        let name = "a million steps of 3×3 matrices";
        self.python_pair("rows.py", name, &["matrix-walks", "3"], "NumPy", &["numpy-matrix-walks", "3"]);
        self.python_pair(
            "rows.py",
            "2000 solves of lrx:11 in a loop",
            &["loop", "11"],
            "`starts=`",
            &["starts", "11"],
        );
    }
}
