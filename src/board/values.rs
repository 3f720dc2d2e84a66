//! Interned cell values. The legend comes first, so a value's number is also its tile's.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::MAX_VALUES;
use crate::format::Format;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Value(u32);

impl Value {
    pub fn index(self) -> usize {
        self.0 as usize
    }

    pub fn of_tile(index: usize) -> Self {
        Self(index as u32)
    }
}

#[derive(Clone, Debug)]
pub struct Values {
    texts: Vec<Arc<str>>,
    ascii: [Option<Value>; 128],
    others: FxHashMap<Arc<str>, Value>,
}

impl Values {
    pub fn new(format: &Format) -> Self {
        let mut values = Self { texts: Vec::new(), ascii: [None; 128], others: FxHashMap::default() };
        for tile in format.tiles.iter() {
            values.add(&tile.value);
        }
        if format.syntax.fold_case {
            for (index, tile) in format.tiles.iter().enumerate() {
                for alias in [tile.value.to_lowercase(), tile.value.to_uppercase()] {
                    if values.get(&alias).is_none() {
                        values.link(alias.into(), Value::of_tile(index));
                    }
                }
            }
        }
        values
    }

    #[inline]
    pub fn get(&self, text: &str) -> Option<Value> {
        match text.as_bytes() {
            &[byte] => self.ascii[usize::from(byte & 0x7f)],
            _ => self.others.get(text).copied(),
        }
    }

    /// Copies the table only when the value is new and an older reading still shares it.
    #[inline]
    pub fn intern(values: &mut Arc<Self>, text: &str) -> Value {
        values.get(text).unwrap_or_else(|| Arc::make_mut(values).add(text))
    }

    /// Each value that is written as one byte, with that byte.
    pub fn of_bytes(&self) -> impl Iterator<Item = (u8, Value)> {
        (0..=u8::MAX).zip(&self.ascii).filter_map(|(byte, &value)| Some((byte, value?)))
    }

    pub fn text(&self, value: Value) -> &str {
        &self.texts[value.index()]
    }

    pub fn len(&self) -> usize {
        self.texts.len()
    }

    /// The margin is for the words of a header and of notes.
    pub fn is_full(&self) -> bool {
        self.len() > MAX_VALUES + (1 << 12)
    }

    /// Once it is full, a new value gets an old number, and the reader gives up.
    #[cold]
    fn add(&mut self, text: &str) -> Value {
        if self.is_full() {
            return Value(0);
        }
        let value = Value(self.texts.len() as u32);
        let text: Arc<str> = text.into();
        self.texts.push(text.clone());
        self.link(text, value);
        value
    }

    fn link(&mut self, text: Arc<str>, value: Value) {
        match text.as_bytes() {
            &[byte] => self.ascii[usize::from(byte)] = Some(value),
            _ => drop(self.others.insert(text, value)),
        }
    }
}
