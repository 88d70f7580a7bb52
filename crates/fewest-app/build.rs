//! Embeds the files of `puzzles/` for the playground's gallery.

use std::path::Path;

fn main() -> std::io::Result<()> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    // In a checkout without symbolic links, `puzzles` here is a plain file.
    let folder =
        if root.join("puzzles").is_dir() { root.join("puzzles") } else { root.join("../../puzzles") };
    println!("cargo::rerun-if-changed={}", folder.display());
    let mut files = Vec::new();
    for entry in std::fs::read_dir(folder)? {
        let entry = entry?;
        files
            .push((entry.file_name().to_string_lossy().into_owned(), std::fs::read_to_string(entry.path())?));
    }
    files.sort();
    let out = std::env::var_os("OUT_DIR").expect("cargo sets OUT_DIR");
    std::fs::write(Path::new(&out).join("puzzles.rs"), format!("&{files:?}"))
}
