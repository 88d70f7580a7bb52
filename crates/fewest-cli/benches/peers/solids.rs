//! Twisty puzzles from their geometry, in several formats.

use crate::inputs::spaced;

type Vector = [i32; 3];

/// Its stickers' places in space: the one that orientation goes by, and the others clockwise.
type Piece = Vec<Vector>;

/// A rotation about an axis, of the pieces that `carries` picks by how far along the axis they lie.
#[derive(Clone)]
pub struct Turn {
    name: String,
    axis: Vector,
    carries: fn(i32) -> bool,
}

const FACES: [(&str, Vector); 6] = [
    ("U", [0, 0, 1]),
    ("D", [0, 0, -1]),
    ("F", [0, 1, 0]),
    ("B", [0, -1, 0]),
    ("R", [1, 0, 0]),
    ("L", [-1, 0, 0]),
];
const TETRAHEDRON: [Vector; 4] = [[1, 1, 1], [1, -1, -1], [-1, 1, -1], [-1, -1, 1]];

fn dot(a: Vector, b: Vector) -> i32 {
    (0..3).map(|at| a[at] * b[at]).sum()
}

fn cross(a: Vector, b: Vector) -> Vector {
    std::array::from_fn(|at| a[(at + 1) % 3] * b[(at + 2) % 3] - a[(at + 2) % 3] * b[(at + 1) % 3])
}

fn combined(times: i32, a: Vector, b: Vector) -> Vector {
    std::array::from_fn(|at| times * a[at] + b[at])
}

fn centre(piece: &[Vector]) -> Vector {
    piece.iter().fold([0; 3], |sum, &sticker| combined(1, sum, sticker))
}

impl Turn {
    /// A quarter turn about a face of a cube, or a third about a corner.
    fn rotated(&self, point: Vector) -> Vector {
        let (along, across) = (dot(self.axis, point), cross(self.axis, point));
        if dot(self.axis, self.axis) == 1 {
            return combined(along, self.axis, across);
        }
        combined(-1, point, combined(along, self.axis, across)).map(|twice| twice / 2)
    }

    /// The piece and the side that each piece's first sticker goes to.
    fn targets(&self, pieces: &[Piece]) -> Vec<(usize, usize)> {
        let target = |piece: &Piece| {
            let is_carried = (self.carries)(dot(self.axis, centre(piece)));
            let sticker = if is_carried { self.rotated(piece[0]) } else { piece[0] };
            let side_of = |other: &Piece| other.iter().position(|&place| place == sticker);
            pieces.iter().enumerate().find_map(|(slot, other)| Some((slot, side_of(other)?)))
        };
        pieces.iter().map(|piece| target(piece).expect("a turn keeps the solid")).collect()
    }

    /// On stickers, counted from 1.
    fn cycles(&self, pieces: &[Piece]) -> String {
        let first = |slot: usize| pieces[..slot].iter().map(Vec::len).sum::<usize>();
        let mut targets = Vec::new();
        for (slot, twist) in self.targets(pieces) {
            let sides = pieces[slot].len();
            targets.extend((0..sides).map(|side| first(slot) + (side + twist) % sides));
        }
        cycles(&targets)
    }
}

fn cycles(targets: &[usize]) -> String {
    let mut text = String::new();
    for first in (0..targets.len()).filter(|&first| targets[first] != first) {
        let next = |&point: &usize| Some(targets[point]).filter(|&next| next != first);
        let cycle: Vec<_> = std::iter::successors(Some(first), next).collect();
        if cycle.iter().all(|&point| point >= first) {
            text += &["(", &spaced(cycle.iter().map(|point| point + 1)).replace(' ', ","), ")"].concat();
        }
    }
    text
}

fn clockwise(mut piece: Piece) -> Piece {
    if piece.len() == 3 && dot(cross(piece[0], piece[1]), piece[2]) > 0 {
        piece.swap(1, 2);
    }
    piece
}

/// A cube's edges, for 2, or its corners, for 3.
pub fn cubies(sides: usize) -> Vec<Piece> {
    let places = (0..27).map(|number| [number % 3 - 1, number / 3 % 3 - 1, number / 9 - 1]);
    let stickers = |place: Vector| -> Piece {
        let faces = FACES.iter().filter(|(_, face)| dot(*face, place) == 1);
        faces.map(|&(_, face)| combined(2, place, face)).collect()
    };
    places.map(stickers).filter(|piece| piece.len() == sides).map(clockwise).collect()
}

/// -1, 0 or 1: the layer of a cube that a piece is in, from the bottom.
pub fn layer(piece: &[Vector]) -> i32 {
    centre(piece)[2].signum()
}

pub fn face_turns() -> Vec<Turn> {
    FACES.map(|(name, axis)| Turn { name: name.to_owned(), axis, carries: |along| along > 0 }).into()
}

/// The turns of the whole cube, under the names that twsearch knows them by.
pub fn rotations() -> Vec<Turn> {
    let whole = |turn: Turn| Turn { name: turn.name + "v", carries: |_| true, ..turn };
    face_turns().into_iter().step_by(2).map(whole).collect()
}

/// Each set has its pieces, and a label for each.
pub fn twsearch_file(sets: &[(Vec<Piece>, Vec<usize>)], turns: &[Turn]) -> String {
    let named = || ('P'..).zip(sets);
    let mut lines = vec!["Name bench".to_owned()];
    lines.extend(
        named().map(|(name, (pieces, _))| format!("Set {name} {} {}", pieces.len(), pieces[0].len())),
    );
    lines.push("Solved".to_owned());
    lines.extend(named().map(|(name, (_, labels))| format!("{name}\n{}", spaced(labels.iter().copied()))));
    for turn in turns {
        lines.push(format!("End\nMove {}", turn.name));
        for (name, (pieces, _)) in named() {
            let targets = turn.targets(pieces);
            let mut sources: Vec<_> = (1..=pieces.len()).collect();
            sources.sort_by_key(|source| targets[source - 1].0);
            lines.push(format!(
                "{name}\n{}\n{}",
                spaced(sources),
                spaced(targets.iter().map(|&(_, twist)| twist))
            ));
        }
    }
    lines.join("\n") + "\nEnd\n"
}

fn gap_file(pieces: &[Piece], turns: impl Iterator<Item = Turn>) -> String {
    format!("Gen:=[\n{}\n];\n", turns.map(|turn| turn.cycles(pieces)).collect::<Vec<_>>().join(",\n"))
}

fn own_file(colours: impl Iterator<Item = usize>, moves: impl Iterator<Item = String>) -> String {
    let moves: Vec<_> =
        moves.enumerate().map(|(number, cycles)| format!("m{number}_ = \"{cycles}\"\n")).collect();
    format!(
        "version = 1\nkind = \"permutations\"\nstart = \"{}\"\n[moves]\n{}",
        spaced(colours),
        moves.concat()
    )
}

/// With the colours of the faces. It needs `--metric htm`.
pub fn corner_stickers() -> String {
    let corners = cubies(3);
    let face = |&sticker: &Vector| FACES.iter().take_while(|(_, face)| dot(*face, sticker) < 3).count();
    own_file(corners.iter().flatten().map(face), face_turns().iter().map(|turn| turn.cycles(&corners)))
}

/// With all the top sides first.
pub fn burnt_pancake_stickers(count: usize) -> String {
    let flip = |top: usize| {
        let target = |point: usize| {
            if point % count < top { count + top - 1 - point % count - point / count * count } else { point }
        };
        cycles(&(0..2 * count).map(target).collect::<Vec<_>>())
    };
    own_file(0..2 * count, (1..=count).map(flip))
}

/// LRX, with one colour in each half of the ring.
pub fn two_colour_ring(count: usize) -> String {
    let turn = |by: usize| cycles(&(0..count).map(|point| (point + by) % count).collect::<Vec<_>>());
    own_file(
        (0..count).map(|point| 2 * point / count),
        [turn(1), turn(count - 1), cycles(&[1, 0])].into_iter(),
    )
}

/// Each corner turns its three edges.
pub fn dino_cube() -> String {
    let corners = TETRAHEDRON.into_iter().flat_map(|axis| [axis, axis.map(|part| -part)]);
    gap_file(&cubies(2), corners.map(|axis| Turn { name: String::new(), axis, carries: |along| along > 0 }))
}

/// Each tip turns, and each face.
pub fn pyraminx() -> String {
    const TIP: i32 = 9;
    const AXLE: i32 = 3;
    let piece = |place: Vector| {
        let faces = TETRAHEDRON.iter().filter(|&&opposite| dot(opposite, place) < 0);
        clockwise(faces.map(|opposite| combined(1, place, opposite.map(|part| -part))).collect())
    };
    let edges = FACES.map(|(_, face)| combined(AXLE, face, [0; 3]));
    let on_axes = [AXLE, TIP].map(|reach| TETRAHEDRON.map(|corner| combined(reach, corner, [0; 3])));
    let pieces: Vec<_> = edges.iter().chain(on_axes.as_flattened()).copied().map(piece).collect();
    let layers: [fn(i32) -> bool; 2] = [|along| along < 0, |along| along > 9 * TIP];
    let turns = TETRAHEDRON.map(|axis| layers.map(|carries| Turn { name: String::new(), axis, carries }));
    gap_file(&pieces, turns.into_iter().flatten())
}
