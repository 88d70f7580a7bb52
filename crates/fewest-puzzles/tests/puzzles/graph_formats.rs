//! Each format of a graph is read by its own rules, or refused by its name.

use fewest_puzzles::text::joined;
use fewest_puzzles::{AnyPuzzle, Source};

use crate::{all_solutions, assert_refused, length, open, saved_forms};

const IGNORED: &[(&str, &str)] = &[("columns", "ignored")];
const HEADER: &[(&str, &str)] = &[("first line", "header")];
const DIRECTED: &[(&str, &str)] = &[("directed", "")];

/// Each of the `nodes` with those that it leads to, as in `a>b,c b> c>`. They must be all the nodes.
fn arcs(graph: &AnyPuzzle, nodes: &[&str]) -> String {
    assert_eq!(graph.count().unwrap().states, nodes.len().into());
    assert_eq!(graph.write_state(&graph.search().first_starts(1)[0]), nodes[0]);
    let describe = |&node: &&str| {
        let moves = graph.search().moves(&graph.read_state(Source::from(node).span()).unwrap());
        format!("{node}>{}", joined(moves.iter().map(|(_, next)| graph.write_state(next)), ","))
    };
    joined(nodes.iter().map(describe), "|")
}

#[track_caller]
fn assert_reads(text: &str, choices: &[(&str, &str)], expected: &str) {
    let nodes: Vec<_> = expected.split('|').map(|entry| entry.split('>').next().unwrap()).collect();
    for bytes in saved_forms(text) {
        assert_eq!(arcs(&open("graph:a", bytes, choices), &nodes), expected, "{text}");
    }
}

#[test]
fn what_a_file_says_of_its_direction_counts() {
    for text in [
        "# Directed graph: links.txt\n# Nodes: 3 Edges: 2\n# FromNodeId\tToNodeId\n1\t2\n2\t3\n",
        "Links\n# Directed graph\n# Nodes: 3 Edges: 2\n1\t2\n2\t3\n",
        "% asym positive\n% 2 3 3\n1 2 4 1200000000\n2 3 1 1200000001\n",
        "%%MatrixMarket matrix coordinate real general\n% a comment\n3 3 2\n1 2 1.0\n2 3 1e0\n",
        "c a comment\np sp 3 2\na 1 2 1\na 2 3 1\n",
        "{\"1\": [2], \"2\": [\"3\"]}",
        "{\"1\": {\"2\": {\"weight\": 1}}, \"2\": {\"3\": {}}, \"3\": {}}",
        r#"{"directed": true, "nodes": [{"id": 1}, {"id": 2}, {"id": 3}], "edges": [{"target": 2, "source": 1, "key": 0}, {"source": 2, "target": 3}]}"#,
        r#"{"directed": true, "nodes": [{"id": 1}, {"id": 2}, {"id": 3}], "adjacency": [[{"id": 2}], [{"id": 3}], []]}"#,
        "Source,Target,Type,Id,Label,Weight\n1,2,Directed,7,,1.0\n2,3,Directed,8,b,1.0\n",
        "u,v,key,oneway\n1,2,0,True\n2,3,0,True\n",
        "# directed\n1.000000000000000000e+00 2.000000000000000000e+00\n2.000000000000000000e+00 3\n",
        "1->2\n3 <- 2;\n",
    ] {
        assert_reads(text, &[], "1>2|2>3|3>");
    }
    for text in [
        "# Undirected graph: links.txt\n# Nodes: 3 Edges: 2\n1\t2\n2\t3\n",
        "% sym unweighted\n1 2\n2 3\n",
        "%%MatrixMarket matrix coordinate pattern symmetric\n3 3 2\n1 2\n3 2\n",
        "p edge 3 2\ne 1 2\ne 2 3\n",
        r#"{"directed": false, "nodes": [1, 2, 3], "links": [[1, 2], [2, 3]]}"#,
    ] {
        assert_reads(text, &[], "1>2|2>1,3|3>2");
        assert_refused("graph:a", text, DIRECTED, None, "not directed");
    }
    assert_reads("from;to;type\na;b;Directed\nb;c;Undirected\n", &[], "a>b|b>c|c>b");
    assert_eq!(
        open("graph:a", r#"{"a": ["b"], "b": ["a"]}"#, &[]).about().title.to_string(),
        "Graph of 2 nodes"
    );
}

#[test]
fn a_heading_picks_the_columns_and_is_no_edge() {
    for text in [
        "Target,Source\nbob,ann\ncat,bob\n",
        ",source,target\n0,ann,bob\n1,bob,cat\n",
        "\"\",\"from\",\"to\"\n\"1\",\"ann\",\"bob\"\n\"2\",\"bob\",\"cat\"\n",
        "#,source,target\n1,ann,bob\n2,bob,cat\n",
        "id\tto_node\tfrom_node\tweight\n7\tbob\tann\t1\n8\tcat\tbob\t1\n",
        "source,from,to\nwiki,ann,bob\nnews,bob,cat\n",
        "line,start_time,end_time,to_city,from_city\nA,6:00,7:00,bob,ann\nA,7:00,8:00,cat,bob\n",
        "Source Name,Source ID,Target ID,Target Name\nann,5,6,bob\nbob,6,7,cat\n",
        "1. ann -> bob\n2. bob -> cat\n",
        "ann: bob\nbob: cat\ncat: -\n",
        "sep=;\nsource;target;weight\nann;bob;1,0\nbob;cat;1,0\n",
        "Who knows whom,\nExported,2026\n,\nsource,target\nann,bob\nsource,target\nbob,cat\n,\n",
        "| from | to |\n|---|---|\n| ann | bob |\n| bob | cat |\n",
        "# target source\nbob ann\ncat bob\n",
        ",follower,followee\n0,ann,bob\n1,bob,cat\n",
        "起点，终点\nann，bob\nbob，cat\n",
        "Who knows whom\nann bob\nbob cat\n",
        ",ann,bob\n,bob,cat\n",
        "ann bob 1\nbob cat 1.0\n",
        "ann bob {'color': 'red', 'weight': 1}\nbob cat {}\n",
    ] {
        assert_reads(text, DIRECTED, "ann>bob|bob>cat|cat>");
    }
    assert_reads("3\n2\n0 1\n1 0\n", &[], "0>1|1>0|2>");
    assert_reads("id,follower,followee\n0,a,b\n1,b,c\n", HEADER, "a>b|b>a,c|c>b");
}

#[test]
fn no_line_that_could_be_an_edge_is_dropped() {
    for (text, expected) in [
        ("source,target\nAtlas: North,ann\nAtlas: South,ann\n", "Atlas: North>ann|ann>|Atlas: South>ann"),
        ("user:1,5\nuser:2,5\n", "user:1>5|5>|user:2>5"),
        ("user:1,5\nuser:1,6\nuser:2,\n", "user:1>5,6|5>|6>|user:2>"),
        ("ann,#rust\n# a comment, no more\n#rust,bob\n", "ann>#rust|#rust>bob|bob>"),
        ("source,target\n#_1,bob\n#,,\n#--- more, below ---\n%,bob\n", "#_1>bob|bob>|%>bob"),
        ("ann #rust\n#a comment\n#rust bob\n", "ann>#rust|#rust>bob|bob>"),
        ("S -> 1\n1 -> 2\n", "S>1|1>2|2>"),
        ("S 1\n1 2\n", "S>1|1>2|2>"),
        ("New York -> Rome\nRome -> San Juan\n", "New York>Rome|Rome>San Juan|San Juan>"),
        ("Rome: New York\nNew York: Rome, Oslo\n", "Rome>New York|New York>Rome,Oslo|Oslo>"),
        ("(0, 0) (0, 1) {}\n(0, 1) (1, 1) {}\n", "(0, 0)>(0, 1)|(0, 1)>(1, 1)|(1, 1)>"),
        (
            r#"{"nodes": [{"id": [0, 0]}, {"id": [0, 1]}], "edges": [{"source": [0, 0], "target": [0, 1]}]}"#,
            "(0, 0)>(0, 1)|(0, 1)>",
        ),
        ("1:2,3\n2:3,1\n", "1>2,3|2>3,1|3>"),
    ] {
        assert_reads(text, DIRECTED, expected);
    }
}

#[test]
fn what_is_in_doubt_is_asked_about() {
    for (text, place, words) in [
        ("follower,followee\nann,bob\n", (1, 1), "--first-line"),
        ("Graph 1\n1 2\n", (1, 1), "--first-line"),
        ("Friends\nann bob\n", (1, 1), "--first-line"),
        ("source target\nsource a\n", (1, 1), "--first-line"),
        ("a,b\nsource,target\nb,c\n", (1, 1), "above the heading"),
        ("source,target,km\na,b,7\n", (2, 5), "--columns ignored"),
        ("source,target,oneway\na,b,-1\n", (2, 5), "whether the edge is directed"),
        ("source,target\na,b\nb c\n", (3, 1), "one name or an edge"),
        ("source,target\na,\"b\nb,c\n", (2, 1), "not closed"),
        ("a b {'weight': 2, 'color': 'red'}\n", (1, 16), "--columns ignored"),
        ("2 3 1\n3 1\n1\n", (1, 5), "weight or a neighbour"),
        ("a b\nb c\nc-d\n", (3, 1), "one name or an edge"),
        ("a,b\n#a,c\n", (2, 1), "begin a comment"),
        ("Atlas: North,ann\nTitan: South,ann\n", (1, 1), "--columns neighbours"),
        ("[[1, 2], [0, 2], [0, 1]]", (1, 1), "--columns neighbours"),
        ("{\"a\": {\"b\": 5}}", (1, 13), "--columns ignored"),
        ("{'a': ['b']}", (1, 2), "not JSON"),
        ("p sp 3 2\na 1 2 1\n", (1, 1), "counts 2 edges, but 1"),
        ("p edge 2 1\ne 1 3\n", (2, 5), "out of range"),
    ] {
        assert_refused("graph:a", text, &[], Some(place), words);
    }
    for (text, words) in [
        ("0,ann,bob\n1,bob,cat\n", "an index"),
        ("source target\n0 5 6\n1 6 7\n", "an index"),
        ("source,target\n-,-\na,b\n", "`-` is no name"),
        ("a > b\nb > c\n", "`>` is no name"),
        ("0,0,9\n1,0,11\n2,9,5\n", "an index"),
        ("AA,JFK,LAX\nAA,LAX,SFO\n", "which columns"),
        ("a,likes,b\nb,likes,c\n", "which columns"),
        ("1\n4 2\n1 2\n3 4\n", "count the cases"),
        ("Nodes: a b c\na b\nb c\n", "begin a remark"),
        ("a: b\nb: None\nc: None\n", "stand for no node"),
        ("a:\n  - b\nb:\n  - a\n", "`-` is no name"),
        ("a -5-> b\nb -3-> c\n", "one name on each side"),
        ("New York -> San Juan (5)\nSan Juan -> Rome (3)\n", "one name or an edge"),
        ("source,target\n1,2.0\n2,\n", "without `.0`"),
        (r#"{"source": ["a", "b"], "target": ["b", "c"]}"#, "a table"),
        (r#"{"0": {"source": 1, "target": 2}}"#, "a table"),
        (r#"{"graph": {"a": ["b"]}}"#, "no neighbours"),
        ("1 Ann\n2 Bob\n#\n1 2\n", "TGF"),
        ("Smith, J;Doe, A\nDoe, A;Roe, B\n", "two kinds of separator"),
        (",a,b,c\na,0,1,0\nb,1,0,1\nc,0,1,0\n", "matrix"),
    ] {
        assert_refused("graph:a", text, IGNORED, None, words);
    }
    // The last line is a query.
    assert_refused("graph:a", "3 2\n1 2\n2 3\n1 3\n", HEADER, Some((1, 1)), "counts 2 edges, but 3");
}

#[test]
fn other_formats_are_refused_by_name_whatever_the_options() {
    for (text, name) in [
        ("Creator \"me\"\ngraph\n[\n  node [ id 1 ]\n]\n", "GML"),
        ("<?xml version='1.0'?>\n<graphml>\n</graphml>\n", "GraphML"),
        ("*Vertices 2\n1 \"a\"\n2 \"b\"\n*Edges\n1 2\n", "Pajek"),
        ("A pp B\nB pd C D\nE\n", "SIF"),
        ("flowchart LR\n  A --> B\n", "Mermaid"),
        ("% bip unweighted\n1 1\n1 2\n", "bipartite"),
        ("3 2\n2\n1 3\n2\n", "METIS"),
    ] {
        for choices in [&[], IGNORED, HEADER, &[("columns", "neighbours")]] {
            assert_refused("graph:a", text, choices, None, name);
            assert_refused("graph:a", text, choices, None, "convert it");
        }
    }
    assert_refused("graph:a.sif", "A binds B\n", IGNORED, None, "SIF");
}

#[test]
fn dot_is_read_as_graphviz_reads_it() {
    for (text, expected) in [
        (
            "digraph { subgraph s { edge [dir=both]; a -> b } c -> a; subgraph s { c -> d } }",
            "a>b|b>a|c>a,d|d>c",
        ),
        ("digraph { subgraph s { a } subgraph t { subgraph s { b } } c -> subgraph s {} }", "a>|b>|c>a"),
        (
            "strict digraph { a -> b [dir=both]; a -> b [dir=forward]; b -> c [dir=both]; b -> c }",
            "a>b|b>c|c>b",
        ),
        ("digraph { a -> b [dir=both]; a -> b [dir=forward] }", "a>b|b>a"),
    ] {
        assert_reads(text, &[], expected);
    }
    assert_eq!(
        arcs(&open("graph:a", b"graph { a [label=\"caf\xe9\"]; a -- b }", &[]), &["a", "b"]),
        "a>b|b>a"
    );
    assert_refused("graph:a", b"graph { \"caf\xe9\" -- b }", &[], Some((1, 13)), "not UTF-8");
}

/// In quadratic time, each of these would take minutes.
#[test]
fn long_chains_reopened_subgraphs_and_stars_take_linear_time() {
    const NODES: usize = 200_000;
    let chain = open("graph:a", joined(0..=NODES, " -> "), &[("goal", &NODES.to_string())]);
    assert_eq!(length(&chain), Some(NODES));

    let reopened = joined((0..NODES).map(|node| format!("subgraph s {{ {node} }}")), "\n");
    let star = open(
        "graph:a",
        format!("digraph {{ hub {reopened} hub -> subgraph s {{}} -> end }}"),
        &[("goal", "end")],
    );
    // Through the hub, all of whose other moves lead nowhere.
    let inward = joined((0..NODES).map(|node| format!("s -> {node} -> hub")), "\n") + "\nhub -- t\n";
    let through = open("graph:a", inward.replace("->", "--"), &[("goal", "t")]);
    for graph in [star, through] {
        assert_eq!(all_solutions(&graph).each().count(), NODES);
    }
}
