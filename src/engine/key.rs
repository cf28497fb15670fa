//! What tells one state from another, and maps by it.

use super::game::Finite;
use foldhash::fast::FixedState;
use std::collections::HashMap;

/// What tells one state from another.
#[derive(Clone, Debug, Default)]
pub struct StateKey {
    full_words: Vec<u64>,
    /// The word that is being filled, with a byte for each small number. No such byte is 0.
    last_word: u64,
}

impl StateKey {
    const LEAST_SMALL: i64 = -64;
    /// The byte that ends a word early, and says that the next word is one number.
    const LARGE: u64 = 255;

    /// Adds a number. Small ones take one byte.
    #[inline(always)]
    pub fn push(&mut self, value: impl Into<i64>) {
        let value: i64 = value.into();
        let above_least = value.wrapping_sub(Self::LEAST_SMALL) as u64;
        if above_least >= Self::LARGE - 1 {
            return self.push_large(value);
        }
        self.last_word = self.last_word << 8 | (above_least + 1);
        if self.last_word >> 56 != 0 {
            self.full_words.push(std::mem::take(&mut self.last_word));
        }
    }

    #[cold]
    fn push_large(&mut self, value: i64) {
        self.full_words.extend([std::mem::take(&mut self.last_word) << 8 | Self::LARGE, value as u64]);
    }

    /// Empties this, lets `write` fill it, and closes its last word.
    #[inline(always)]
    pub(crate) fn rewrite(&mut self, write: impl FnOnce(&mut Self)) -> &Self {
        self.full_words.clear();
        self.last_word = 0;
        write(self);
        if self.last_word != 0 {
            self.full_words.push(std::mem::take(&mut self.last_word));
        }
        self
    }

    /// Makes this the key of `state`.
    #[inline]
    pub(crate) fn of<G: Finite>(&mut self, game: &G, state: &G::State, is_over: bool) -> &Self {
        self.rewrite(|key| {
            key.push(is_over);
            game.identify(state, key);
        })
    }

    pub(crate) fn bytes(&self) -> usize {
        size_of_val(self.full_words.as_slice())
    }

    /// The key padded with zeros, if it is short enough. No key ends in a word of 0, so padding makes no two alike.
    #[inline(always)]
    fn short(&self) -> Option<ShortKey> {
        let word = |index: usize| self.full_words.get(index).copied().unwrap_or(0);
        (self.full_words.len() <= 3).then(|| (word(0), word(1), word(2)))
    }
}

type ShortKey = (u64, u64, u64);

/// For keys with several numbers in a word. The Fx hash loses a word's high bytes, so many such keys would collide.
pub(crate) type PackedMap<K, V> = HashMap<K, V, FixedState>;

/// Most keys are short enough to lie in the table itself, which saves a cache miss on each look-up.
pub(crate) struct KeyMap<V> {
    short: PackedMap<ShortKey, V>,
    long: PackedMap<Box<[u64]>, V>,
}

impl<V> Default for KeyMap<V> {
    fn default() -> Self {
        Self { short: PackedMap::default(), long: PackedMap::default() }
    }
}

impl<V: Copy> KeyMap<V> {
    #[inline(always)]
    pub fn get(&self, key: &StateKey) -> Option<V> {
        match key.short() {
            Some(short) => self.short.get(&short).copied(),
            None => self.long.get(key.full_words.as_slice()).copied(),
        }
    }

    pub fn insert(&mut self, key: &StateKey, value: V) {
        match key.short() {
            Some(short) => self.short.insert(short, value),
            None => self.long.insert(key.full_words.as_slice().into(), value),
        };
    }

    pub fn len(&self) -> usize {
        self.short.len() + self.long.len()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn different_lists_of_numbers_are_different_keys() {
        let edges = [-65, -64, 0, 189, 190, 191, 255, i64::MIN, i64::MAX];
        let tails = edges.iter().flat_map(|&one| edges.iter().map(move |&other| vec![one, other]));
        let tails: Vec<Vec<i64>> = tails.chain(edges.map(|one| vec![one])).chain([vec![]]).collect();
        let lists = (0..30).flat_map(|ones| tails.iter().map(move |tail| [vec![1; ones], tail.clone()].concat()));
        let mut map = KeyMap::default();
        let mut key = StateKey::default();
        for (number, list) in lists.enumerate() {
            let key = key.rewrite(|key| list.iter().for_each(|&value| key.push(value)));
            assert_eq!(map.get(key), None, "{list:?}");
            map.insert(key, number);
            assert_eq!(map.get(key), Some(number));
        }
    }
}
