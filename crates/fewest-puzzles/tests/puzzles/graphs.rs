//! Edge lists, adjacency lists and DOT.

use proptest::prelude::*;

use crate::plain::search;
use crate::{assert_refused, layers, length, open, seeded, solve};

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn every_form_agrees_with_a_plain_search(edges in prop::collection::vec((0..12_u8, 0..12_u8), 1..25), is_directed: bool) {
        let (start, goal) = (edges[0].0, edges[edges.len() - 1].1);
        let next = |&node: &u8| {
            let back = edges.iter().filter(|_| !is_directed).map(|&(from, to)| (to, from));
            edges.iter().copied().chain(back).filter(|&(from, _)| from == node).map(|(_, to)| to).collect()
        };
        let expected = search(start, next, |&node| node == goal);
        let lines = |form: &str| -> String {
            edges.iter().map(|(from, to)| form.replace('A', &from.to_string()).replace('B', &to.to_string())).collect()
        };
        let (kind, arrow) = if is_directed { ("digraph", "->") } else { ("graph", "--") };
        for (text, name) in [
            (lines("A B\n"), "N"),
            (lines("\"n, A\";\"n, B\"\r\n"), "n, N"),
            (lines("node A\tnode B # an edge\n"), "node N"),
            (lines("'nA': ['nB'],\n"), "nN"),
            (format!("/* c */ strict {kind} G {{ rankdir=LR; {} }}", lines(&format!("A:p {arrow} {{ \"B\" }} [color=red]\n"))), "N"),
        ] {
            let [start, goal] = [start, goal].map(|node| name.replace('N', &node.to_string()));
            let choices = [("start", &*start), ("goal", &*goal), ("first line", "data"), (if is_directed { "directed" } else { "" }, "")];
            let graph = open("graph:a", &text, &choices);
            prop_assert_eq!((layers(&graph), length(&graph)), expected.clone(), "{}", text);
        }
    }
}

#[test]
fn what_is_in_doubt_is_refused_until_an_option_settles_it() {
    for (text, place, words, option, expected) in [
        ("3 2\n1 2\n1 3\n", (1, 1), "first line", ("first line", "header"), &[1, 1, 1][..]),
        ("3 2\n1 2\n1 3\n", (1, 1), "first line", ("first line", "data"), &[1, 2]),
        ("City A,City B\n2,b\n", (1, 1), "a heading", ("first line", "header"), &[1, 1]),
        ("4\n1 3\n", (1, 1), "first line", ("first line", "header"), &[1]),
        ("1 2 3\n2 4 1\n9 8 7\n", (1, 5), "weight", ("columns", "ignored"), &[1, 2]),
        ("1 2 3\n2 4 1\n9 8 7\n", (1, 5), "weight", ("columns", "neighbours"), &[1, 2, 1]),
        ("graph { 1 -- 2 [weight=5] }", (1, 17), "weight", ("columns", "ignored"), &[1, 1]),
    ] {
        assert_refused("graph:a", text, &[], Some(place), words);
        assert_eq!(layers(&open("graph:a", text, &[option, ("start", "2")])), expected, "{text}");
    }
    assert_refused("graph:a", "0 0 1\n0 0 1\n1 1 0\n", &[("columns", "neighbours")], Some((1, 1)), "matrix");
    assert_refused("graph:a", "A-B\nB-C\n", &[], Some((1, 1)), "one name or an edge");
    assert_eq!(layers(&open("graph:a", "a -> b -> c\nd <- c -- e\nf -> a\n", &[])), [1, 1, 1, 2]);
    assert_refused("graph:a", "digraph { a -- b }", &[], Some((1, 13)), "`->`");
    assert_refused("graph:a", "ann bob\n", &[("start", "anne")], Some((1, 1)), "did you mean `ann`");
    assert_refused("graph:a", format!("graph {}", "{".repeat(100_000)), &[], None, "limit");
}

#[test]
fn headings_and_titles_are_no_edges_and_neighbours_keep_their_order() {
    for heading in ["Source,Target\n", "My first graph\n", "% a comment\n", ""] {
        let graph = open("graph:a", format!("{heading}1,9\n1,5\n5,7\n9,7\n"), &[("goal", "7")]);
        assert_eq!(solve(&graph).unwrap(), ["9", "7"], "{heading}");
    }
}
