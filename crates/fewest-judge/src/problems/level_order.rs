use std::collections::HashMap;
use std::io::{self, Write};
use std::ops::ControlFlow;

use fewest::{Limit, Options, Puzzle};
use fewest_packed::{IntoWords, Packable, erase};
use fewest_puzzles::text::{Reader, folded, integer, joined, message, quoted};
use fewest_puzzles::{Error, Result, Span};

use crate::contest::{Contest, Generate, Scene, Texts, spans};
use crate::dice::Dice;
use crate::mistakes::{Model, Reached, Slip, Task};
use crate::output::{Output, Verdict, malformed, wrong};
use fewest_puzzles::text::Vocabulary;

const MOST_NODES: u32 = 2000;
const LARGEST_VALUE: u32 = 1000;
const NO_NODE: [&str; 4] = ["null", "none", "nil", "#"];

pub(crate) struct LevelOrder;

/// Node 0 is the root, so 0 among the children means none.
#[derive(Clone, Default)]
pub(crate) struct Tree {
    values: Vec<i64>,
    children: Vec<[u32; 2]>,
}

/// A state is a node, and a move is to its left or its right child.
impl Puzzle for Tree {
    type State = u32;
    type Move = u32;

    fn starts(&self) -> Vec<u32> {
        Vec::from_iter((!self.values.is_empty()).then_some(0))
    }

    fn moves(&self, &node: &u32, mut visit: impl FnMut(u32, u32)) {
        for (side, child) in (0..).zip(self.children[node as usize]).filter(|&(_, child)| child != 0) {
            visit(side, child);
        }
    }

    fn is_goal(&self, _: &u32) -> bool {
        false
    }
}

impl Packable for Tree {}

impl Tree {
    fn add(&mut self, value: i64, slot: Option<(usize, usize)>) {
        if let Some((parent, side)) = slot {
            self.children[parent][side] = self.values.len() as u32;
        }
        self.values.push(value);
        self.children.push([0; 2]);
    }

    fn levels(&self, options: &Options) -> std::result::Result<Vec<Vec<u32>>, Limit> {
        let mut levels = Vec::new();
        erase(self, None).layers_in_order(options, &mut |level| {
            levels.push(level.map(u32::from_slice).collect());
            ControlFlow::Continue(())
        })?;
        Ok(levels)
    }

    fn small_levels(&self) -> Vec<Vec<u32>> {
        self.levels(&Options::default()).expect("the tree is small")
    }

    /// In array notation.
    fn text(&self) -> String {
        let nodes = self.small_levels().concat();
        let slots = nodes
            .iter()
            .flat_map(|&node| self.children[node as usize])
            .map(|child| (child != 0).then_some(child));
        let mut slots: Vec<_> = nodes.first().map(|&root| Some(root)).into_iter().chain(slots).collect();
        while slots.pop_if(|slot| slot.is_none()).is_some() {}
        let write =
            |slot: Option<u32>| slot.map_or("null".to_owned(), |node| self.values[node as usize].to_string());
        format!("[{}]", joined(slots.into_iter().map(write), ","))
    }
}

/// The list that `text` begins with, in brackets, braces or else on one line; and the rest.
fn split_list(text: Span<'_>) -> Result<(Span<'_>, Span<'_>)> {
    for (opening, closing) in [("[", "]"), ("{", "}")] {
        if let Some(inside) = text.strip_prefix(opening) {
            let closed = inside.split_once(closing).filter(|(list, _)| !list.contains(opening));
            return closed.ok_or_else(|| {
                Error::at(text.slice(..1), message!("judge-bracket-not-closed"))
                    .help(message!("judge-end-tree-with", closing))
            });
        }
    }
    Ok(text.split_where(|c| matches!(c, '\n' | '\r')))
}

fn write_levels(levels: &[Vec<i64>]) -> String {
    format!("[{}]", joined(levels.iter().map(|level| format!("[{}]", joined(level, ","))), ","))
}

impl Contest for LevelOrder {
    type Case = Tree;
    type Answer = Vec<Vec<i64>>;

    fn open<'a>(&self, text: Span<'a>) -> Reader<'a> {
        Reader::new(Vocabulary::of_names(["root"].iter().chain(&NO_NODE)).skip_title(text))
    }

    fn read(&self, reader: &mut Reader<'_>) -> Result<Tree> {
        let start = reader.rest().trim_start_matches(|c: char| c.is_whitespace() || ",;\"".contains(c));
        let start = start
            .strip_prefix("root")
            .and_then(|rest| rest.trim_start().strip_prefix("="))
            .map_or(start, Span::trim_start);
        if start.is_empty() {
            return Err(reader.missing(&message!("judge-a-tree")));
        }
        let (list, rest) = split_list(start)?;
        *reader = Reader::new(rest);
        let mut tree = Tree::default();
        for (index, word) in list
            .words()
            .enumerate()
            .filter(|(_, word)| !NO_NODE.iter().any(|null| null.eq_ignore_ascii_case(&folded(word))))
        {
            let (value, slot) = (
                integer(word, &message!("judge-value-or-null"), i64::MIN..=i64::MAX)?,
                index.checked_sub(1).map(|slot| (slot / 2, slot % 2)),
            );
            if slot.is_some_and(|(parent, _)| parent >= tree.values.len()) {
                return Err(
                    Error::at(word, message!("judge-no-parent")).help(message!("judge-null-has-no-children"))
                );
            }
            tree.add(value, slot);
        }
        Ok(tree)
    }

    fn is_done(&self, reader: &Reader<'_>) -> bool {
        reader.rest().trim_start_matches(|c: char| c.is_whitespace() || ",;\"\u{1a}".contains(c)).is_empty()
    }

    fn solve(&self, cases: &[Tree], options: &Options) -> std::result::Result<Vec<Vec<Vec<i64>>>, Limit> {
        let values =
            |tree: &Tree, level: Vec<u32>| level.into_iter().map(|node| tree.values[node as usize]).collect();
        cases
            .iter()
            .map(|tree| Ok(tree.levels(options)?.into_iter().map(|level| values(tree, level)).collect()))
            .collect()
    }

    fn print(&self, _: usize, levels: &Vec<Vec<i64>>, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{}", write_levels(levels))
    }

    fn check(&self, _: usize, _: &Tree, levels: &Vec<Vec<i64>>, output: &mut Output<'_>) -> Verdict {
        let (mut text, mut open) = (String::new(), 0);
        while text.is_empty() || open > 0 {
            let what = if text.is_empty() {
                message!("judge-the-levels")
            } else {
                message!("judge-closing-bracket")
            };
            let word = output.word(&what)?;
            open += word.matches('[').count() as i64 - word.matches(']').count() as i64;
            let splits_number = text.ends_with(|c: char| c.is_ascii_digit())
                && word.starts_with(|c: char| c.is_ascii_digit());
            text.extend([if splits_number { " " } else { "" }, word]);
        }
        let inside =
            text.get(2..text.len().saturating_sub(2)).into_iter().flat_map(|inside| inside.split("],["));
        let claimed: Vec<Vec<i64>> =
            inside.map(|level| level.split(',').filter_map(|value| value.parse().ok()).collect()).collect();
        if write_levels(&claimed) != text {
            return malformed(message!("judge-expected-levels", found = quoted(&text)));
        }
        let show = |level: &Vec<i64>| quoted(format!("[{}]", joined(level, ",")));
        let depth = claimed.iter().zip(levels).take_while(|(found, expected)| found == expected).count();
        match (claimed.get(depth).map(show), levels.get(depth).map(show)) {
            (Some(found), Some(expected)) => wrong(message!("judge-wrong-level", depth, found, expected)),
            (Some(found), None) => wrong(message!("judge-extra-level", depth, found)),
            (None, Some(expected)) => wrong(message!("judge-absent-level", depth, expected)),
            (None, None) => Ok(None),
        }
    }

    fn is_valid(&self, tree: &Tree, _: &Vec<Vec<i64>>) -> bool {
        tree.values.len() <= MOST_NODES as usize
            && tree.values.iter().all(|value| value.unsigned_abs() <= LARGEST_VALUE as u64)
    }

    fn shrink<'a>(&'a self, tree: &'a Tree, _: &'a Vec<Vec<i64>>) -> Texts<'a> {
        let pruned = spans(tree.values.len()).map(|span| {
            let mut smaller = tree.clone();
            smaller
                .children
                .as_flattened_mut()
                .iter_mut()
                .filter(|child| span.contains(&(**child as usize)))
                .for_each(|child| *child = 0);
            smaller
        });
        let numbered = Tree { values: (1..=tree.values.len() as i64).collect(), ..tree.clone() };
        Box::new(pruned.chain([numbered]).map(|tree| tree.text()))
    }

    fn model(&self, tree: &Tree, _: Slip) -> Option<Model> {
        let search = erase(Box::new(tree.clone()), None);
        let sides = ["left", "right"].map(str::to_owned);
        Some(Model { has_fixed_order: true, ..Model::new(search.into(), Task::Spread, sides.into_iter()) })
    }

    fn answer_from(&self, tree: &Tree, reached: &Reached) -> Vec<Vec<i64>> {
        let mut levels: Vec<Vec<i64>> = Vec::new();
        for (node, depth) in reached.visits() {
            levels.resize(levels.len().max(*depth as usize + 1), Vec::new());
            levels[*depth as usize].push(tree.values[node.get::<u32>() as usize]);
        }
        levels
    }

    /// A graph, in which a value that comes again is told apart by a count.
    fn scene(&self, tree: &Tree) -> Scene {
        let mut times = HashMap::new();
        let name = |value: &i64| match *times.entry(*value).and_modify(|times| *times += 1).or_insert(1) {
            1 => format!("\"{value}\""),
            time => format!("\"{value} ({time})\""),
        };
        let names: Vec<_> = tree.values.iter().map(name).collect();
        let mut lines: Vec<_> = names.iter().take(1).cloned().collect();
        for (name, children) in names.iter().zip(&tree.children) {
            let children = children.iter().zip(["sw", "se"]).filter(|&(&child, _)| child != 0);
            lines.extend(
                children
                    .map(|(&child, port)| format!("{name} -> {} [tailport={port}]", names[child as usize])),
            );
        }
        let file = format!("digraph {{\n  {}\n}}\n", lines.join("\n  "));
        Scene { puzzle: "graph:tree.dot".to_owned(), file, ..Scene::default() }
    }
}

impl Generate for LevelOrder {
    fn generate(&self, dice: &mut Dice) -> String {
        let (shape, mut tree, mut free) = (dice.shape(7), Tree::default(), Vec::new());
        for node in 0..if shape == 0 { 0 } else { dice.scaled(1, MOST_NODES) as usize } {
            let slot = free.len().checked_sub(1).map(|last: usize| match shape {
                1 => 0,
                2 => last,
                3 => last - dice.between(0, 1) as usize,
                _ => dice.between(0, last as u32) as usize,
            });
            let value =
                if shape == 4 { 0 } else { dice.between(0, 2 * LARGEST_VALUE) as i64 - LARGEST_VALUE as i64 };
            tree.add(value, slot.map(|slot| free.remove(slot)));
            free.extend([(node, 0), (node, 1)]);
        }
        tree.text()
    }
}
