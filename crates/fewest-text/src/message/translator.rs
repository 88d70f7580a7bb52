//! Puts messages into a language.

use fluent_bundle::{FluentArgs, FluentValue};

use super::catalogue::Language;
use super::phrase::Phrases;
use super::{Content, Message};
use crate::captions::Captions;
use crate::look::Look;
use crate::phrases::{joined, printable};

/// Python speaks English, so only that language has this attribute.
const PYTHON: &str = "python";

/// Puts messages into a language. The default is English.
#[derive(Default)]
pub struct Translator {
    language: Language,
    /// Those of the puzzle's file.
    phrases: Phrases,
    /// The attribute of an entry that is said in place of the command's words.
    attribute: Option<&'static str>,
}

impl Translator {
    /// For messages about no one puzzle.
    pub fn new(language: Language) -> Self {
        Self { language, ..Self::default() }
    }

    /// With the translations that a puzzle's file carries.
    pub fn with_captions(language: Language, captions: &Captions) -> Self {
        match language {
            Language::English => Self::default(),
            Language::Chinese => Self { phrases: Phrases::new(&captions.chinese), ..Self::new(language) },
        }
    }

    /// One that names the playground's fields where the command would name its options.
    #[must_use]
    pub fn on_page(self) -> Self {
        Self { attribute: Some("page"), ..self }
    }

    /// One that names Python's keywords there.
    #[must_use]
    pub fn for_python(self) -> Self {
        Self { attribute: Some(PYTHON), ..self }
    }

    /// What a file or an argument is called, which the command calls `source`.
    pub(crate) fn source_name(&self, source: &str) -> String {
        let is_positional = matches!(source, "PUZZLE" | "START");
        match source.strip_prefix("--").or(is_positional.then_some(source)) {
            Some(argument) if self.attribute == Some(PYTHON) => format!("`{}`", argument.to_lowercase()),
            _ => printable(source),
        }
    }

    /// The words of a message.
    pub fn say(&self, message: &Message) -> String {
        match &message.0 {
            Content::Entry { id, arguments } => {
                let mut values = FluentArgs::with_capacity(arguments.len());
                for (name, argument) in arguments {
                    values.set(*name, self.value_of(argument));
                }
                self.language.format(id, self.attribute, &values)
            }
            Content::Number(number) => number.to_string(),
            Content::Verbatim(text) => text.clone(),
            Content::Name(name) => self.phrases.translate(name).unwrap_or_else(|| name.clone()),
            Content::Overridable(ours) => {
                self.phrases.translate(&ours.to_string()).unwrap_or_else(|| self.say(ours))
            }
            Content::List { items, separator } => {
                joined(items.iter().map(|item| self.say(item)), &self.say(separator))
            }
        }
    }

    fn value_of(&self, argument: &Message) -> FluentValue<'static> {
        match argument.0 {
            // Fluent's numbers are floats, which would round a long one.
            Content::Number(number) if let Ok(number) = i32::try_from(number) => number.into(),
            _ => self.say(argument).into(),
        }
    }

    /// What is written on a board. Only the puzzle's file can say what that means.
    pub fn label(&self, text: &str) -> String {
        if let Some((name, count)) = text.rsplit_once('×') {
            return format!("{}×{count}", self.label(name));
        }
        self.phrases.exactly(text).unwrap_or(text).to_owned()
    }

    /// With its labels translated.
    pub fn look(&self, mut look: Look) -> Look {
        let labels: Vec<&mut String> = match &mut look {
            Look::Grid { cells, .. } => cells.iter_mut().map(|face| &mut face.label).collect(),
            Look::Jugs { jugs } => jugs.iter_mut().map(|jug| &mut jug.name).collect(),
            Look::Banks { banks, parties } => {
                banks.iter_mut().chain(parties.iter_mut().map(|party| &mut party.name)).collect()
            }
            Look::Values { rows } => {
                rows.iter_mut().flat_map(|(name, values)| values.iter_mut().chain([name])).collect()
            }
            Look::Stacks { .. } | Look::Graph { .. } => Vec::new(),
        };
        for label in labels.into_iter().filter(|label| !label.is_empty()) {
            *label = self.label(label);
        }
        look
    }
}
