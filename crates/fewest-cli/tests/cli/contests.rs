use crate::Desk;

#[test]
fn judge_reads_a_file_or_standard_input() {
    let utf16: Vec<_> = "\u{feff}10 7 3 5\r\n".encode_utf16().flat_map(u16::to_be_bytes).collect();
    let desk = Desk::new().with("in", utf16);
    assert_eq!(desk.run("judge three-jugs in").out, "yes\n8\n");
    let piped = desk
        .command("judge three-jugs")
        .stdin(std::fs::File::open(desk.path("in")).unwrap())
        .output()
        .unwrap();
    assert_eq!(piped.stdout, b"yes\n8\n");
}

#[test]
fn check_has_testlibs_statuses() {
    let desk =
        Desk::new().with("in", "1 3\ns.t\n").with("right", "2").with("wrong", "3\n").with("junk", "two\n");
    for (arguments, status, opening) in [
        ("in right", 0, "ok"),
        ("in right right", 0, "ok"),
        ("in wrong right", 1, "wrong answer off by one"),
        ("in junk", 2, "wrong output format"),
        ("in right wrong", 3, "FAIL the jury's answer"),
        ("junk right", 3, "FAIL"),
        ("in", 3, "error"),
    ] {
        let ran = desk.run(&format!("check maze {arguments}"));
        assert!(ran.status == status && ran.err.starts_with(opening), "{arguments}: {}", ran.err);
    }
}

#[test]
fn a_suite_passes_its_checker_and_overwrites_nothing() {
    let desk = Desk::new();
    assert_eq!(desk.run("gen milkweed --suite tests --count 5 --seed 4").status, 0);
    assert!(desk.read("tests/05.in").starts_with("100 100"));
    (1..=5).for_each(|number| {
        assert_eq!(desk.run(&format!("check milkweed tests/0{number}.in tests/0{number}.out")).status, 0);
    });
    let before = desk.read("tests/01.in");
    assert_eq!((desk.run("gen maze --suite tests").status, desk.read("tests/01.in")), (2, before));
}

#[test]
fn check_writes_testlibs_report() {
    let desk = Desk::new().with("in", "1 3\ns.t\n").with("right", "2").with("junk", "<二>\n");
    assert_eq!(desk.run("check maze --testset tests --group 1 in right right report").status, 0);
    assert_eq!(desk.read("report"), "accepted");
    assert_eq!(desk.run("check maze in junk right report -APPES").status, 2);
    let report = desk.read("report");
    assert!(report.contains(r#"<result outcome = "presentation-error">"#), "{report}");
    assert!(report.contains("&lt;&#20108;&gt;"), "{report}");
    assert_eq!(desk.run("check maze in right right no/report").status, 3);
}
