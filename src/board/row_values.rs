//! The values of one row.

use std::ops::Deref;
use std::sync::OnceLock;

use super::Value;

/// A long row whose cells are a byte each keeps those bytes, a quarter of the memory, until its values are asked for.
#[derive(Debug)]
pub enum RowValues {
    Values(Box<[Value]>),
    /// The length is here too, because it is asked of every row at each keystroke.
    Bytes(u32, Box<ByteCells>),
}

#[derive(Debug)]
pub struct ByteCells {
    bytes: Box<[u8]>,
    /// The value of each byte that occurs.
    legend: Vec<(u8, Value)>,
    values: OnceLock<Box<[Value]>>,
}

impl RowValues {
    pub fn of_bytes(bytes: Box<[u8]>, legend: Vec<(u8, Value)>) -> Self {
        Self::Bytes(bytes.len() as u32, Box::new(ByteCells { bytes, legend, values: OnceLock::new() }))
    }

    pub fn len(&self) -> usize {
        match self {
            Self::Values(values) => values.len(),
            Self::Bytes(len, _) => *len as usize,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn at(&self, x: usize) -> Value {
        match self {
            Self::Values(values) => values[x],
            Self::Bytes(_, cells) => {
                let found = cells.legend.iter().find(|&&(byte, _)| byte == cells.bytes[x]);
                found.expect("the legend has every byte of the row").1
            }
        }
    }

    /// How many cells at the end hold `value`.
    pub fn trailing(&self, value: Value) -> usize {
        match self {
            Self::Values(values) => values.iter().rev().take_while(|&&found| found == value).count(),
            Self::Bytes(_, cells) => {
                cells.bytes.iter().rev().take_while(|&&byte| cells.legend.contains(&(byte, value))).count()
            }
        }
    }

    /// Fills `out` from the first cells, with what `meaning` gives for each value.
    pub fn translate<T: Copy>(&self, out: &mut [T], meaning: impl Fn(Value) -> T) {
        match self {
            Self::Values(values) => out.iter_mut().zip(values).for_each(|(out, &value)| *out = meaning(value)),
            Self::Bytes(_, cells) => {
                let mut table = [meaning(cells.legend[0].1); 256];
                cells.legend.iter().for_each(|&(byte, value)| table[usize::from(byte)] = meaning(value));
                out.iter_mut().zip(&cells.bytes).for_each(|(out, &byte)| *out = table[usize::from(byte)]);
            }
        }
    }
}

impl Deref for RowValues {
    type Target = [Value];

    fn deref(&self) -> &[Value] {
        match self {
            Self::Values(values) => values,
            Self::Bytes(_, cells) => cells.values.get_or_init(|| {
                let mut values = vec![cells.legend[0].1; self.len()];
                self.translate(&mut values, |value| value);
                values.into()
            }),
        }
    }
}
