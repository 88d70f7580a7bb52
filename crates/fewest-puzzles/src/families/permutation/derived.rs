//! Moves that are defined as sequences of other moves, which may refer to each other in any order.

use std::cell::RefCell;

use foldhash::HashMap;

use super::algorithm::{self, MoveNames, Spelling};
use super::definition::{Role, most_moves};
use super::{Definition, Transform};
use crate::text::{Span, message, quoted};
use crate::{Error, Result};

pub(crate) struct Derived<'a> {
    pub name: &'a str,
    pub sequence: Span<'a>,
    pub role: Role,
}

/// Works out each derived move when it is first needed.
struct Resolver<'a> {
    definition: &'a Definition,
    derived: HashMap<&'a str, &'a Derived<'a>>,
    /// `None` while a move is being worked out.
    known: RefCell<HashMap<&'a str, Option<Transform>>>,
}

impl MoveNames for Resolver<'_> {
    fn moduli(&self) -> &[u8] {
        &self.definition.moduli
    }

    fn spelling(&self) -> Spelling {
        self.definition.spelling
    }

    fn all(&self) -> Vec<&str> {
        let mut derived: Vec<_> = self.derived.keys().copied().collect();
        derived.sort_unstable();
        [self.definition.all(), derived].concat()
    }

    fn contains(&self, name: &str) -> bool {
        self.definition.contains(name) || self.derived.contains_key(name)
    }

    fn transform(&self, name: &str, nesting: usize) -> Result<Transform> {
        let Some(&&Derived { name, sequence, .. }) = self.derived.get(name) else {
            return self.definition.transform(name, nesting);
        };
        if let Some(known) = self.known.borrow().get(name) {
            return known.clone().ok_or_else(|| {
                let cause = message!("permutation-derived-circle", name = quoted(name));
                Error::at(sequence, cause).help(message!("permutation-break-circle"))
            });
        }
        self.known.borrow_mut().insert(name, None);
        let transform = algorithm::evaluate(&algorithm::parse(sequence, self, nesting)?, self, nesting)?;
        self.known.borrow_mut().insert(name, Some(transform.clone()));
        Ok(transform)
    }
}

impl Definition {
    /// Adds these after the moves that are given as permutations.
    pub fn add_derived(&mut self, derived: &[Derived<'_>]) -> Result<()> {
        let resolver = Resolver {
            definition: self,
            derived: derived.iter().map(|one| (one.name, one)).collect(),
            known: RefCell::default(),
        };
        let allowed = derived.iter().take(most_moves(self.slots()) + 1);
        let transforms = allowed.map(|one| resolver.transform(one.name, 0));
        for (one, transform) in derived.iter().zip(transforms.collect::<Result<Vec<_>>>()?) {
            self.add_named(one.name, transform, one.role).map_err(|error| error.or_at(one.sequence))?;
            self.named[one.name].is_derived = true;
        }
        Ok(())
    }
}
