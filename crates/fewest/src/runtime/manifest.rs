//! The text file that says what a work folder holds. docs/large-censuses.md describes it.

use std::fmt;

use xxhash_rust::xxh3::xxh3_64;

const HEADING: &str = "fewest work folder, version ";
/// Version 2 added the kinds of checkpoint for the hash table, the dense rank and the grid, and
/// regrouped puzzles.
pub(crate) const VERSION: u32 = 2;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Manifest {
    pub version: u32,
    pub puzzle: u128,
    /// If the states are those of the regrouped puzzle, its digest.
    pub regrouped: Option<u64>,
    pub format: Format,
    /// How many processes wrote it.
    pub parts: usize,
    pub is_complete: bool,
    pub layers: Vec<u64>,
    pub files: Vec<FileRecord>,
}

/// How the states are stored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Format {
    #[default]
    Sorted,
    /// With the digest of its layout.
    Sweep(u64),
    Hashed,
    Ranked,
    Grid,
}

impl Format {
    fn parse(text: &str) -> Option<Self> {
        match text.strip_prefix("sweep ") {
            Some(digest) => u64::from_str_radix(digest, 16).ok().map(Self::Sweep),
            None => [Self::Sorted, Self::Hashed, Self::Ranked, Self::Grid]
                .into_iter()
                .find(|format| format.to_string() == text),
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Sorted => "sorted",
            Self::Sweep(layout) => return write!(f, "sweep {layout:016x}"),
            Self::Hashed => "hashed",
            Self::Ranked => "ranked",
            Self::Grid => "grid",
        })
    }
}

/// What one process has made durable.
pub(crate) struct Checkpoint {
    pub format: Format,
    pub files: Vec<FileRecord>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct FileRecord {
    pub role: FileRole,
    pub part: usize,
    pub name: String,
    pub bytes: u64,
    pub checksum: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FileRole {
    /// The last layer's states.
    Frontier,
    /// Earlier states.
    Earlier,
    /// The sweep's chunks, up to the last layer.
    Bits,
    /// What is in each of those chunks.
    Index,
    /// The same two for the layer before.
    EarlierBits,
    EarlierIndex,
}

const ROLES: [(FileRole, &str); 6] = [
    (FileRole::Frontier, "frontier"),
    (FileRole::Earlier, "earlier"),
    (FileRole::Bits, "bits"),
    (FileRole::Index, "index"),
    (FileRole::EarlierBits, "earlier-bits"),
    (FileRole::EarlierIndex, "earlier-index"),
];

impl FileRecord {
    pub fn as_role(&self, role: FileRole) -> Self {
        Self { role, ..self.clone() }
    }

    pub fn parse(line: &str) -> Option<Self> {
        let ["file", role, part, name, bytes, checksum] = line.split(' ').collect::<Vec<_>>()[..] else {
            return None;
        };
        Some(Self {
            role: ROLES.iter().find(|(_, word)| *word == role)?.0,
            part: part.parse().ok()?,
            name: name.to_owned(),
            bytes: bytes.parse().ok()?,
            checksum: u64::from_str_radix(checksum, 16).ok()?,
        })
    }
}

impl fmt::Display for FileRecord {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(
            f,
            "file {} {} {} {} {:016x}",
            ROLES[self.role as usize].1, self.part, self.name, self.bytes, self.checksum
        )
    }
}

impl Manifest {
    pub fn files(&self, role: FileRole) -> impl Iterator<Item = &FileRecord> {
        self.files.iter().filter(move |file| file.role == role)
    }

    pub fn to_text(&self) -> String {
        let layers: Vec<_> = self.layers.iter().map(u64::to_string).collect();
        let mut text = format!(
            "{HEADING}{}\npuzzle {:032x}\nengine {}\nparts {}\ncomplete {}\nlayers {}\n",
            self.version,
            self.puzzle,
            self.format,
            self.parts,
            self.is_complete,
            layers.join(" ")
        );
        text.extend(self.regrouped.map(|digest| format!("regrouped {digest:016x}\n")));
        text.extend(self.files.iter().map(FileRecord::to_string));
        format!("{text}checksum {:016x}\n", xxh3_64(text.as_bytes()))
    }

    /// An error completes the sentence "the manifest …".
    pub fn parse(bytes: &[u8]) -> Result<Self, String> {
        let text = String::from_utf8_lossy(bytes);
        let version = text.lines().next().and_then(|line| line.strip_prefix(HEADING)?.parse::<u32>().ok());
        match version {
            Some(version @ 1..=VERSION) => Self::parse_fields(version, &text)
                .filter(|manifest| manifest.to_text() == text)
                .ok_or("is damaged".to_owned()),
            Some(version) => {
                Err(format!("has version {version}, and this fewest reads up to version {VERSION}"))
            }
            None => Err("is damaged, or was not written by fewest".to_owned()),
        }
    }

    fn parse_fields(version: u32, text: &str) -> Option<Self> {
        let field = |key: &str| text.lines().find_map(|line| line.strip_prefix(key)?.strip_prefix(' '));
        Some(Self {
            version,
            puzzle: u128::from_str_radix(field("puzzle")?, 16).ok()?,
            regrouped: field("regrouped").and_then(|digest| u64::from_str_radix(digest, 16).ok()),
            format: Format::parse(field("engine")?)?,
            parts: field("parts")?.parse().ok()?,
            is_complete: field("complete")?.parse().ok()?,
            layers: field("layers")?
                .split_whitespace()
                .map(|size| size.parse().ok())
                .collect::<Option<_>>()?,
            files: text.lines().filter_map(FileRecord::parse).collect(),
        })
    }
}
