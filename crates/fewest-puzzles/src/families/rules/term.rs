//! What an expression comes to: one value, or an array of them.

use super::graph::{FALSE, Id, TRUE};
use crate::text::joined;
use crate::{Error, Result};

/// A number, and the [fault](super::faults) that leaves it undefined.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Value {
    pub id: Id,
    pub fault: Id,
}

impl Value {
    pub const ZERO: Self = Self::sound(FALSE);
    pub const ONE: Self = Self::sound(TRUE);

    pub const fn sound(id: Id) -> Self {
        Self { id, fault: FALSE }
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Term {
    /// The length along each index. One value has none.
    pub size: Vec<usize>,
    pub items: Vec<Value>,
}

impl From<Value> for Term {
    fn from(value: Value) -> Self {
        Self { size: Vec::new(), items: vec![value] }
    }
}

/// `one number`, or `an array of 2 × 3`.
pub(super) fn describe(size: &[usize]) -> String {
    if size.is_empty() { "one number".to_owned() } else { format!("an array of {}", joined(size, " × ")) }
}

impl Term {
    pub fn single(&self) -> Option<Value> {
        self.size.is_empty().then(|| self.items[0])
    }

    /// One value stands for each item of an array.
    pub fn item(&self, at: usize) -> Value {
        self.single().unwrap_or_else(|| self.items[at])
    }

    /// Combines some terms item by item.
    pub fn zipped<const N: usize>(
        terms: [&Self; N],
        mut combine: impl FnMut([Value; N]) -> Result<Value>,
    ) -> Result<Self> {
        let mut arrays = terms.iter().filter(|term| !term.size.is_empty());
        let model = arrays.next().unwrap_or(&terms[0]);
        if let Some(other) = arrays.find(|term| term.size != model.size) {
            let cause = format!("this combines {} with {}", describe(&model.size), describe(&other.size));
            return Err(Error::new(cause).help("arrays must be of one size; index the larger"));
        }
        let items = (0..model.items.len()).map(|at| combine(terms.map(|term| term.item(at))));
        Ok(Self { size: model.size.clone(), items: items.collect::<Result<_>>()? })
    }
}

/// The indices of an item, in an array of this size.
pub fn place_of(mut item: usize, size: &[usize]) -> Vec<i32> {
    let mut indices = vec![0; size.len()];
    for (index, length) in indices.iter_mut().zip(size).rev() {
        *index = (item % length) as i32;
        item /= length;
    }
    indices
}

/// The item at some indices.
pub fn item_at(indices: &[i32], size: &[usize]) -> usize {
    indices.iter().zip(size).fold(0, |item, (&index, length)| item * length + index as usize)
}
