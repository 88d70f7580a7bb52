//! Reads JSON: each node with the nodes that it leads to, a list of edges, or NetworkX's two forms.

use indexmap::IndexMap;
use serde::de::Deserialize;
use serde_json::value::RawValue;

use super::list::Heading;
use super::meaning::{adjacency_matrix, is_label, number_in, refuse_weight, usual_way};
use crate::families::graph::edges::{Draft, Way};
use crate::families::graph::names::as_number;
use crate::setup::{Columns, GraphChoices};
use crate::text::{Message, Span, joined, message, quoted};
use crate::{Error, Result};

/// A value that has not been looked into, so that its place in the file is known.
type Raw<'a> = &'a RawValue;
type Object<'a> = IndexMap<String, Raw<'a>>;

struct JsonReader<'a> {
    text: Span<'a>,
    choices: GraphChoices,
    draft: Draft,
}

pub(super) fn fits(text: Span<'_>) -> bool {
    text.trim_start().starts_with(['{', '['])
}

pub(super) fn read(text: Span<'_>, choices: GraphChoices) -> Result<Draft> {
    let top: Raw<'_> = serde_json::from_str(text.as_str()).map_err(|error| {
        let line = text.raw_lines().nth(error.line().saturating_sub(1)).unwrap_or(text.ending());
        let place = line.slice(line.floor_char_boundary(error.column().saturating_sub(1))..);
        Error::at(place, message!("graph-not-json")).help(message!("graph-json-forms"))
    })?;
    let mut reader = JsonReader { text, choices, draft: Draft::new(text) };
    if is_list(top) {
        reader.read_list(top)?;
    } else {
        reader.read_object(top)?;
    }
    // Lists of neighbours name an edge that goes both ways at each of its ends.
    reader.draft.is_directed = reader.draft.is_directed && !reader.draft.neighbours().is_symmetric();
    Ok(reader.draft)
}

fn is_list(value: Raw<'_>) -> bool {
    value.get().starts_with('[')
}

fn is_object(value: Raw<'_>) -> bool {
    value.get().starts_with('{')
}

impl<'a> JsonReader<'a> {
    fn place(&self, value: Raw<'a>) -> Span<'a> {
        self.text.locate(value.get())
    }

    fn parse<T: Deserialize<'a>>(&self, value: Raw<'a>, what: &Message) -> Result<T> {
        let place = self.place(value);
        serde_json::from_str(value.get()).map_err(|_| {
            Error::at(place, message!("expected-found", what, found = quoted(place)))
                .help(message!("graph-json-forms"))
        })
    }

    fn list(&self, value: Raw<'a>) -> Result<Vec<Raw<'a>>> {
        self.parse(value, &message!("graph-json-a-list"))
    }

    fn object(&self, value: Raw<'a>) -> Result<Object<'a>> {
        self.parse(value, &message!("graph-json-an-object"))
    }

    fn named(&mut self, name: &str, value: Raw<'a>) -> Result<u32> {
        self.place(value).standing_for(name).decoded()?;
        Ok(self.draft.names.node(name))
    }

    /// Where a key says that it is a node, a list is one too: NetworkX's tuple.
    fn node_or_tuple(&mut self, value: Raw<'a>) -> Result<u32> {
        if !is_list(value) {
            return self.node(value);
        }
        let parts = self.list(value)?.into_iter().map(RawValue::get);
        self.named(&format!("({})", joined(parts, ", ")), value)
    }

    /// From a string, a number, or an object's `id`.
    fn node(&mut self, value: Raw<'a>) -> Result<u32> {
        let id = if is_object(value) { self.object(value)?.get("id").copied() } else { None };
        if let Some(id) = id.filter(|&id| !is_object(id)) {
            return self.node_or_tuple(id);
        }
        if number_in(value.get()).is_some() {
            return self.named(value.get(), value);
        }
        let name: String = self.parse(value, &message!("graph-a-node-name"))?;
        self.named(&name, value)
    }

    /// What is said of an edge: a weight, or an object whose keys other than the `ends` may hold one.
    fn refuse_weights(&self, value: Raw<'a>, ends: &[usize]) -> Result<()> {
        let refuse = |value: Raw<'a>| refuse_weight(value.get(), || self.place(value), self.choices);
        if !is_object(value) {
            return refuse(value);
        }
        for (index, (key, value)) in self.object(value)?.into_iter().enumerate() {
            if is_label(&key) || ends.contains(&index) {
                continue;
            }
            // A multigraph has an object for each of the edges between two nodes.
            let inner = if is_object(value) { self.object(value)? } else { Object::from([(key, value)]) };
            inner.into_iter().filter(|(key, _)| !is_label(key)).try_for_each(|(_, value)| refuse(value))?;
        }
        Ok(())
    }

    fn read_object(&mut self, top: Raw<'a>) -> Result<()> {
        let object = self.object(top)?;
        let holds_edges = |value: Raw<'a>| {
            let items = self.list(value).unwrap_or_default();
            is_list(value)
                && items
                    .first()
                    .map_or(object.contains_key("nodes"), |&item| is_list(item) || is_object(item))
        };
        let edges = ["links", "edges", "adjacency"]
            .into_iter()
            .find(|&key| object.get(key).is_some_and(|&value| holds_edges(value)));
        if let Some(key) = edges {
            return self.read_described(&object, key);
        }
        self.refuse_table(&object, top)?;
        // A key that comes twice has two lists, of which a map would keep only the last.
        for (name, neighbours) in self.parse::<Entries<'a>>(top, &message!("graph-json-an-object"))?.0 {
            let from = self.named(&name, neighbours)?;
            self.add_neighbours(from, neighbours, Way::Forward)?;
        }
        Ok(())
    }

    /// pandas writes a table by its columns or by its rows, and their names would be taken for nodes.
    fn refuse_table(&self, object: &Object<'a>, top: Raw<'a>) -> Result<()> {
        let has_ends = |object: &Object<'a>| Heading::ends_among(object.keys().map(String::as_str));
        let is_named_again = |key: &String| top.get().matches(&format!("\"{key}\"")).nth(1).is_some();
        let is_by_columns = has_ends(object).is_some_and(|ends| {
            !ends.iter().filter_map(|&end| object.get_index(end)).any(|(key, _)| is_named_again(key))
        });
        let first_row = object.values().next().and_then(|&row| self.object(row).ok());
        let is_by_rows =
            first_row.is_some_and(|row| has_ends(&row).is_some_and(|[source, _]| !is_object(row[source])));
        if is_by_columns || is_by_rows {
            return Err(Error::at(self.place(top).beginning(), message!("graph-json-table"))
                .help(message!("graph-json-write-records")));
        }
        Ok(())
    }

    /// An object with `nodes`, perhaps `directed`, and its edges under `key`.
    fn read_described(&mut self, object: &Object<'a>, key: &str) -> Result<()> {
        let is_directed =
            object.get("directed").map(|&value| self.parse(value, &message!("graph-json-a-boolean")));
        let way = usual_way(is_directed.transpose()?, self.choices)?;
        let listed = object.get("nodes").map_or(Ok(Vec::new()), |&nodes| self.list(nodes))?;
        let nodes = listed.into_iter().map(|node| self.node(node)).collect::<Result<Vec<_>>>()?;
        let edges = self.list(object[key])?;
        if key == "adjacency" {
            if edges.len() != nodes.len() {
                return Err(Error::at(self.place(object[key]), message!("graph-json-list-for-each-node")));
            }
            return nodes
                .into_iter()
                .zip(edges)
                .try_for_each(|(from, to)| self.add_neighbours(from, to, way));
        }
        let known = self.draft.names.len();
        for edge in edges {
            self.add_edge(edge, way)?;
            if known > 0 && self.draft.names.len() > known {
                return Err(Error::at(self.place(edge), message!("graph-json-unknown-end"))
                    .help(message!("graph-json-name-ends-by-id")));
            }
        }
        Ok(())
    }

    fn add_neighbours(&mut self, from: u32, neighbours: Raw<'a>, way: Way) -> Result<()> {
        if is_object(neighbours) {
            for (name, said) in self.object(neighbours)? {
                if is_list(said) || said.get().starts_with('"') {
                    return Err(Error::at(self.place(said), message!("graph-json-no-weight"))
                        .help(message!("graph-json-forms")));
                }
                self.refuse_weights(said, &[])?;
                let to = self.named(&name, said)?;
                self.draft.join(from, to, way);
            }
            return Ok(());
        }
        for neighbour in self.list(neighbours)? {
            if is_object(neighbour) {
                self.refuse_weights(neighbour, &[])?;
            }
            let to = self.node(neighbour)?;
            self.draft.join(from, to, way);
        }
        Ok(())
    }

    /// `[from, to]`, or an object whose keys name the two ends as a heading would.
    fn add_edge(&mut self, edge: Raw<'a>, way: Way) -> Result<()> {
        let lacks_ends = |place| {
            Error::at(place, message!("graph-edge-needs-two-nodes")).help(message!("graph-json-name-ends"))
        };
        let [from, to] = if is_object(edge) {
            let object = self.object(edge)?;
            let keys = object.keys().map(String::as_str);
            let ends = Heading::ends_among(keys).ok_or_else(|| lacks_ends(self.place(edge)))?;
            self.refuse_weights(edge, &ends)?;
            ends.map(|end| object[end])
        } else {
            let items = self.list(edge)?;
            let (&ends, rest) = items.split_first_chunk().ok_or_else(|| lacks_ends(self.place(edge)))?;
            rest.iter().try_for_each(|&said| self.refuse_weights(said, &[]))?;
            ends
        };
        let from = self.node_or_tuple(from)?;
        let to = self.node_or_tuple(to)?;
        self.draft.join(from, to, way);
        Ok(())
    }

    /// Edges, or the neighbours of the nodes 0, 1, ….
    fn read_list(&mut self, top: Raw<'a>) -> Result<()> {
        let items = self.list(top)?;
        if !self.are_neighbours(&items, top)? {
            let way = usual_way(None, self.choices)?;
            return items.into_iter().try_for_each(|edge| self.add_edge(edge, way));
        }
        for (number, neighbours) in items.into_iter().enumerate() {
            let from = self.draft.names.node(&number.to_string());
            self.add_neighbours(from, neighbours, Way::Forward)?;
        }
        Ok(())
    }

    fn are_neighbours(&self, items: &[Raw<'a>], top: Raw<'a>) -> Result<bool> {
        let mut lengths = Vec::new();
        let mut largest = 0;
        for &item in items {
            let Ok(numbers) = self.list(item) else { return Ok(false) };
            lengths.push(numbers.len());
            largest = numbers
                .iter()
                .map(|number| as_number(number.get()).unwrap_or(usize::MAX))
                .fold(largest, usize::max);
        }
        lengths.dedup();
        let could_be_edges = matches!(lengths[..], [2 | 3]);
        let is_square = lengths == [items.len()] && items.len() > 2;
        match self.choices.columns {
            _ if is_square && (largest <= 1 || !could_be_edges) => Err(adjacency_matrix(self.place(top))),
            _ if !could_be_edges && largest >= items.len() && !items.is_empty() => {
                Err(Error::at(self.place(top), message!("graph-json-neither-form"))
                    .help(message!("graph-json-name-each-node")))
            }
            _ if !could_be_edges => Ok(true),
            _ if largest >= items.len() => Ok(false),
            Some(columns) => Ok(columns == Columns::Neighbours),
            None => Err(Error::at(self.place(top), message!("graph-json-edges-or-neighbours"))
                .help(message!("graph-json-say-columns"))),
        }
    }
}

/// The keys and values of an object, with any repeats.
struct Entries<'a>(Vec<(String, Raw<'a>)>);

impl<'a> Deserialize<'a> for Entries<'a> {
    fn deserialize<D: serde::Deserializer<'a>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        deserializer.deserialize_map(Self(Vec::new()))
    }
}

impl<'a> serde::de::Visitor<'a> for Entries<'a> {
    type Value = Self;

    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str("an object")
    }

    fn visit_map<M: serde::de::MapAccess<'a>>(mut self, mut map: M) -> std::result::Result<Self, M::Error> {
        while let Some(entry) = map.next_entry()? {
            self.0.push(entry);
        }
        Ok(self)
    }
}
