//! The Chinese phrases, against the sentences in the source.

use std::path::Path;

use fewest_app::language::{Language, Translator};
use regex_lite::Regex;

fn read_all(path: &Path, text: &mut String) {
    match std::fs::read_dir(path) {
        Ok(entries) => entries.for_each(|entry| read_all(&entry.unwrap().path(), text)),
        Err(_) if path.extension().is_some_and(|ending| ending == "rs") => {
            *text += &std::fs::read_to_string(path).unwrap();
        }
        Err(_) => {}
    }
}

#[test]
fn every_message_of_a_reader_or_a_judge_has_a_phrase() {
    let mut source = String::new();
    for name in ["fewest-puzzles", "fewest-judge", "fewest-app"] {
        read_all(&Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(name).join("src"), &mut source);
    }
    let opening =
        r"(?:Error::new\(|Error::at\(\s*[\w.()]+,|\.help\(|\.error\(|wrong\(|malformed\(|let cause =)";
    let message = Regex::new(&format!(r#"{opening}\s*(?:format!\(\s*)?"((?:[^"\\]|\\.)*)""#)).unwrap();
    let hole = Regex::new(r"\{\w*\}|`[^`]*`").unwrap();
    let letters =
        |text: &str| text.replace("(s)", "").chars().filter(char::is_ascii_lowercase).collect::<String>();
    let phrases = include_str!("../../src/language/zh.txt").lines().filter_map(|line| line.split_once(" ⇒ "));
    let phrases: Vec<_> = phrases.map(|(english, _)| letters(english)).collect();

    let messages: Vec<_> = message.captures_iter(&source).map(|found| found[1].to_owned()).collect();
    assert!(messages.len() > 300);
    // What a hole is filled with is not known here, so each run of words between holes is looked for.
    let is_covered = |run: &str| phrases.iter().any(|phrase| phrase.contains(&letters(run)));
    let lacking: Vec<_> = messages
        .iter()
        .filter(|text| !hole.split(text).flat_map(|run| run.split("; ")).all(is_covered))
        .collect();
    assert!(lacking.is_empty(), "{lacking:#?}");
}

#[test]
fn phrases_nest_and_leave_the_users_text_alone() {
    let chinese = Translator::new(Language::Chinese);
    for (english, expected) in [
        ("case 2: there is a solution, of 1 move", "第 2 组：其实有解，共 1 步"),
        ("help: did you mean `the start`?", "提示：是不是想写 `the start`？"),
        ("4 in A, 2 in B, or 1 in any jug", "A 中有 4 升，B 中有 2 升，或 任一杯中有 1 升"),
        ("1,024 states within 9 moves", "9 步以内有 1,024 个状态"),
    ] {
        assert_eq!(chinese.sentence(english), expected);
        assert_eq!(Translator::new(Language::English).sentence(english), english);
    }
    assert_eq!(chinese.name("Cats or dogs"), "Cats or dogs");
    assert_eq!(chinese.name("U"), "U");
}
