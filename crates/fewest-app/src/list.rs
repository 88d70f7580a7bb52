//! Every puzzle and problem, with an example to paste.

use std::io::{self, Write};

use fewest_judge::problems;
use fewest_puzzles::{FORMATS, Format, PUZZLES};

use crate::style::{BOLD, DIM};

/// Writes it for people.
pub fn write_text(out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "{BOLD}Puzzles{BOLD:#}, for solve, census, verify and show")?;
    for entry in PUZZLES {
        writeln!(
            out,
            "  {:<20}{}\n{:22}{DIM}fewest {}{DIM:#}",
            entry.form, entry.summary, "", entry.example
        )?;
    }
    writeln!(out, "\n{BOLD}Puzzle files{BOLD:#}, for the same commands")?;
    for Format { ending, summary, .. } in FORMATS {
        writeln!(out, "  FILE.{ending:<15}{summary}")?;
    }
    writeln!(out, "{:22}{DIM}fewest solve puzzles/wolf-goat-cabbage.toml{DIM:#}", "")?;
    writeln!(out)?;
    write_problems(out, "")
}

/// Writes the problems that have some text in their names, numbers or titles.
pub fn write_problems(out: &mut dyn Write, about: &str) -> io::Result<()> {
    writeln!(out, "{BOLD}Problems{BOLD:#}, for judge, check, gen and stress; or the path of a problem file")?;
    for problem in problems().iter().filter(|problem| problem.is_about(about)) {
        let name = problem.name;
        let input = problem.sample.trim_end().replace('\n', "\\n");
        writeln!(out, "  {name:<20}{} · {} · {}", problem.title, problem.chinese_title, problem.source)?;
        writeln!(out, "{:22}{DIM}printf '{input}' | fewest judge {name}{DIM:#}", "")?;
    }
    Ok(())
}
