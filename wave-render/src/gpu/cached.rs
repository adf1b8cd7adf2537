//! A one-entry cache.

/// A value that is made again only when its key changes.
pub struct Cached<K, V>(Option<(K, V)>);

impl<K, V> Default for Cached<K, V> {
    fn default() -> Self {
        Self(None)
    }
}

impl<K: PartialEq, V> Cached<K, V> {
    pub fn get_or_make(&mut self, key: K, make: impl FnOnce(&K) -> V) -> &V {
        self.0.take_if(|(known, _)| *known != key);
        &self
            .0
            .get_or_insert_with(|| {
                let value = make(&key);
                (key, value)
            })
            .1
    }

    pub fn get(&self) -> Option<&V> {
        self.0.as_ref().map(|(_, value)| value)
    }
}
