use crate::Desk;

const HOSTILE: &str = r#"version = 1
kind = "rules"
name = "</title><script>alert(1)</script>\" ]; \\N"
goal = "n == 2"
[variables]
n = { values = "0 to 2" }
[[moves]]
name = "<img src=x onerror=alert(1)> & \"up\""
do = "n += 1"
[draw]
rows = 1
columns = 1
cell = "n"
symbols = ["<b>", "\u001b[2J", "]]>"]
"#;

#[test]
fn every_form_is_written_for_every_look() {
    let desk = Desk::new().with("maze.txt", "s..\n.#.\n..t\n").with("own.toml", HOSTILE);
    let questions = [
        "solve tiles:2x3 412053",
        "solve jugs:3,5 --goal 4",
        "solve hanoi:3,2",
        "solve maze:maze.txt --diagonal",
        "census maze:maze.txt --max-depth 1",
        "census lrx:5",
        "solve own.toml",
    ];
    for question in questions {
        for (name, opening) in [
            ("a.svg", &b"<svg"[..]),
            ("a.png", b"\x89PNG"),
            ("a.gif", b"GIF89a"),
            ("a.html", b"<!doctype"),
            ("a.dot", b"digraph"),
        ] {
            assert_eq!(desk.run(&format!("{question} --picture {name}")).status, 0, "{question} {name}");
            assert!(std::fs::read(desk.path(name)).unwrap().starts_with(opening));
            std::fs::remove_file(desk.path(name)).unwrap();
        }
    }
}

#[test]
fn a_replay_has_a_frame_for_each_state_and_a_graph_marks_the_solution() {
    let desk = Desk::new();
    for name in ["a.gif", "a.html", "a.dot"] {
        desk.run(&format!("solve hanoi:3,3 --picture {name}"));
    }
    let gif = gif::DecodeOptions::new().read_info(std::fs::File::open(desk.path("a.gif")).unwrap()).unwrap();
    assert_eq!((gif.into_iter().count(), desk.read("a.html").matches("<template>").count()), (8, 8));
    let graph = desk.read("a.dot");
    assert_eq!((graph.matches("->").count(), graph.matches("penwidth").count()), (78, 7));
    assert!(desk.run("census pancake:9 --picture a.dot").err.contains("limit of 5000 states"));
}

#[test]
fn names_from_a_file_stay_text() {
    let desk = Desk::new().with("own.toml", HOSTILE);
    for name in ["a.svg", "a.html"] {
        assert!(!desk.run(&format!("solve own.toml --picture {name}")).out.contains('\u{1b}'));
        let text = desk.read(name);
        assert!(
            text.contains("&lt;img")
                && ["<img", "<script>alert", "<b>", "]]>", "\u{1b}"]
                    .iter()
                    .all(|markup| !text.contains(markup))
        );
    }
    desk.run("solve own.toml --picture a.dot");
    let graph = desk.read("a.dot");
    assert!(graph.contains(r#"</script>\" ]; \\N" {"#) && graph.contains(r#"&amp; \"up\""#), "{graph}");
}

#[test]
fn a_picture_never_replaces_its_maze() {
    let desk = Desk::new().with("maze.png", "s.t\n");
    assert_eq!(
        (desk.run("solve maze:maze.png --picture ./maze.png").status, desk.read("maze.png").as_str()),
        (2, "s.t\n")
    );
}
