//! What an expression comes to: one value, or an array of them.

use std::rc::Rc;

use smallvec::{SmallVec, smallvec};

use crate::graph::{FALSE, Id, TRUE};
use fewest_text::{Error, Message, Result, joined, message, quoted};

/// A number, and the [fault](crate::faults) that leaves it undefined.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Value {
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

/// Most terms are a number or a place, which so need no allocation.
pub(crate) type Size = SmallVec<[usize; 2]>;
pub(crate) type Items = SmallVec<[Value; 2]>;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Term {
    /// The length along each index. One value has none.
    pub size: Size,
    pub items: Items,
    /// The interchangeable things that its first index runs through, if it does.
    pub things: Option<OfThings>,
    /// For one value, the comparison of whole arrays that it comes from, if it does.
    pub whole: Option<Rc<Whole>>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct OfThings {
    pub set: usize,
    /// A variable of theirs.
    pub name: Rc<str>,
}

/// A comparison of two arrays as wholes, which its author may have meant item by item.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Whole {
    pub size: Size,
    pub sides: [String; 2],
    pub is_equality: bool,
    /// `all` or `any`, if that function of the value gives the same under both readings.
    pub same_under: Option<&'static str>,
}

impl OfThings {
    pub fn told_apart(&self) -> Error {
        let name: &str = &self.name;
        Error::new(message!("rules-things-told-apart", name = quoted(name)))
            .help(message!("rules-pick-things-in-loop", name))
    }
}

impl Whole {
    pub fn doubt(&self) -> Error {
        let [left, right] = &self.sides;
        let (operator, function) = if self.is_equality { ("==", "all") } else { ("!=", "any") };
        let subtracted = if right.contains(' ') { format!("({right})") } else { right.clone() };
        let as_wholes = format!("{left} {operator} {right}");
        Error::new(message!("rules-compares-wholes", comparison = quoted(&as_wholes))).help(message!(
            "rules-by-item-or-whole",
            left,
            subtracted,
            operator,
            function,
            as_wholes
        ))
    }
}

impl From<Value> for Term {
    fn from(value: Value) -> Self {
        Self::new(Size::new(), smallvec![value])
    }
}

/// `one number`, or `an array of 2 × 3`.
pub(crate) fn describe(size: &[usize]) -> Message {
    if size.is_empty() {
        message!("rules-one-number")
    } else {
        message!("rules-array-of", size = joined(size, " × "))
    }
}

impl Term {
    pub fn new(size: Size, items: Items) -> Self {
        Self { size, items, things: None, whole: None }
    }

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
            let cause =
                message!("rules-sizes-differ", first = describe(&model.size), second = describe(&other.size));
            return Err(Error::new(cause).help(message!("rules-index-the-larger")));
        }
        let set_of = |term: &Self| term.things.as_ref().map(|things| things.set);
        if let Some(things) = terms.iter().find_map(|term| term.things.as_ref())
            && terms.iter().any(|term| !term.size.is_empty() && set_of(term) != Some(things.set))
        {
            return Err(things.told_apart());
        }
        let mut items = Items::with_capacity(model.items.len());
        for at in 0..model.items.len() {
            items.push(combine(terms.map(|term| term.item(at)))?);
        }
        let whole = terms.iter().find_map(|term| term.whole.as_deref()).filter(|_| model.size.is_empty());
        Ok(Self {
            size: model.size.clone(),
            items,
            things: model.things.clone(),
            whole: whole.map(|whole| Rc::new(Whole { same_under: None, ..whole.clone() })),
        })
    }

    /// Fails if one of the `terms` compares whole arrays, and another is an array of their size.
    pub fn refuse_mix(terms: &[&Self]) -> Result<()> {
        let mut wholes = terms.iter().filter_map(|term| term.whole.as_ref());
        let mixed = wholes.find(|whole| terms.iter().any(|term| term.size == whole.size));
        mixed.map_or(Ok(()), |whole| Err(whole.doubt()))
    }

    /// `None` if it does not come from a comparison of whole arrays.
    pub fn is_same_under(&self, function: &str) -> Option<bool> {
        Some(self.whole.as_ref()?.same_under == Some(function))
    }

    pub fn set_same_under(&mut self, function: &'static str) {
        if let Some(whole) = &mut self.whole {
            Rc::make_mut(whole).same_under = Some(function);
        }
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
