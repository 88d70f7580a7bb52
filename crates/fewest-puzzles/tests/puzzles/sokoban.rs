//! The built-in Sokoban: its search, its files and its notation.

use std::collections::BTreeSet;

use fewest::{Engine, Options};
use fewest_puzzles::{Pack, PuzzleFile, Setup, Source};

use crate::plain::{Board, Place, STEPS, search, shove, sokoban_by_steps};
use crate::{all_solutions, assert_refused, layers, length, open, read_moves, read_state, saved_forms};

fn sokoban_by_pushes(board: &Board) -> (Vec<u64>, Option<usize>) {
    // The places that the player can walk to, and the states after each push from there.
    let explore = |(player, boxes): &(Place, Vec<Place>)| {
        let (mut area, mut unexpanded, mut pushed) = (BTreeSet::from([*player]), vec![*player], Vec::new());
        while let Some(at) = unexpanded.pop() {
            for next in STEPS.iter().filter_map(|&step| shove(board, &(at, boxes.clone()), step)) {
                if next.1 != *boxes {
                    pushed.push(next);
                } else if area.insert(next.0) {
                    unexpanded.push(next.0);
                }
            }
        }
        ((*area.first().unwrap(), boxes.clone()), pushed)
    };
    let targets = board.all(".*+");
    let start = explore(&(board.all("@+")[0], board.all("$*"))).0;
    search(
        start,
        |state| explore(state).1.iter().map(|next| explore(next).0).collect(),
        |(_, boxes)| *boxes == targets,
    )
}

/// A long dead-end corridor makes the board wide, so that each way to hold its cells is used.
fn level(seed: u64) -> Board {
    let marks = ["@$$..#", "@$.**##", "+$*###", "@$."][seed as usize % 4];
    let mut board = Board::shuffled(&format!("{marks:20}"), 5, seed);
    let corridor = [0, 0, 0, 0, 0, 40, 80][seed as usize % 7];
    if corridor > 0 {
        board = Board::shuffled(&format!("{:20}", "@$."), 5, seed);
    }
    for (row, line) in board.0.iter_mut().enumerate() {
        line.resize(line.len() + corridor, if row == 0 { b' ' } else { b'#' });
    }
    board.walled()
}

#[test]
fn both_metrics_agree_with_plain_searches_and_spell_what_they_read() {
    let (mut engines, mut unsolvable) = (Vec::new(), 0);
    for board in (0..400).map(level) {
        for (metric, expected) in [("push", sokoban_by_pushes(&board)), ("step", sokoban_by_steps(&board))] {
            let puzzle = open("sokoban:a", board.text(), &[("metric", metric)]);
            let puzzle = &puzzle;
            assert_eq!((layers(puzzle), length(puzzle)), expected, "{metric}:\n{}", board.text());
            let Some(route) = puzzle.search().solve(None, &Options::default()).solved() else {
                unsolvable += 1;
                continue;
            };
            engines.push(route.engine);
            assert_eq!(
                read_moves(puzzle, &puzzle.spell(&route.start, &route.moves).unwrap().concat()).unwrap(),
                route.moves
            );
            let first = all_solutions(puzzle).each().next().unwrap();
            assert_eq!(first.moves, route.moves);
            for state in puzzle.search().states_along(&route).take(3).map(|state| puzzle.write_state(&state))
            {
                assert_eq!(puzzle.write_state(&read_state(puzzle, &state).unwrap()), state);
            }
        }
    }
    assert!(engines.contains(&Engine::AStar) && engines.len() > 100 && unsolvable > 100);
}

#[test]
fn a_level_is_read_in_every_published_form() {
    for text in [
        "######\n#@ $.#\n######\n",
        "Title line\r\n\r\n######\r\n#@-$.#\r\n######\r\nAuthor: A. N. Other\r\n",
        "::::::::\n:: a header #@$.# ::\n\n##########\n# banner #\n##########\n\n6#\n#p_b.# ; a note\n6#\nSolution\nrR\n",
        "6#|#@-$.#|2(3#)|\n",
        "Comment:\n###\n#@#\n###\nComment-End:\n\n  ######\n  #@ $.#\n  ######\n\n-----\n",
    ] {
        assert_eq!(length(&open("sokoban:a", text, &[("metric", "step")])), Some(2), "{text}");
    }
}

#[test]
fn a_faulty_level_is_refused_at_its_place() {
    for (text, place, words) in [
        ("######\n#@ $.#\n# x  #\n######\n", (3, 3), "`x` is no square"),
        ("#####\n#@$o#\n#####\n", (2, 4), "`o` is no square"),
        ("#####\n#@$o#\n#####\n\n#####\n#@$.#\n#####\n", (5, 1), "--level"),
        ("#####\n#@$.X\n#####\n", (2, 5), "`X` is no square"),
        ("#####\n#@$.# easy\n#####\n", (2, 7), "`e` is no square"),
        ("#####\n#@$.#\n#####\n\nXXXXX\nX@$.X\nXXXXX\n", (6, 1), "2 levels"),
        ("XXXXX\nXPOGX\nXXXXX\n", (1, 1), "`X` is no square"),
        ("<Level>\n<L>#####</L>\n<L>#@$o#</L><L>#####</L></Level>", (3, 7), "`o` is no square"),
        ("<Level>\n<L>#####</L>", (1, 1), "not XML"),
        ("######\n#@ $.\n######\n", (2, 5), "walk out"),
        ("######\n#@$$.#\n######\n", (1, 1), "2 boxes but 1 target"),
        ("######\n#@@$.#\n######\n", (2, 3), "second player"),
        ("6#|#@-$.#|6#\n6#|#@$-.#|6#\n", (2, 1), "--level"),
        ("99999#|#@$.#|5#", (1, 1), "out of range"),
        ("99(99(99#))|#@$.#|5#", (1, 11), "limit"),
    ] {
        assert_refused("sokoban:a", text, &[], Some(place), words);
    }
}

#[test]
fn titles_and_pars_go_to_their_levels() {
    let labels = |text: &str| {
        let file = PuzzleFile::new("a", text.replace('L', "#####\n#@$.#\n#####").into());
        let pack = Pack::own("sokoban:a", Setup { file: Some(&file), ..Setup::default() }).unwrap().unwrap();
        [0, 1].map(|index| (pack.label(index).title.unwrap_or_default(), pack.label(index).par))
    };
    let expected = [("One".to_owned(), Some(4)), ("Two".to_owned(), Some(5))];
    for text in [
        "; A pack\n\n; One, par 4\n\nL\n\n; Two, par 5\n\nL\n",
        "par 4\nOne\nL\n\nPAR: 5\n\nTwo\nL\n",
        "One\nL ; par 4\n\nTwo\n#####\n#@$.# ; par 5\n#####\n",
        "L\nTitle: One\nPar: 4\n\nL\nTitle: Two\nPar: 5\n",
        "One\nL\n\npar 4\n\nTwo\nL\n\npar 5\n",
    ] {
        assert_eq!(labels(text), expected, "{text}");
    }
    let starts = Source::from("# par 1\n2 1 3\n3 1 2 # par 2\n1 2 3\n");
    let pack = Pack::new(&starts, "pancake:3", Setup::default()).unwrap();
    assert_eq!([0, 1, 2].map(|index| pack.label(index).par), [Some(1), Some(2), None]);
    assert_eq!(pack.require_pars().unwrap_err().place().unwrap().line, 4);
}

#[test]
fn a_collection_has_all_its_levels_however_they_are_parted() {
    let xml = "<?xml version=\"1.0\" encoding=\"ISO-8859-1\"?>\n<SokobanLevels>\n<Title>Two</Title>\n<LevelCollection>\n\
        <Level Id=\"Salt &amp; pepper\" Width=\"5\">\n  <L>#####</L>\n  <L>#@$.#</L>\n  <L>#####</L>\n</Level>\n\
        <!-- <Level/> --><Level><L> ######</L><L>##@$ .#</L><L/><L>#######</L></Level>\n</LevelCollection></SokobanLevels>\n";
    let ruled = "Salt & pepper\n#####\n#@$.#\n#####\n-----\n######\n#@$ .#\n######\n=====\n";
    // A row of floor may lie between a level and its ornament.
    let adorned = "Salt & pepper\n#####\n#@$.#\n#####\n-----\n*-*-*\n\n___\n######\n#@$ .#\n######\n";
    for bytes in [xml, ruled, adorned].into_iter().flat_map(saved_forms) {
        let file = PuzzleFile::new("a", bytes);
        let pack = Pack::own("sokoban:a", Setup { file: Some(&file), ..Setup::default() }).unwrap().unwrap();
        let lengths: Vec<_> = pack.batches().map(|batch| length(&batch.unwrap().puzzle)).collect();
        assert_eq!(lengths, [Some(1), Some(2)]);
        assert_eq!([0, 1].map(|index| pack.label(index).title), [Some("Salt & pepper".to_owned()), None]);
    }
}
