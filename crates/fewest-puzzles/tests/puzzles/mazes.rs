//! Mazes in every form that people have them.

use fewest_puzzles::{PuzzleFile, Setup};
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::{assert_refused, layers, length, open};

const ENDS: [(&str, &str); 2] = [("start", "1 1"), ("goal", "1 4")];

#[track_caller]
fn assert_is_the_detour(file: &str, walls: Option<&str>) {
    let choices: Vec<_> = ENDS.into_iter().chain(walls.map(|walls| ("walls", walls))).collect();
    let maze = open("maze:a", file, &choices);
    assert_eq!((length(&maze), layers(&maze)), (Some(7), vec![1, 1, 1, 1, 2, 1, 1, 1]), "{file}");
}

#[test]
fn zeros_and_ones_are_read_however_they_are_listed() {
    for file in [
        "0010\n1010\n0000\n",
        "0 0 1 0\n1 0 1 0\n0 0 0 0\n",
        "3 4\n0010\n1010\n0000\n",
        "3,4,,\r\n0,0,1,0\r\n1,0,1,0\r\n0,0,0,0\r\n,,,\r\n",
        "\"0\";\"0\";\"1\";\"0\"\n\"1\";\"0\";\"1\";\"0\"\n\"0\";\"0\";\"0\";\"0\"\n",
        "0\t0\t1\t0\n1\t0\t1\t0\n0\t0\t0\t0\n",
        "My maze\n\n００１０\n１０１０\n００００\n",
        "[[0, 0, 1, 0], [1, 0, 1, 0], [0, 0, 0, 0]]",
        "[\n [\n  0,\n  0,\n  1,\n  0\n ],\n [1,0,1,0],\n [0,0,0,0]\n]",
        "[[0 0 1 0]\n [1 0 1 0]\n [0 0 0 0]]",
        "[0,0,1,0]\n[1,0,1,0]\n[0,0,0,0]\n",
        "[\"0010\", \"1010\", \"0000\"]",
        "maze = [['0','0','1','0'],\n['1','0','1','0'],\n['0','0','0','0']]",
        "int maze[3][4] = {{0,0,1,0},{1,0,1,0},{0,0,0,0}};",
        "[0 0 1 0; 1 0 1 0; 0 0 0 0]",
        "0010/1010/0000",
        "3 4 ..#. #.#. ....",
        "type octile\r\nheight 3\r\nwidth 4\r\nmap\r\n..@.\r\nWST.\r\n.G..\r\n",
    ] {
        assert_is_the_detour(file, None);
    }
    assert_eq!(layers(&open("maze:a", "1 0\n0 0\n", &[("start", "1 2")])), [1, 1, 1]);
    let ten = format!("10 10\n{}", "0000000000\n".repeat(10));
    assert_eq!(layers(&open("maze:a", ten, &[("start", "1 1")])).len(), 19);
}

#[test]
fn the_user_can_name_the_walls() {
    assert_is_the_detour("1 1 0 1\n0 1 0 1\n1 1 1 1\n", Some("0"));
    assert_is_the_detour("ooXo\nxoXo\noooo\n", Some("X"));
    assert_is_the_detour("..| \n- + \n    \n", Some("+-|"));
    assert_is_the_detour("口口墙口\n墙口墙口\n口口口口\n", Some("墙"));
    assert_refused("maze:a", "1 1 0 1\n0 1 0 1\n", &ENDS, Some((1, 1)), "--walls");
    assert_refused("maze:a", "sX\n.t\n", &[], Some((1, 2)), "--walls");
    assert_refused("maze:a", "0 2\n0 0\n0 0\n", &ENDS, None, "");
    assert_refused("maze:a", "s#\n1t\n", &[], Some((2, 1)), "--walls");
}

#[test]
fn spaces_may_be_open_cells() {
    for (file, steps) in [
        ("#######\n#S  # #\n# # # #\n# #  E#\n#######\n", 6),
        ("  ####### \r\n  #S  # #\r\n\r\n   # # # #\r\n  # #  E#\r\n  #######\r\n", 6),
        ("#####B#\n#A    #\n#######\n", 5),
        ("#####\n#S#\n#  G#\n#####\n", 3),
        ("# # # # #\n# s #   #\n#       #\n# # # t #\n", 4),
        ("S # \n  #E\n    \n", 6),
        ("s t\n", 1),
        ("#S#\n   \n#E#\n", 2),
        ("S#E\n   \n###\n", 4),
        ("  #E\n #S \n##  \n", 2),
        (" S \n # \nE  \n", 3),
        ("##S#\n##  \nE   \n", 4),
    ] {
        assert_eq!(length(&open("maze:a", file, &[])), Some(steps), "{file}");
    }
    assert_refused("maze:a", "S #\n  #E\n", &[], Some((1, 4)), "shorter");
    assert_refused("maze:a", "S   E\n", &[], Some((1, 1)), "not clear");
    assert_refused("maze:a", "S,1,1\n,,\nE,1,1\n", &[], Some((2, 1)), "empty");
    assert_refused("maze:a", "0.0 0.0\n1.0 0.0\n", &ENDS, Some((1, 1)), "decimal");
    assert_refused("maze:a", "s,,#\n#,,t\n", &[], Some((1, 3)), "empty");
}

#[test]
fn a_full_width_maze_of_spaces_reads_as_its_dots_do_or_is_refused() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let mut refused = 0;
    for _ in 0..3000 {
        let cols = random.random_range(3..7);
        let count = cols * random.random_range(3..7);
        let mut cells: Vec<_> =
            (2..count).map(|_| if random.random_bool(0.35) { '#' } else { ' ' }).collect();
        cells.extend(['S', 'E']);
        cells.shuffle(&mut random);
        let spaced: String = cells.chunks(cols).flat_map(|row| row.iter().chain(&['\n'])).collect();
        let file = PuzzleFile::new("a", spaced.clone().into_bytes());
        let Ok(maze) = fewest_puzzles::load("maze:a", &Setup { file: Some(&file), ..Setup::default() })
        else {
            refused += 1;
            continue;
        };
        assert_eq!(length(&maze), length(&open("maze:a", spaced.replace(' ', "."), &[])), "{spaced:?}");
    }
    assert!(refused < 60, "{refused}");
}

#[test]
fn a_first_row_whose_marks_spell_a_word_is_no_title() {
    assert_eq!(length(&open("maze:a", "SE#\n   \n # \n", &[])), Some(1));
    assert_eq!(length(&open("maze:a", "SE#\n   \nS E\n", &[])), Some(1));
    for title in ["Test", "Stage 1", "Set"] {
        assert_eq!(length(&open("maze:a", format!("{title}\ns....\n....t\n"), &[])), Some(5), "{title}");
    }
}

#[test]
fn one_maze_has_one_pair_of_marks() {
    for file in [
        "S.#\n..#\n#.G\n",
        "s.#\n..#\n#.e\n",
        "A.#\n..#\n#.B\n",
        "S01\n001\n10E\n",
        "Ｓ．＃\n．．＃\n＃．Ｔ\n",
    ] {
        assert_eq!(length(&open("maze:a", file, &[])), Some(4), "{file}");
    }
    assert_refused("maze:a", "S.A.E\n", &[], Some((1, 3)), "not a cell");
    assert_refused("maze:a", "S.G.T\n", &[], Some((1, 3)), "not a cell");
}

#[test]
fn floors_are_not_read_as_one_grid() {
    assert_refused("maze:a", "s..\n##.\n\n###\n##.\n\n###\nt..\n", &[], Some((4, 1)), "floors");
    assert_refused("maze:a", "2 2 3\ns..\n##.\n\n###\nt..\n", &[], Some((1, 1)), "floors");
    assert_refused("maze:a", "[[[0,0],[0,0]],[[0,0],[0,0]]]", &ENDS, Some((1, 3)), "floors");
    for untidy in ["s..\n\n##.\n\nt..\n", "s..\n##.\n\n\nt..\n"] {
        assert_eq!(length(&open("maze:a", untidy, &[])), Some(6));
    }
}

#[test]
fn only_a_moving_ai_map_allows_no_cutting_of_corners() {
    let choices = [("start", "1 1"), ("goal", "2 2"), ("diagonal", "")];
    let map = |rows: &str| format!("type octile\nheight 2\nwidth 2\nmap\n{rows}");
    for (file, expected) in [
        (map("..\n..\n"), Some(1)),
        (map(".@\n..\n"), Some(2)),
        (map(".@\n@.\n"), None),
        (".#\n#.\n".to_owned(), Some(1)),
    ] {
        assert_eq!(length(&open("maze:a", &file, &choices)), expected, "{file}");
    }
}
