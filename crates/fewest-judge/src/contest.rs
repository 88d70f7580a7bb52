//! What one contest problem must define, and all that follows from it.

use std::io::{self, Write};

use fewest::{Limit, Options};
use fewest_puzzles::text::{Reader, quoted};
use fewest_puzzles::{AnyPuzzle, PuzzleFile, Result, Setup, Source, Span};

use serde::{Deserialize, Serialize};

use crate::dice::Dice;
use crate::output::{Fault, Output, Verdict, malformed};
use fewest_puzzles::text::Vocabulary;

/// How a contest's inputs hold their cases. The judge reads any number wherever there is no count.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Framing {
    Single,
    /// Up to this many, until the input ends.
    Many(u32),
    /// Up to this many, after their number.
    Counted(u32),
}

pub(crate) type Texts<'a> = Box<dyn Iterator<Item = String> + 'a>;

pub(crate) trait Contest: Sync {
    type Case;
    type Answer;

    fn framing(&self) -> Framing {
        Framing::Single
    }

    /// A reader that is past the title, if there is one.
    fn open<'a>(&self, text: Span<'a>) -> Reader<'a> {
        Reader::new(Vocabulary::numbers().skip_title(text))
    }

    fn read(&self, reader: &mut Reader<'_>) -> Result<Self::Case>;

    /// Whether no case is left to read.
    fn is_done(&self, reader: &Reader<'_>) -> bool {
        reader.is_done()
    }

    /// Answers all the cases at once, so that they can share tables.
    fn solve(&self, cases: &[Self::Case], options: &Options)
    -> std::result::Result<Vec<Self::Answer>, Limit>;

    /// `number` counts cases from 1.
    fn print(&self, number: usize, answer: &Self::Answer, out: &mut dyn Write) -> io::Result<()>;

    fn check(
        &self,
        number: usize,
        case: &Self::Case,
        answer: &Self::Answer,
        output: &mut Output<'_>,
    ) -> Verdict;

    /// The text of one case within the contest's limits.
    fn generate(&self, dice: &mut Dice) -> String;

    /// Whether a case keeps the contest's limits and promises.
    fn is_valid(&self, case: &Self::Case, answer: &Self::Answer) -> bool;

    /// The texts of simpler cases, boldest first. They need not be valid.
    fn shrink<'a>(&'a self, case: &'a Self::Case, answer: &'a Self::Answer) -> Texts<'a>;

    fn scene(&self, case: &Self::Case) -> Scene;
}

/// A case as one of fewest's puzzles.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Scene {
    /// What `fewest solve` takes as PUZZLE.
    pub puzzle: String,
    /// The contents of the file that it names.
    pub file: String,
    /// START.
    pub start: Option<String>,
    /// GOAL.
    pub goal: Option<String>,
    /// What counts as one move.
    pub metric: Option<String>,
    /// Which level of a collection, as it was typed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub level: Option<String>,
    /// Whether a maze has eight steps.
    pub diagonal: bool,
    /// The last layer that matters.
    pub max_depth: Option<u64>,
}

impl Scene {
    /// The puzzle.
    pub fn load(&self) -> Result<Box<dyn AnyPuzzle>> {
        let [start, goal] = [("START", &self.start), ("GOAL", &self.goal)]
            .map(|(name, text)| Some(Source::new(name, text.as_ref()?)));
        let file = fewest_puzzles::needed_file(&self.puzzle)
            .map(|needed| PuzzleFile::new(needed.path, self.file.clone().into_bytes()));
        let level = self.level.as_ref().map(|level| Source::new("level", level));
        let level =
            level.map(|level| fewest_puzzles::text::integer(level.span().trim(), "a level", 1..=usize::MAX));
        let setup = Setup {
            level: level.transpose()?,
            start: start.as_ref(),
            goal: goal.as_ref(),
            metric: self.metric.as_deref(),
            diagonal: self.diagonal,
            file: file.as_ref(),
            ..Setup::default()
        };
        fewest_puzzles::load(&self.puzzle, &setup)
    }
}

/// A contest input that has been read.
pub trait Input {
    /// The right answers.
    fn solve(&self, options: &Options) -> std::result::Result<Box<dyn Answers + '_>, Limit>;
    /// Its first case as a puzzle.
    fn scene(&self) -> Option<Scene>;
}

/// An input with its right answers.
pub trait Answers {
    /// Writes the contest's output.
    fn print(&self, out: &mut dyn Write) -> io::Result<()>;
    /// Judges a program's output.
    fn check(&self, output: &str) -> Verdict;
    /// Whether the input keeps the contest's limits and promises.
    fn is_valid(&self) -> bool;
    /// Simpler inputs, boldest first. They need not be valid.
    fn shrink(&self) -> Box<dyn Iterator<Item = String> + '_>;

    /// The contest's output.
    fn to_text(&self) -> String {
        let mut bytes = Vec::new();
        self.print(&mut bytes).expect("writing to memory cannot fail");
        String::from_utf8(bytes).expect("contest output is ASCII")
    }
}

/// A [`Contest`] with its types erased.
pub(crate) trait AnyContest: Sync {
    fn read_input(&self, text: Span<'_>) -> Result<Box<dyn Input + '_>>;
    fn generate_input(&self, dice: &mut Dice) -> String;
}

impl<C: Contest> AnyContest for C {
    fn read_input(&self, text: Span<'_>) -> Result<Box<dyn Input + '_>> {
        let mut reader = self.open(text);
        let is_counted = matches!(self.framing(), Framing::Counted(_));
        let count =
            is_counted.then(|| reader.number("the number of cases", 0..=u32::MAX as usize)).transpose()?;
        let mut input = ReadInput { contest: self, cases: Vec::new(), texts: Vec::new() };
        while count
            .map_or(input.cases.is_empty() || !self.is_done(&reader), |(count, _)| input.cases.len() < count)
        {
            if let (Some((count, _)), true) = (count, reader.is_done()) {
                return Err(reader
                    .missing(&format!("case {} of {count}", input.cases.len() + 1))
                    .help("add it, or correct the count"));
            }
            let before = reader.rest();
            input.cases.push(self.read(&mut reader)?);
            input.texts.push(before.before(reader.rest()).trim().to_source());
        }
        reader.finish("the last of the stated number of cases")?;
        Ok(Box::new(input))
    }

    fn generate_input(&self, dice: &mut Dice) -> String {
        let count = match self.framing() {
            Framing::Single => 1,
            Framing::Many(most) | Framing::Counted(most) => dice.scaled(1, most),
        };
        assemble(self.framing(), &(0..count).map(|_| self.generate(dice)).collect::<Vec<_>>())
    }
}

fn assemble(framing: Framing, cases: &[impl AsRef<str>]) -> String {
    let cases: Vec<_> = cases.iter().map(|case| case.as_ref().trim_end()).collect();
    match framing {
        Framing::Counted(_) => format!("{}\n{}\n", cases.len(), cases.join("\n\n")),
        _ => cases.join("\n") + "\n",
    }
}

struct ReadInput<'a, C: Contest> {
    contest: &'a C,
    cases: Vec<C::Case>,
    texts: Vec<Source>,
}

impl<C: Contest> Input for ReadInput<'_, C> {
    fn solve(&self, options: &Options) -> std::result::Result<Box<dyn Answers + '_>, Limit> {
        Ok(Box::new(Solved { input: self, answers: self.contest.solve(&self.cases, options)? }))
    }

    fn scene(&self) -> Option<Scene> {
        self.cases.first().map(|case| self.contest.scene(case))
    }
}

struct Solved<'a, C: Contest> {
    input: &'a ReadInput<'a, C>,
    answers: Vec<C::Answer>,
}

impl<C: Contest> Answers for Solved<'_, C> {
    fn print(&self, out: &mut dyn Write) -> io::Result<()> {
        (1..)
            .zip(&self.answers)
            .try_for_each(|(number, answer)| self.input.contest.print(number, answer, out))
    }

    fn check(&self, output: &str) -> Verdict {
        let (mut output, mut first_remark) = (Output(output), None);
        for (number, (case, answer)) in (1..).zip(self.input.cases.iter().zip(&self.answers)) {
            let placed = |message: String| {
                if self.answers.len() > 1 { format!("case {number}: {message}") } else { message }
            };
            let verdict = self.input.contest.check(number, case, answer, &mut output);
            let remark = verdict.map_err(|fault| Fault { message: placed(fault.message), ..fault })?;
            first_remark = first_remark.or(remark.map(placed));
        }
        output
            .peek()
            .map_or(Ok(first_remark), |extra| malformed(format!("{} follows the last answer", quoted(extra))))
    }

    fn is_valid(&self) -> bool {
        let ReadInput { contest, cases, .. } = self.input;
        let most =
            if let Framing::Many(most) | Framing::Counted(most) = contest.framing() { most } else { 1 };
        (1..=most as usize).contains(&cases.len())
            && cases.iter().zip(&self.answers).all(|(case, answer)| contest.is_valid(case, answer))
    }

    fn shrink(&self) -> Texts<'_> {
        let ReadInput { contest, cases, texts } = self.input;
        let texts = || texts.iter().map(|text| text.span().as_str()).collect::<Vec<_>>();
        let fewer = spans(cases.len()).filter(|span| span.len() < cases.len()).map(move |span| {
            let mut kept = texts();
            kept.drain(span);
            assemble(contest.framing(), &kept)
        });
        let simpler = cases.iter().zip(&self.answers).enumerate().flat_map(move |(index, (case, answer))| {
            contest.shrink(case, answer).map(move |text| {
                let mut changed: Vec<&str> = texts();
                changed[index] = &text;
                assemble(contest.framing(), &changed)
            })
        });
        Box::new(fewer.chain(simpler))
    }
}

/// Parts of `0..len` to try without: the whole, its halves, its quarters, down to single items.
pub(crate) fn spans(len: usize) -> impl Iterator<Item = std::ops::Range<usize>> + Clone {
    let widths =
        std::iter::successors((len > 0).then_some(len), |&width| (width > 1).then(|| width.div_ceil(2)));
    widths
        .flat_map(move |width| (0..len).step_by(width).rev().map(move |start| start..len.min(start + width)))
}

/// Smaller values of a number, boldest first.
pub(crate) fn smaller(number: u64) -> impl Iterator<Item = u64> {
    let cuts = std::iter::successors(Some(number / 2), |cut| Some(cut / 2)).take_while(|&cut| cut > 3);
    (1..number.min(4))
        .chain(cuts.chain([3, 2, 1]).filter_map(move |cut| number.checked_sub(cut).filter(|&less| less > 3)))
}
