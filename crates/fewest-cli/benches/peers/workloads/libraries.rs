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
}
