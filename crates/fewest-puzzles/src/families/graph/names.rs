//! Numbers the names of nodes in the order that they are met.

use foldhash::HashMap;

const UNKNOWN: u32 = u32::MAX;
/// Numbers below this are always looked up in a table, and larger ones if the file is as long.
const SMALL_NUMBERS: usize = 1 << 16;

pub(super) struct NodeNames {
    text: String,
    /// Where each name ends in the text.
    ends: Vec<usize>,
    /// Most large graphs name their nodes by numbers, which need no hash.
    by_number: Vec<u32>,
    numbers_below: usize,
    by_text: HashMap<Box<str>, u32>,
}

/// The number that a name is, if that is how the number is written.
#[inline]
pub(super) fn as_number(name: &str) -> Option<usize> {
    const MOST_DIGITS: usize = 9;
    let is_plain = (1..=MOST_DIGITS).contains(&name.len()) && (name.len() == 1 || !name.starts_with('0'));
    let add_digit =
        |number: usize, byte: u8| byte.is_ascii_digit().then(|| 10 * number + usize::from(byte - b'0'));
    if is_plain { name.bytes().try_fold(0, add_digit) } else { None }
}

impl NodeNames {
    /// For a file of this many bytes.
    pub fn new(bytes: usize) -> Self {
        let numbers_below = SMALL_NUMBERS.max(bytes / size_of::<u32>());
        Self {
            text: String::new(),
            ends: Vec::new(),
            by_number: Vec::new(),
            numbers_below,
            by_text: HashMap::default(),
        }
    }

    pub fn len(&self) -> usize {
        self.ends.len()
    }

    pub fn name(&self, node: u32) -> &str {
        let start = (node as usize).checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.text[start..self.ends[node as usize]]
    }

    pub fn all(&self) -> impl Iterator<Item = &str> + Clone {
        (0..self.len() as u32).map(|node| self.name(node))
    }

    #[inline]
    pub fn find(&self, name: &str) -> Option<u32> {
        match as_number(name).filter(|&number| number < self.numbers_below) {
            Some(number) => self.by_number.get(number).copied().filter(|&node| node != UNKNOWN),
            None => self.by_text.get(name).copied(),
        }
    }

    #[inline]
    pub fn node(&mut self, name: &str) -> u32 {
        self.find(name).unwrap_or_else(|| self.add(name))
    }

    fn add(&mut self, name: &str) -> u32 {
        let node = self.len() as u32;
        self.text.push_str(name);
        self.ends.push(self.text.len());
        match as_number(name).filter(|&number| number < self.numbers_below) {
            Some(number) => {
                self.by_number.resize(self.by_number.len().max(number + 1), UNKNOWN);
                self.by_number[number] = node;
            }
            None => _ = self.by_text.insert(name.into(), node),
        }
        node
    }
}
