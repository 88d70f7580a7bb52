//! What a puzzle file says for people alone: its `aim` and its `[translations]`.

use crate::message;
use crate::toml::Item;
use crate::{Error, Result};

/// Each is tried on every name that is shown.
const MOST_PHRASES: usize = 1000;

/// What a puzzle file says for people alone.
#[derive(Clone, Debug, Default)]
pub struct Captions {
    /// Its goal in words.
    pub aim: Option<String>,
    /// Its title, aim and names, each with its Chinese. `{}` stands for any text.
    pub chinese: Vec<(String, String)>,
}

impl Captions {
    /// From the top table of a file that has this `title`.
    pub fn read(top: Item<'_>, title: &str) -> Result<Self> {
        let entries = top.entries()?;
        let get = |key: &str| entries.iter().find(|(name, _)| *name == key).map(|&(_, item)| item);
        let aim = get("aim").map(|aim| aim.string().map(|aim| aim.to_string())).transpose()?;
        let mut captions = Self { aim, chinese: Vec::new() };
        let Some(translations) = get("translations") else { return Ok(captions) };
        let [chinese] = translations.fields(["zh"])?;
        for (key, item) in chinese.entries()? {
            if captions.chinese.len() == MOST_PHRASES {
                return Err(Error::at(key, message!("too-many-translations", most = MOST_PHRASES)));
            }
            let original = match (key.as_str(), &captions.aim) {
                ("name", _) => title,
                ("aim", Some(aim)) => aim,
                ("aim", None) => {
                    return Err(Error::at(key, message!("no-aim-to-translate")).help(message!("add-it")));
                }
                (phrase, _) => phrase,
            };
            captions.chinese.push((original.to_owned(), item.string()?.to_string()));
        }
        Ok(captions)
    }

    /// The Chinese for just this text.
    pub fn in_chinese(&self, text: &str) -> Option<&str> {
        self.chinese.iter().find(|(original, _)| original == text).map(|(_, chinese)| chinese.as_str())
    }
}
