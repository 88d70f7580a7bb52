//! The catalogue, against the ids in the source of every crate and of the page.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use fewest_text::captions::Captions;
use fewest_text::{CATALOGUE, Language, Message, Translator, message, page_script};
use regex_lite::Regex;

const LANGUAGES: [Language; 2] = [Language::English, Language::Chinese];

fn read_all(path: &Path, ending: &str, text: &mut String) {
    match std::fs::read_dir(path) {
        Ok(_) if path.ends_with("node_modules") || path.ends_with("tests") => {}
        Ok(entries) => entries.for_each(|entry| read_all(&entry.unwrap().path(), ending, text)),
        Err(_) if path.extension().is_some_and(|own| own == ending) => {
            *text += &std::fs::read_to_string(path).unwrap();
        }
        Err(_) => {}
    }
}

fn source(ending: &str) -> String {
    let mut text = String::new();
    read_all(&Path::new(env!("CARGO_MANIFEST_DIR")).join(".."), ending, &mut text);
    text
}

/// The variables of each entry.
fn entries(language: Language) -> BTreeMap<&'static str, BTreeSet<&'static str>> {
    let entry = Regex::new(r"(?m)^([a-z][\w-]*) =(.*(?:\n[ }].*)*)").unwrap();
    let variable = Regex::new(r"[{(,] ?\$(\w+)").unwrap();
    let found = CATALOGUE.iter().flat_map(|files| entry.captures_iter(files[language as usize]));
    let variables =
        |words| variable.captures_iter(words).map(|found| found.get(1).unwrap().as_str()).collect();
    found.map(|found| (found.get(1).unwrap().as_str(), variables(found.get(2).unwrap().as_str()))).collect()
}

/// The names of the arguments in what follows the id of a `message!`.
fn arguments(rest: &str) -> BTreeSet<&str> {
    let mut names = BTreeSet::new();
    let mut depth = 0;
    let mut is_quoted = false;
    for (at, c) in rest.char_indices() {
        match c {
            '"' => is_quoted = !is_quoted,
            _ if is_quoted => {}
            ')' if depth == 0 => break,
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' => depth -= 1,
            ',' if depth == 0 => {
                let mut words = rest[at + 1..].trim_start().split(|c: char| !c.is_alphanumeric() && c != '_');
                names.extend(words.next().filter(|name| !name.is_empty()));
            }
            _ => {}
        }
    }
    names
}

#[test]
fn every_id_has_words_in_each_language_and_gets_its_arguments() {
    let rust = source("rs");
    let call = Regex::new(r#"^\s*"([^"]+)""#).unwrap();
    let calls = rust.split("message!(").filter_map(|rest| {
        let found = call.captures(rest)?;
        Some((found.get(1)?.as_str(), arguments(&rest[found.get(0)?.end()..])))
    });
    let calls: Vec<_> = calls.collect();
    assert!(calls.len() > 300);
    let script = source("js");
    let on_page =
        script.split("\"page-").skip(1).map(|rest| format!("page-{}", rest.split('"').next().unwrap()));
    let used: BTreeSet<_> = calls.iter().map(|(id, _)| (*id).to_owned()).chain(on_page).collect();

    for language in LANGUAGES {
        let entries = entries(language);
        let known: BTreeSet<_> = entries.keys().map(|&id| id.to_owned()).collect();
        let unmatched: Vec<_> = used.symmetric_difference(&known).collect();
        assert!(unmatched.is_empty(), "missing or unused in {language:?}: {unmatched:?}");
        for (id, given) in &calls {
            assert!(entries[id].is_subset(given), "{id} in {language:?} needs {:?}", entries[id]);
            let filled = given.iter().fold(Message::new(String::leak((*id).to_owned())), |message, name| {
                message.with(String::leak((*name).to_owned()), &2)
            });
            assert!(!Translator::new(language).say(&filled).is_empty(), "{id}");
        }
    }
}

#[test]
fn the_page_gets_its_phrases_with_the_same_variables_in_each_language() {
    let [english, chinese] = LANGUAGES.map(entries);
    for (id, variables) in english.iter().filter(|(id, _)| id.starts_with("page-")) {
        assert!(chinese[id].is_subset(variables), "{id}");
    }
    assert!(page_script().contains(r#""page-goal-is":"Goal: {goal}""#));
}

#[test]
fn messages_nest_and_leave_the_users_text_alone() {
    let amounts = [message!("aim-in-jug", amount = 4, jug = "A"), message!("aim-in-any-jug", amount = 1)];
    for (message, english, chinese) in [
        (
            message!("help", help = message!("did-you-mean", name = "`the start`")),
            "help: did you mean `the start`?",
            "提示：是不是想写 `the start`？",
        ),
        (
            Message::list(amounts, message!("separator-comma-or")),
            "4 in A, or 1 in any jug",
            "A 杯中有 4 升，或任一杯中有 1 升",
        ),
        (
            message!("picture-states-within", states = 1024, moves = 1),
            "1,024 states within 1 move",
            "1 步以内有 1,024 个状态",
        ),
        (Message::name("3 in 1"), "3 in 1", "3 in 1"),
        (Message::name("Cats or dogs"), "Cats or dogs", "Cats or dogs"),
        (Message::name("U"), "U", "U"),
    ] {
        assert_eq!(LANGUAGES.map(|language| Translator::new(language).say(&message)), [english, chinese]);
    }
}

#[test]
fn only_a_files_own_translations_apply_to_its_names() {
    let pairs = [("take the {}", "带{}过河"), ("goat", "羊")];
    let captions = Captions { aim: None, chinese: pairs.map(|(a, b)| (a.to_owned(), b.to_owned())).into() };
    let chinese = Translator::with_captions(Language::Chinese, &captions);
    assert_eq!(chinese.say(&Message::name("take the goat")), "带羊过河");
    assert_eq!(chinese.say(&Message::verbatim("goat")), "goat");
}

#[test]
fn the_page_is_never_told_of_an_option_in_place_of_its_own_field() {
    /// The page has no such field, so it never gets these.
    const OF_ADJUSTMENTS: [&str; 3] =
        ["permutation-adjust-fewer", "permutation-adjust-guards", "setup-for-permutations"];
    let option = Regex::new(r"--[a-z]|\b(START|GOAL|PUZZLE)\b").unwrap();
    let field = Regex::new("“([A-Z][^”]*)”").unwrap();
    let readers = ["fewest-text", "fewest-rules", "fewest-puzzles"].map(|name| {
        let mut text = String::new();
        read_all(&Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(name), "rs", &mut text);
        text
    });
    let is_of_reader = |id: &str| readers.iter().any(|source| source.contains(&format!("\"{id}\"")));
    let script = page_script();
    let mut fields = 0;
    for language in LANGUAGES {
        for (id, variables) in entries(language) {
            let message = variables.iter().fold(Message::new(id), |message, name| message.with(name, &2));
            let words = Translator::new(language).on_page().say(&message);
            let is_excused = OF_ADJUSTMENTS.contains(&id) || words.contains("fewest");
            assert!(!is_of_reader(id) || is_excused || !option.is_match(&words), "{id}: {words}");
            for (_, [name]) in field.captures_iter(&words).map(|found| found.extract()) {
                assert!(script.contains(&format!(":\"{name}\"")), "{id} names no field: {name}");
                fields += 1;
            }
        }
    }
    assert!(fields > 30);
}

#[test]
fn python_is_never_told_of_an_option_in_place_of_its_keyword() {
    /// Of commands that Python has no method for.
    const OF_OTHER_COMMANDS: [&str; 4] = ["build-", "playground-", "stress-", "suite-"];
    let option = Regex::new(r"--[a-z]|\b(START|GOAL|PUZZLE)\b").unwrap();
    for (id, variables) in entries(Language::English) {
        let message = variables.iter().fold(Message::new(id), |message, name| message.with(name, &2));
        let words = Translator::default().for_python().say(&message);
        let is_excused = OF_OTHER_COMMANDS.iter().any(|prefix| id.starts_with(prefix));
        assert!(is_excused || !option.is_match(&words), "{id}: {words}");
    }
}
