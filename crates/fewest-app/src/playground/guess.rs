//! Guesses the kind of a file from its ending, its keywords, or the characters that it is drawn with. A file with a
//! mistake in it must still get its own kind, since only that reader can say what is wrong.

use foldhash::{HashMap, HashSet};

/// Endings that only one kind has.
const ENDINGS: [(&str, &str); 12] = [
    ("xsb", "sokoban"),
    ("sok", "sokoban"),
    ("slc", "sokoban"),
    ("dot", "graph"),
    ("gv", "graph"),
    ("mtx", "graph"),
    ("gr", "graph"),
    ("edges", "graph"),
    ("toml", "toml"),
    ("tws", "tws"),
    ("def", "def"),
    ("gap", "gap"),
];
/// Text that only one kind has, in lower case and without spaces.
const KEYWORDS: [(&str, &str); 8] = [
    ("version=1\n", "toml"),
    ("[[moves]]", "toml"),
    ("\"orbits\":", "json"),
    ("\"defaultpattern\":", "json"),
    ("<sokobanlevels", "sokoban"),
    ("\nsolved\n", "tws"),
    (":=(", "gap"),
    ("typeoctile", "maze"),
];
/// So many of a file's first characters tell its kind.
const TELLING: usize = 100_000;

const MAZE: &str = ".#*█01stegSTEG";
const STONES: &str = ".SUA";
const SOKOBAN: &str = "#@+$*.-_|";
/// Besides capitals.
const BLOCKS: &str = ".#";
const RUSH_HOUR: &str = ".#ox";
/// A drawing has at least this share of its kind's characters.
const LEAST_SHARE: f32 = 0.8;
/// That of the usual board of Rush Hour.
const SIDE: usize = 6;

/// The likeliest first; there is at least one.
pub fn likely_kinds(name: &str, file: &str) -> Vec<&'static str> {
    let ending = name.rsplit_once('.').map_or("", |(_, ending)| ending).to_ascii_lowercase();
    let text = &file[..file.floor_char_boundary(TELLING)];
    let squeezed = text.to_lowercase().replace([' ', '\t', '\r'], "");
    let by_ending = ENDINGS.iter().find(|(known, _)| *known == ending);
    if let Some(&(_, kind)) = by_ending.or_else(|| KEYWORDS.iter().find(|(word, _)| squeezed.contains(word)))
    {
        return vec![kind];
    }
    let drawing = Drawing::of(text);
    let fits = [
        ("sokoban", drawing.is_sokoban()),
        ("stones", drawing.is_stones()),
        ("rush-hour", drawing.is_rush_hour() || text.split_whitespace().any(is_whole_board)),
        ("blocks", drawing.is_blocks() || is_two_boards(text)),
        ("maze", drawing.is_maze() || ending == "map"),
    ];
    let kinds: Vec<_> = fits.into_iter().filter(|&(_, fits)| fits).map(|(kind, _)| kind).collect();
    match kinds[..] {
        [] if is_picture(text) => vec!["maze"],
        [] => vec!["graph"],
        _ => kinds,
    }
}

/// Whether it is a start and a goal, with an empty line between, whose pieces may be any characters.
fn is_two_boards(text: &str) -> bool {
    let lines: Vec<_> = text.trim().lines().map(str::trim).collect();
    let is_row = |row: &&str| {
        row.len() == lines[0].len() && row.chars().all(|c| c.is_ascii_alphanumeric() || BLOCKS.contains(c))
    };
    let boards: Vec<_> = lines.split(|line| line.is_empty()).filter(|board| !board.is_empty()).collect();
    text.contains('.')
        && matches!(boards[..], [start, goal] if start.len() == goal.len() && start.iter().chain(goal).all(is_row))
}

/// Whether it is drawn with a few characters of the user's own, under an unbroken first row.
fn is_picture(text: &str) -> bool {
    const MOST_CHARACTERS: usize = 6;
    const SHORTEST_SIDE: usize = 3;
    let rows: Vec<_> = text.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
    let characters: HashSet<_> =
        rows.iter().flat_map(|row| row.chars()).filter(|c| !c.is_whitespace()).collect();
    let is_unbroken =
        |row: &str| row.chars().count() >= SHORTEST_SIDE && !row.contains([' ', '\t', ',', ';', ':', '>']);
    // Without walls that go down too, dashes are edges.
    let has_edges = characters.contains(&'-') && !characters.contains(&'|');
    !has_edges && rows.len() >= SHORTEST_SIDE && is_unbroken(rows[0]) && characters.len() <= MOST_CHARACTERS
}

/// Rush Hour's databases have a board on each line.
fn is_whole_board(word: &str) -> bool {
    word.len() == SIDE * SIDE && word.chars().all(|c| c.is_ascii_uppercase() || RUSH_HOUR.contains(c))
}

/// The lines of a file that could be rows of cells.
struct Drawing {
    rows: Vec<Vec<char>>,
    /// How many cells have each character.
    counts: HashMap<char, usize>,
}

impl Drawing {
    fn of(text: &str) -> Self {
        // A list in a program may be assigned to a name, and have all its rows on one line.
        let lines =
            text.split(['\n', '\r', ']']).map(|line| line.split_once('=').map_or(line, |(_, value)| value));
        let is_cell = |c: &char| !c.is_whitespace() && !",;[]{}\"'\u{feff}".contains(*c);
        let rows =
            lines.filter(|line| !is_prose(line)).map(|line| line.chars().filter(is_cell).collect::<Vec<_>>());
        let mut rows: Vec<_> = rows.filter(|row| !row.is_empty()).collect();
        // A first line of digits may state the size.
        let is_size =
            |row: &Vec<char>| row.iter().all(char::is_ascii_digit) && row.iter().any(|&digit| digit > '1');
        if rows.first().is_some_and(is_size) {
            rows.remove(0);
        }
        let mut counts = HashMap::default();
        for &cell in rows.iter().flatten() {
            *counts.entry(cell).or_default() += 1;
        }
        Self { rows, counts }
    }

    fn count(&self, is_counted: impl Fn(char) -> bool) -> usize {
        self.counts.iter().filter(|&(&cell, _)| is_counted(cell)).map(|(_, count)| count).sum()
    }

    fn has_any(&self, characters: &str) -> bool {
        self.count(|cell| characters.contains(cell)) > 0
    }

    fn is_mostly(&self, is_own: impl Fn(char) -> bool) -> bool {
        self.count(is_own) as f32 >= LEAST_SHARE * self.count(|_| true) as f32
    }

    /// Digits count the cells of a run. A collection may have more notes than cells, so one sure row is enough.
    fn is_sokoban(&self) -> bool {
        let is_own = |cell: char| SOKOBAN.contains(cell) || cell.is_ascii_digit();
        let is_sure =
            |row: &Vec<char>| row.contains(&'#') && row.contains(&'$') && row.iter().copied().all(is_own);
        let has_pieces = self.has_any("$") || (self.has_any("*") && self.has_any("@+"));
        self.rows.iter().any(is_sure) || (has_pieces && self.has_any("#") && self.is_mostly(is_own))
    }

    /// A block would have its letter twice: at the start, and in the goal.
    fn is_stones(&self) -> bool {
        let has_single_ends =
            ['U', 'A'].iter().all(|end| self.counts.get(end).is_none_or(|&count| count == 1));
        has_single_ends
            && self.has_any("UA")
            && self.has_any(".")
            && self.is_mostly(|cell| STONES.contains(cell))
    }

    fn is_rush_hour(&self) -> bool {
        let has_red_car = |row: &Vec<char>| row.windows(2).any(|pair| pair == ['A'; 2] || pair == ['X'; 2]);
        self.rows.len() == SIDE
            && self.rows.iter().any(has_red_car)
            && self.has_several_pieces()
            && self.is_mostly(|cell| cell.is_ascii_uppercase() || RUSH_HOUR.contains(cell))
    }

    /// One letter that no maze has may be a slip, or its walls.
    fn has_several_pieces(&self) -> bool {
        self.counts.keys().filter(|&&cell| cell.is_ascii_uppercase() && !MAZE.contains(cell)).count() > 1
    }

    fn is_blocks(&self) -> bool {
        let has_pieces = self.has_several_pieces() || (self.has_any("A") && !self.has_any("sS"));
        has_pieces
            && self.has_any(".")
            && self.is_mostly(|cell| cell.is_ascii_uppercase() || BLOCKS.contains(cell))
    }

    /// Its walls may be any one character. Pairs of numbers are edges, even if most are 0 and 1.
    fn is_maze(&self) -> bool {
        let strays = self.counts.iter().filter(|&(&cell, _)| !MAZE.contains(cell));
        let wall = strays.max_by_key(|&(&cell, &count)| (count, cell)).map(|(&cell, _)| cell);
        let is_drawn =
            self.has_any(".#*█") && self.is_mostly(|cell| MAZE.contains(cell) || Some(cell) == wall);
        let is_binary = self.rows.iter().any(|row| row.len() > 2) && self.has_any("01") && wall.is_none();
        is_drawn || is_binary
    }
}

/// Whether a line has a word, as a title, a comment or an edge between names does.
fn is_prose(line: &str) -> bool {
    /// Fewer small letters in a row may be marks, as in `st`.
    const SHORTEST_WORD: usize = 3;
    let is_word = |run: &str| run.chars().count() >= SHORTEST_WORD && run.contains(|c| !"oxst".contains(c));
    let has_small_word = line.split(|c: char| !c.is_alphabetic() || c.is_uppercase()).any(is_word);
    let is_capital_word = |word: &str| word.len() > 1 && word.chars().all(|c| c.is_ascii_uppercase());
    let has_capital_words =
        line.split_whitespace().count() > 1 && line.split_whitespace().any(is_capital_word);
    has_small_word || has_capital_words
}
