//! Problems that files define, and what a stress test finds.

use fewest::Options;
use fewest_judge::stress::{Finding, Hunt, Ran, Trials};
use fewest_judge::{Problem, find};
use fewest_puzzles::PuzzleFile;

use crate::judge;
use crate::students::Student;

const RUNS: u32 = 400;

/// The shrunk finding, and its cause or nothing.
pub fn caught(problem: &Problem, mut program: impl FnMut(&str) -> Ran) -> (Finding, String) {
    let mut trials = Trials::new(problem, 1, &mut program);
    let Hunt::Failed(finding, _) = trials.hunt(RUNS) else { panic!("{} passed", problem.name) };
    let finding = trials.shrink(finding);
    let cause = trials.cause(&finding).map(|cause| cause.to_string()).unwrap_or_default();
    (finding, cause)
}

#[test]
fn each_exercise_agrees_with_a_plain_program_and_catches_its_slip() {
    for (name, most_characters, expected) in [
        ("poj3278", 8, "only large inputs"),
        ("luogu1135", 5, "no move `down`"),
        ("luogu1443", 4, "rows and columns are exchanged"),
        ("poj2251", 14, "each case passes alone"),
        ("poj3126", 9, ""),
        ("hdu1495", 6, ""),
        ("hdu1429", 7, ""),
        ("cses1667", 4, ""),
        ("uva11624", 70, ""),
        ("poj3669", 12, ""),
        ("poj2386", 6, ""),
        ("acwing173", 6, ""),
        ("kama110", 9, "this contest counts the start"),
    ] {
        let problem = find(name).unwrap();
        for input in (0..28).map(|seed| problem.generate(seed, Some(2 * seed as u32)).unwrap()) {
            let Ran::Finished(output) = Student::default().run(name, &input) else {
                panic!("{name}:\n{input}")
            };
            let cases = problem.read(&input).unwrap();
            assert_eq!(
                cases.solve(&Options::default()).unwrap().check(&output),
                Ok(None),
                "{name}:\n{input}"
            );
        }
        let student = Student { slips: true, ..Student::default() };
        let (finding, cause) = caught(problem, |input| student.run(name, input));
        let characters: usize = finding.input.split_whitespace().map(str::len).sum();
        assert!(characters <= most_characters, "{name}:\n{}", finding.input);
        assert!(cause.contains(expected) && cause.is_empty() == expected.is_empty(), "{name}: {cause}");
        let file =
            std::fs::read_to_string(format!("{}/exercises/{name}.toml", env!("CARGO_MANIFEST_DIR"))).unwrap();
        assert!(file.lines().count() < 40, "{name}");
    }
}

#[test]
fn generated_cases_seek_the_corners() {
    for (name, size, wanted) in [
        ("poj3278", 60, "0"),
        ("poj3126", 20, "0"),
        ("luogu1135", 60, "-1"),
        ("poj2251", 30, "Trapped!"),
        ("poj3278", 100, "100000"),
    ] {
        let mut outputs =
            (0..28).map(|seed| judge(name, &find(name).unwrap().generate(seed, Some(size)).unwrap()));
        assert!(
            outputs.any(|output| output.lines().any(|line| line == wanted)),
            "{name} never answers {wanted}"
        );
    }
}

#[test]
fn a_failing_board_is_brought_near_the_goal_even_off_its_solution() {
    // It is wrong wherever tile 5 is in the top left corner.
    let program = |input: &str| {
        Ran::Finished(if input.starts_with('5') { "99".to_owned() } else { judge("aizu13b", input) })
    };
    let (finding, _) = caught(find("aizu13b").unwrap(), program);
    let near = fewest_puzzles::load("tiles:3x3", &fewest_puzzles::Setup::default()).unwrap();
    let graph =
        fewest_puzzles::StateGraph::of(near.search(), None, 200_000, &Options::default()).unwrap().unwrap();
    let nearest = graph.nodes.iter().find(|node| near.write_state(&node.state).starts_with('5')).unwrap();
    assert_eq!(finding.expected.trim(), nearest.depth.to_string());
}

#[test]
fn any_shortest_path_is_accepted_in_the_words_of_the_file() {
    let file = "version = 1\nkind = 'rules'\ngoal = 'at == [n, n]'\nvariables = { at = { values = '0 to n', size = 2 } }\n\
        [input]\ncases = { most = 3 }\nlines = { n = '0 to 9' }\n[output]\nsolved = \"Case {case}: {length + 1} cells\\n{path}\"\nbetween = ''\n\
        [[moves]]\nname = '{d}'\nfor = { d = { D = [1, 0], R = [0, 1], U = [-1, 0] } }\ndo = 'at += d'";
    let problem = Problem::from_file("a.toml", &PuzzleFile::new("a.toml", file.into())).unwrap();
    let input = problem.read("0\n1\n").unwrap();
    let answers = input.solve(&Options::default()).unwrap();
    assert_eq!(answers.to_text(), "Case 1: 1 cells\n\nCase 2: 3 cells\nDR\n");
    for (second, words) in [
        ("3 cells RD", ""),
        ("5 cells\nDUDR", "4 moves where 2 will do"),
        ("3 cells\nRR", "move 2, `R`, cannot be made"),
        ("2 cells\nRD", "lists 2 moves"),
        ("3 Cells\nRD", "letter case"),
    ] {
        let message = answers
            .check(&format!("Case 1: 1 cells\nCase 2: {second}\n"))
            .err()
            .map(|fault| fault.message().to_string())
            .unwrap_or_default();
        assert!(message.contains(words) && message.is_empty() == words.is_empty(), "{second}: {message}");
    }
    assert!(problem.read("-4").err().unwrap().to_string().contains("`n` is -4, and not from 0 to 9"));
}

#[test]
fn problems_are_found_by_number_or_title() {
    for (text, name) in [
        ("P1379", "luogu1379"),
        ("POJ 3278", "poj3278"),
        ("1495", "hdu1495"),
        ("马的遍历", "luogu1443"),
        ("prime path", "poj3126"),
    ] {
        assert_eq!(find(text).unwrap().name, name);
    }
    let several = find("八数码").err().unwrap().to_string();
    assert!(several.contains("luogu1379") && several.contains("poj1077"), "{several}");
}

#[test]
fn a_start_that_breaks_the_invariant_has_no_solution() {
    for (output, expected) in [("", ["-1", "2"]), ("[output]\ndistances = 'at'", ["-1 -1 -1", "0 1 2"])] {
        let file = format!(
            "version = 1\nkind = 'rules'\ngoal = 'at == 2'\ninvariant = 'at != hole'\n\
             input = {{ lines = [{{ hole = '0 to 3' }}] }}\nvariables = {{ at = {{ values = '0 to 2' }} }}\n\
             moves = [{{ name = 'on', do = 'at += 1' }}]\n{output}"
        );
        let problem = Problem::from_file("a.toml", &PuzzleFile::new("a.toml", file.into())).unwrap();
        let answer = |hole| problem.read(hole).unwrap().solve(&Options::default()).unwrap().to_text();
        assert_eq!(["0", "3"].map(|hole| answer(hole).trim().to_owned()), expected);
    }
}

#[test]
fn a_case_that_is_too_large_for_the_plain_search_gets_its_proofs() {
    // Cycles of three give only even orders, of which there are over a billion.
    let file = "version = 1\nkind = 'rules'\ngoal = 'all(row[k] == k for k in row)'\n\
        input = { lines = [{ first = '0 to 1' }] }\n\
        variables.row = { values = '0 to 12', start = ['first', '1 - first', 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12] }\n\
        [[moves]]\nname = 'cycle'\nfor = { k = '0 to 10' }\n\
        do = ['row[k] = row[k + 1]', 'row[k + 1] = row[k + 2]', 'row[k + 2] = row[k]']";
    let problem = Problem::from_file("a.toml", &PuzzleFile::new("a.toml", file.into())).unwrap();
    let mut options = Options::default();
    options.memory = Some(32 << 20);
    let answer = |first| problem.read(first).unwrap().solve(&options).unwrap().to_text();
    assert_eq!([answer("0"), answer("1")], ["0\n", "-1\n"]);
}
