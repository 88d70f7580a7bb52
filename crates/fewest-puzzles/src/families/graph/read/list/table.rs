//! Cuts delimited text into rows, as spreadsheets write it.

use csv::{ReaderBuilder, StringRecord};

use super::rows::{Row, RowVisitor};
use super::syntax::{
    after_comment_mark, before_comment, is_fragment, is_rule, is_separator, is_sure_comment,
};
use super::typed::{fragment, name_or_edge};
use crate::Error;
use crate::text::{Span, message};

pub(super) struct Spreadsheet<'a> {
    pub text: Span<'a>,
    pub delimiter: char,
    /// Then its cells are names, whatever they hold.
    pub has_heading: bool,
}

/// As nearly all the cells of a large file are.
fn is_word(cell: &str) -> bool {
    !cell.is_empty() && cell.bytes().all(|byte| byte.is_ascii_alphanumeric())
}

/// A row may begin with a name such as `#rust`, `#_1` or `%`.
fn is_comment(line: &str, record: &StringRecord) -> bool {
    let Some(rest) = after_comment_mark(line) else { return false };
    let is_one_word = !record[0].trim().contains([' ', '"']) && !rest.starts_with(char::is_whitespace);
    let has_other_name = record.iter().skip(1).any(|cell| cell.contains(char::is_alphanumeric));
    let is_row = if is_sure_comment(line) { is_one_word && has_other_name } else { record.len() > 1 };
    !is_row
}

impl<'a> Spreadsheet<'a> {
    pub fn visit(&self, visit: RowVisitor<'_, 'a>) {
        let mut builder = ReaderBuilder::new();
        builder.has_headers(false).flexible(true).delimiter(self.delimiter as u8);
        let mut reader = builder.from_reader(self.text.as_bytes());
        let mut record = StringRecord::new();
        let mut row = Row::new(self.text);
        let mut begin = 0;
        while reader.read_record(&mut record).expect("the text is UTF-8, and in memory") {
            let end = reader.position().byte() as usize;
            let line = self.text.slice(begin..end).trim();
            begin = end;
            row.begin(line);
            if record.iter().all(is_word) {
                std::mem::swap(&mut row.cells, &mut record);
            } else if !is_comment(&line, &record) && !is_rule(&line) {
                self.fill(&record, &mut row);
            }
            if !row.cells.is_empty() && !visit(&row) {
                return;
            }
        }
    }

    fn fill(&self, record: &StringRecord, row: &mut Row<'a>) {
        let has_quotes = row.line.contains('"');
        let may_have_comment = !self.has_heading && !has_quotes;
        let mut filled = 0;
        for (column, cell) in record.iter().enumerate() {
            let name = if may_have_comment && column > 0 { before_comment(cell) } else { cell };
            row.cells.push_field(name.trim());
            if !name.trim().is_empty() {
                filled = column + 1;
            }
            if name.len() < cell.len() {
                break;
            }
        }
        row.cells.truncate(filled);

        let is_unparted = record.len() == 1 && !has_quotes;
        if row.line.matches('"').count() % 2 == 1 && row.line.contains(['\n', '\r']) {
            row.fault = Some(Error::at(row.line, message!("graph-quote-not-closed")));
        } else if is_unparted && row.line.contains(|c: char| c.is_whitespace() || is_separator(c)) {
            row.fault = Some(name_or_edge(row.line));
        } else if !has_quotes && row.names().count() > 1 && row.names().all(|name| name == "-") {
            row.fault = Some(fragment(row.place(0)));
        } else if may_have_comment && let Some(column) = row.cells.iter().take(2).position(is_fragment) {
            row.fault = Some(fragment(row.place(column)));
        }
    }
}
