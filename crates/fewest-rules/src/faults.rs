//! What can make a move illegal, by number.
//!
//! Beside each value, the compiler makes a node for its fault: 0, or the code of what has gone wrong.
//! Codes fall in the order of the file, so the largest of several is the first.

use foldhash::HashMap;

use crate::graph::{FALSE, Graph, GraphNode, Id, TRUE};
use crate::operator::Operator;
use fewest_text::{Result, joined, printable};

const FIRST_CODE: i32 = 1 << 30;
const LONGEST_QUOTE: usize = 100;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Fault {
    Index,
    Division,
    /// The count of a shift, or an exponent.
    Negative,
    Clause,
    /// A clause that is true in no state, and undefined in some.
    Hopeless,
    Range,
    Invariant,
    Unsettled,
}

#[derive(Default)]
pub(crate) struct Faults {
    reasons: Vec<String>,
    /// By kind, and then by the text that has the fault.
    codes: [HashMap<String, i32>; Fault::Unsettled as usize + 1],
}

impl Faults {
    /// From here on, faults come after all earlier ones, though their text is the same.
    pub fn begin_anew(&mut self) {
        self.codes = Default::default();
    }

    /// A node that is always this fault.
    pub fn certain(&mut self, fault: Fault, text: &str, graph: &mut Graph) -> Result<Id> {
        let code = self.code(fault, text);
        graph.add(GraphNode::Code(code), [code.into(); 2])
    }

    fn code(&mut self, fault: Fault, text: &str) -> i32 {
        let codes = &mut self.codes[fault as usize];
        if let Some(&code) = codes.get(text) {
            return code;
        }
        let code = FIRST_CODE - self.reasons.len() as i32;
        codes.insert(text.to_owned(), code);
        let mut text = printable(&joined(text.split_whitespace(), " "));
        if let Some((end, _)) = text.char_indices().nth(LONGEST_QUOTE) {
            text.replace_range(end.., "…");
        }
        self.reasons.push(match fault {
            Fault::Index => format!("an index of `{text}` is out of bounds"),
            Fault::Division => format!("it divides by `{text}`, which is 0"),
            Fault::Negative => format!("it shifts or raises by `{text}`, which is negative"),
            Fault::Clause => format!("`{text}` is false"),
            Fault::Hopeless => format!("`{text}` has an index out of bounds or a division by 0, or is false"),
            Fault::Range => format!("`{text}` would leave its values"),
            Fault::Invariant => format!("it would break the invariant `{text}`"),
            Fault::Unsettled => format!("its `repeat` does not come to rest within `{text}` rounds"),
        });
        code
    }

    /// A node that is this fault unless something `holds`.
    pub fn unless(&mut self, holds: Id, fault: Fault, text: &str, graph: &mut Graph) -> Result<Id> {
        if holds == TRUE {
            return Ok(FALSE);
        }
        let code = self.certain(fault, text, graph)?;
        graph.select(holds, FALSE, code)
    }

    pub fn reason(&self, code: i32) -> &str {
        &self.reasons[(FIRST_CODE - code) as usize]
    }
}

impl Graph {
    /// The first of two faults.
    #[inline]
    pub fn either(&mut self, a: Id, b: Id) -> Result<Id> {
        if b == FALSE { Ok(a) } else { self.binary(Operator::Max, a, b) }
    }
}
