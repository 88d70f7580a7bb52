//! Keeps what was loaded last, for the next question about the same puzzle.

use std::sync::{Arc, Mutex};

use crate::loaded::locked;

/// The value that was made last, and the key that it was made for. Only one is kept, since its tables may be large.
pub struct Recent<K, V>(Mutex<Option<(K, Arc<V>)>>);

impl<K, V> Default for Recent<K, V> {
    fn default() -> Self {
        Self(Mutex::new(None))
    }
}

impl<K: PartialEq, V> Recent<K, V> {
    /// The value, if its key passes the test.
    pub fn find(&self, fits: impl FnOnce(&K) -> bool) -> Option<Arc<V>> {
        locked(&self.0).as_ref().filter(|(key, _)| fits(key)).map(|(_, value)| Arc::clone(value))
    }

    /// The value for `key`. If that is another key, the old value is dropped before the new one is made.
    pub fn get_or_make<E>(&self, key: K, make: impl FnOnce() -> Result<V, E>) -> Result<Arc<V>, E> {
        if let Some(value) = self.find(|kept| *kept == key) {
            return Ok(value);
        }
        *locked(&self.0) = None;
        let value = Arc::new(make()?);
        *locked(&self.0) = Some((key, Arc::clone(&value)));
        Ok(value)
    }
}
