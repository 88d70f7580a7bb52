//! Names the formats that are not read, since a list would take them for some other graph.

use super::TELLING_LINES;
use crate::text::{Span, message};
use crate::{Error, Result};

const MERMAID_WAYS: [&str; 5] = ["td", "tb", "bt", "lr", "rl"];
/// Formats that have no mark of their own, or that few people use.
const OTHER_ENDINGS: [(&str, &str); 8] = [
    ("tgf", "TGF"),
    ("gdf", "GDF"),
    ("lgl", "LGL"),
    ("dl", "UCINET DL"),
    ("gw", "LEDA"),
    ("tlp", "Tulip"),
    ("g6", "graph6"),
    ("s6", "sparse6"),
];

/// A format, and a command that makes a file that can be read from one in it.
#[derive(Clone, Copy)]
pub(super) struct Foreign {
    name: &'static str,
    command: &'static str,
}

/// A command that reads FILE by a function of NetworkX's, and writes JSON.
macro_rules! through_networkx {
    ($call:literal) => {
        concat!(
            "python3 -c \"import json, networkx as nx; print(json.dumps(nx.node_link_data(nx.",
            $call,
            ")))\" > graph.json"
        )
    };
}

const GML: Foreign = Foreign { name: "GML", command: through_networkx!("read_gml('FILE')") };
const GML_WITHOUT_LABELS: Foreign =
    Foreign { name: "GML", command: through_networkx!("read_gml('FILE', label='id')") };
const GRAPHML: Foreign = Foreign { name: "GraphML", command: through_networkx!("read_graphml('FILE')") };
const GEXF: Foreign = Foreign { name: "GEXF", command: through_networkx!("read_gexf('FILE')") };
const PAJEK: Foreign = Foreign {
    name: "Pajek",
    command: concat!(
        r#"awk '{sub(/\r/, "")} /^\*/ {s = tolower($1); next} "#,
        r#"s ~ /vert/ {n[$1] = match($0, /"[^"]*"/) ? substr($0, RSTART, RLENGTH) : NF > 1 ? $2 : $1} "#,
        r#"s ~ /arcs|edges/ && NF {for (i = 2; i <= (s ~ /list/ ? NF : 2); i++) "#,
        r#"print ($1 in n ? n[$1] : $1), (s ~ /arcs/ ? "->" : "--"), ($i in n ? n[$i] : $i)}' FILE > graph.txt"#,
    ),
};
const MERMAID: Foreign = Foreign {
    name: "Mermaid",
    command: concat!(
        r"tr ';' '\n' < FILE | sed -nE '/^ *%%/d; ",
        // Labels and shapes go, and then each kind of link becomes an arrow.
        r#"s/"[^"]*"|\|[^|]*\||:.*//g; s/[[({]+[^])}]*[])}]+//g; s/ (--|-\.|==) [^-=.]+ / -/g; "#,
        r"s/<[-=.]{2,}>/ <-> /g; s/[-=.]{2,}[>ox]/ -> /g; s/[-=.]{3,}/ <-> /g; s/&/,/g; ",
        r"/\w.*->.*\w/p' > graph.txt",
    ),
};
pub(super) const SIF: Foreign = Foreign {
    name: "SIF",
    command: r#"awk '{n = split($0, f, /\t/ ? "\t" : " "); for (i = 3; i <= n; i++) print f[1] "\t" f[i]}' FILE > graph.tsv"#,
};
pub(super) const METIS: Foreign =
    Foreign { name: "METIS", command: r#"awk '!/^%/ && n++ {print n - 1 ":", $0}' FILE > graph.txt"# };

impl Foreign {
    pub fn refusal(self, place: Span<'_>) -> Error {
        not_read(self.name, place).help(message!("graph-convert-it", command = self.command))
    }
}

pub(super) fn two_sided_konect(place: Span<'_>) -> Error {
    let command = r#"awk '!/^%/ {print "left" $1, "right" $2}' FILE > graph.txt"#;
    Error::at(place, message!("graph-two-sided-konect")).help(message!("graph-convert-it", command))
}

fn not_read(name: &str, place: Span<'_>) -> Error {
    Error::at(place, message!("graph-foreign-format", name))
}

/// Whether it has Mermaid's arrow with a shape or a label.
fn is_mermaid_link(line: &str) -> bool {
    line.contains("-->")
        && (line.contains(['[', '|']) || line.contains(" -- "))
        && !line.starts_with(['#', '<'])
}

/// Whether numbered labels stand above a lone `#`.
fn is_tgf(lines: &[Span<'_>]) -> bool {
    let is_label = |(line, number): (&Span<'_>, usize)| {
        line.split_once(" ")
            .is_some_and(|(id, label)| id.parse() == Ok(number) && label.contains(char::is_alphabetic))
    };
    lines
        .iter()
        .position(|&line| line == "#")
        .is_some_and(|end| end > 1 && lines[..end].iter().zip(1..).all(is_label))
}

/// The format that a `line` marks, with the `next` line after it.
fn marked_by(line: Span<'_>, next: Option<Span<'_>>, text: Span<'_>) -> Option<Foreign> {
    /// No mark is longer, and a line may be the whole file.
    const LONGEST_MARK: usize = 40;
    let beginning = line[..line.floor_char_boundary(LONGEST_MARK)].to_lowercase();
    let words: Vec<_> = beginning.split([' ', '\t', ';']).filter(|word| !word.is_empty()).collect();
    let opens_list = |rest: &str| rest.trim_start().starts_with('[');
    let is_gml = beginning.strip_prefix("graph").is_some_and(|rest| {
        opens_list(rest) || (rest.is_empty() && next.is_some_and(|next| opens_list(&next)))
    });
    match words[..] {
        _ if is_gml && text.contains("label") => Some(GML),
        _ if is_gml => Some(GML_WITHOUT_LABELS),
        ["*vertices" | "*network" | "*arcs" | "*edges", ..] => Some(PAJEK),
        ["graph" | "flowchart", way, ..] if MERMAID_WAYS.contains(&way) => Some(MERMAID),
        ["flowchart" | "```mermaid" | "statediagram" | "statediagram-v2"] => Some(MERMAID),
        ["graph"] if text.contains("-->") => Some(MERMAID),
        _ if is_mermaid_link(&line) => Some(MERMAID),
        _ if line.starts_with('<') && line.contains("<graphml") => Some(GRAPHML),
        _ if line.starts_with('<') && line.contains("<gexf") => Some(GEXF),
        _ => None,
    }
}

/// `ending` is that of the file's name, in lower case.
pub(super) fn refuse(text: Span<'_>, ending: &str) -> Result<()> {
    let lines: Vec<_> = text.lines().take(TELLING_LINES).collect();
    let Some(&first) = lines.first() else { return Ok(()) };
    for (index, &line) in lines.iter().enumerate() {
        if let Some(format) = marked_by(line, lines.get(index + 1).copied(), text) {
            return Err(format.refusal(line));
        }
    }
    let other = OTHER_ENDINGS.iter().find(|(known, _)| *known == ending).map(|&(_, name)| name);
    let by_text = if first.starts_with("<?xml") { Some("XML") } else { is_tgf(&lines).then_some("TGF") };
    match (ending, other.or(by_text)) {
        ("sif", _) => Err(SIF.refusal(first)),
        ("metis", _) => Err(METIS.refusal(first)),
        (_, Some(name)) => Err(not_read(name, first).help(message!("graph-export-as-csv"))),
        _ => Ok(()),
    }
}
