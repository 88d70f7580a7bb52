//! Draws states as text.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use fewest::grid::{Cell, Grid};
use fewest_puzzles::AnyPuzzle;
use fewest_puzzles::look::{Backdrop, Disc, Dot, Face, Jug, Look, Paint, Party};
use fewest_puzzles::text::printable;
use unicode_width::UnicodeWidthStr;

use crate::route::{Solution, path};
use crate::style::{BAD, BOLD, DIM, GOOD};
use fewest_puzzles::text::Translator;

const PLAIN: Style = Style::new();
const PIECES: [AnsiColor; 6] = [
    AnsiColor::Red,
    AnsiColor::Blue,
    AnsiColor::Yellow,
    AnsiColor::Cyan,
    AnsiColor::Magenta,
    AnsiColor::Green,
];

/// Longer solutions, and larger mazes, are for `--picture`.
const MOST_STATES: usize = 200;
const LARGEST_MAZE: u32 = 120;
/// Columns between two states.
const GAP: usize = 4;

#[derive(Clone, Default)]
struct StyledLine {
    text: String,
    width: usize,
}

impl StyledLine {
    fn push(&mut self, style: Style, text: &str) {
        let text = printable(text);
        self.width += text.width();
        self.text.extend([style.to_string(), text, format!("{style:#}")]);
    }

    /// Adds `text` after enough spaces to make it `width` wide.
    fn push_right(&mut self, style: Style, text: &str, width: usize) {
        self.pad_to(self.width + width.saturating_sub(text.width()));
        self.push(style, text);
    }

    fn pad_to(&mut self, width: usize) {
        self.push(PLAIN, &" ".repeat(width.saturating_sub(self.width)));
    }
}

fn piece(colour: u16) -> Style {
    PIECES[colour as usize % PIECES.len()].on_default()
}

fn board(cols: usize, cells: &[Face], backdrop: &Backdrop) -> Vec<StyledLine> {
    let width = cells.iter().map(|face| face.label.width()).max().unwrap_or(0).max(1);
    let numbers = backdrop.row_numbers(cells.len() / cols);
    let margin = numbers.iter().map(String::len).max().unwrap_or(0);
    let row = |(row, faces): (usize, &[Face])| {
        let mut line = StyledLine::default();
        if let Some(number) = numbers.get(row) {
            line.push_right(DIM, &format!("{number} "), margin + 1);
        }
        for (col, face) in faces.iter().enumerate() {
            let is_on_goal = backdrop.goals.contains(&(row * cols + col));
            let (style, text) = match face.paint {
                Paint::Empty => (DIM, "."),
                Paint::Wall => (PLAIN, "#"),
                Paint::Goal => (GOOD, "*"),
                Paint::Walker if is_on_goal => (BAD, "+"),
                // Its own star would pass for a bare goal.
                Paint::Tile(colour) if is_on_goal && face.label == "*" => (piece(colour), "&"),
                Paint::Walker => (BAD, "@"),
                Paint::RedCar => (piece(0), face.label.as_str()),
                Paint::Stone => (BOLD, "o"),
                Paint::Tile(colour) | Paint::Block(colour) => (piece(colour), face.label.as_str()),
            };
            line.push_right(style, text, width + usize::from(col > 0));
        }
        line
    };
    cells.chunks(cols).enumerate().map(row).collect()
}

fn jugs(jugs: &[Jug]) -> Vec<StyledLine> {
    let largest = jugs.iter().map(|jug| jug.capacity as u64).max().unwrap_or(1).max(1);
    let cells = |litres: u32| (litres as u64 * largest.min(12)).div_ceil(largest) as usize;
    let name_width = jugs.iter().map(|jug| jug.name.width()).max().unwrap_or(0);
    let row = |jug: &Jug| {
        let mut line = StyledLine::default();
        line.push_right(PLAIN, &jug.name, name_width);
        line.push_right(BOLD, &format!("{} ", jug.litres), largest.to_string().len() + 2);
        line.push(piece(1), &"█".repeat(cells(jug.litres)));
        line.push(DIM, &"░".repeat(cells(jug.capacity).saturating_sub(cells(jug.litres))));
        line
    };
    jugs.iter().map(row).collect()
}

fn stacks(stacks: &[Vec<Disc>]) -> Vec<StyledLine> {
    let height = stacks.iter().map(Vec::len).sum::<usize>();
    let (digits, reach) = (height.to_string().len(), height.min(12));
    let row = |level: usize| {
        let mut line = StyledLine::default();
        for (index, stack) in stacks.iter().enumerate() {
            line.pad_to(index * (digits + reach + 2));
            match stack.get(level) {
                Some(disc) => {
                    line.push_right(PLAIN, &format!("{} ", disc.size), digits + 1);
                    let bar = if disc.is_flipped { "▒" } else { "▄" }
                        .repeat((disc.size as usize * reach).div_ceil(height));
                    line.push(piece(disc.size), &bar);
                }
                None => line.push_right(DIM, "|", digits),
            }
        }
        line
    };
    (0..height).rev().map(row).collect()
}

fn values(rows: &[(String, Vec<String>)]) -> Vec<StyledLine> {
    let name_width = rows.iter().map(|(name, _)| name.width()).max().unwrap_or(0);
    let row = |(name, values): &(String, Vec<String>)| {
        let mut line = StyledLine::default();
        line.push_right(DIM, name, name_width);
        line.push(PLAIN, &format!(" {}", values.join(" ")));
        line
    };
    rows.iter().map(row).collect()
}

fn by_bank(banks: &[String; 2], parties: &[Party]) -> [(String, Vec<String>); 2] {
    [0, 1].map(|bank| (banks[bank].clone(), parties.iter().filter_map(|party| party.label(bank)).collect()))
}

/// The walker's node, and under it those that it leads to.
fn neighbours(nodes: &[Dot]) -> Vec<StyledLine> {
    let mut lines = Vec::new();
    let mut add = |style, text: String| {
        let mut line = StyledLine::default();
        line.push(style, &text);
        lines.push(line);
    };
    for node in nodes.iter().filter(|node| node.face.paint == Paint::Walker) {
        add(BAD, node.face.label.clone());
        for (index, &next) in node.leads_to.iter().enumerate() {
            let Face { label, paint } = &nodes[next as usize].face;
            let branch = if index + 1 == node.leads_to.len() { '└' } else { '├' };
            add(if *paint == Paint::Goal { GOOD } else { PLAIN }, format!("{branch} {label}"));
        }
    }
    lines
}

/// Draws states side by side under their captions, in as many rows as `columns` need.
pub fn draw(
    out: &mut dyn Write,
    columns: usize,
    panels: impl Iterator<Item = (String, Look)>,
) -> io::Result<()> {
    let panels: Vec<Vec<StyledLine>> = panels
        .map(|(caption, look)| {
            let mut heading = StyledLine::default();
            heading.push(BOLD, &caption);
            let lines = match &look {
                Look::Grid { cols, cells, backdrop } => board(*cols, cells, backdrop),
                Look::Jugs { jugs: all } => jugs(all),
                Look::Stacks { stacks: all } => stacks(all),
                Look::Graph { nodes } => neighbours(nodes),
                Look::Banks { banks, parties } => values(&by_bank(banks, parties)),
                Look::Values { rows } => values(rows),
            };
            (!caption.is_empty()).then_some(heading).into_iter().chain(lines).collect()
        })
        .collect();
    let pitch = panels.iter().flatten().map(|line| line.width).max().unwrap_or(0) + GAP;
    for row in panels.chunks(((columns + GAP - 1) / pitch).max(1)) {
        writeln!(out)?;
        for at in 0..row.iter().map(Vec::len).max().unwrap_or(0) {
            let lines = row.iter().map(|panel| panel.get(at).cloned().unwrap_or_default());
            let text: String = lines.flat_map(|line| [line.text, " ".repeat(pitch - line.width)]).collect();
            writeln!(out, "{}", text.trim_end())?;
        }
    }
    Ok(())
}

/// Draws the states along a solution; for a maze, one map with the path on it.
pub fn draw_route(
    out: &mut dyn Write,
    columns: usize,
    puzzle: &AnyPuzzle,
    solution: &Solution,
    translator: &Translator,
) -> io::Result<()> {
    let route = &solution.route;
    match puzzle.search().grid() {
        Some(grid) if grid.open.rows().max(grid.open.cols()) <= LARGEST_MAZE => {
            draw_path(out, grid, &path(puzzle, route).collect::<Vec<_>>())
        }
        None if route.moves.len() < MOST_STATES => {
            let worded = |(caption, state)| (translator.say(&caption), translator.look(puzzle.look(&state)));
            draw(out, columns, solution.steps(puzzle).map(worded))
        }
        _ => Ok(()),
    }
}

fn draw_path(out: &mut dyn Write, grid: &Grid, path: &[Cell]) -> io::Result<()> {
    let on_path: std::collections::BTreeSet<_> = path.iter().collect();
    writeln!(out)?;
    for row in 0..grid.open.rows() {
        let mut line = StyledLine::default();
        for cell in (0..grid.open.cols()).map(|col| Cell { row, col }) {
            match cell {
                _ if path.first() == Some(&cell) => line.push(BAD, "s"),
                _ if path.last() == Some(&cell) => line.push(GOOD, "t"),
                _ if on_path.contains(&cell) => line.push(GOOD, "o"),
                _ if grid.open.contains(cell) => line.push(DIM, "."),
                _ => line.push(PLAIN, "#"),
            }
        }
        writeln!(out, "{}", line.text)?;
    }
    Ok(())
}
