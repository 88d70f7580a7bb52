//! The user's language.

use fewest_puzzles::text::{Language, Message, Translator};

/// The language that the locale asks for. `LC_ALL` overrules the system's settings, on every system.
pub fn language() -> Language {
    let overruling = std::env::var("LC_ALL").ok().filter(|locale| !locale.is_empty());
    overruling.or_else(sys_locale::get_locale).map(Language::from).unwrap_or_default()
}

/// A message in that language.
pub fn say(message: &Message) -> String {
    Translator::new(language()).say(message)
}
