//! A set of terrain indices, a bit each.

use std::ops::Range;

#[derive(Clone, Debug)]
pub struct Bits(pub Vec<u64>);

impl Bits {
    pub fn none(length: usize) -> Self {
        Self(vec![0; length.div_ceil(64)])
    }

    /// The lowest bit of each byte.
    pub fn of_bytes(bytes: &[u8]) -> Self {
        // The product gathers the lowest bits of eight bytes in its top byte.
        let gather = |eight: &[u8; 8]| {
            ((u64::from_le_bytes(*eight) & 0x0101_0101_0101_0101).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
        };
        let word = |bytes: &[u8; 64]| {
            let (eights, _) = bytes.as_chunks();
            u64::from_le_bytes(std::array::from_fn(|at| gather(&eights[at])))
        };
        let (whole, rest) = bytes.as_chunks();
        let mut last = [0; 64];
        last[..rest.len()].copy_from_slice(rest);
        Self(whole.iter().chain([&last]).map(word).collect())
    }

    /// Sets the bits from `first` on to the lowest bit of each byte.
    pub fn write(&mut self, first: usize, bytes: &[u8]) {
        for (at, &byte) in (first..).zip(bytes) {
            let word = &mut self.0[at / 64];
            *word = *word & !(1 << (at % 64)) | u64::from(byte & 1) << (at % 64);
        }
    }

    pub fn has(&self, at: usize) -> bool {
        self.0[at / 64] >> (at % 64) & 1 == 1
    }

    pub fn add(&mut self, at: usize) {
        self.0[at / 64] |= 1 << (at % 64);
    }
}

/// A set whose bits may be worked out only when they are asked for.
pub trait Words {
    fn word(&self, index: usize) -> u64;

    /// Each word's first index and its bits within `range`, where it has any.
    fn words_in(&self, range: Range<usize>) -> impl DoubleEndedIterator<Item = (usize, u64)> {
        let end = if range.is_empty() { 0 } else { range.end.div_ceil(64) };
        let words = (range.start / 64..end).map(move |word| {
            let (before, after) = (range.start.saturating_sub(word * 64), (word * 64 + 64).saturating_sub(range.end));
            (word * 64, self.word(word) & u64::MAX << before & u64::MAX >> after)
        });
        words.filter(|&(_, bits)| bits != 0)
    }

    fn first_in(&self, range: Range<usize>) -> Option<usize> {
        self.words_in(range).next().map(|(first, bits)| first + bits.trailing_zeros() as usize)
    }

    fn last_in(&self, range: Range<usize>) -> Option<usize> {
        self.words_in(range).next_back().map(|(first, bits)| first + bits.ilog2() as usize)
    }

    fn nearest_in(&self, range: Range<usize>, centre: usize) -> Option<usize> {
        let left = self.last_in(range.start..centre.min(range.end));
        let right = self.first_in(centre.max(range.start)..range.end);
        left.into_iter().chain(right).min_by_key(|at| at.abs_diff(centre))
    }
}

impl Words for Bits {
    fn word(&self, index: usize) -> u64 {
        self.0[index]
    }
}

/// The places of the set bits, from the lowest.
pub fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        place
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_range_ends_where_it_says() {
        let bits =
            Bits::of_bytes(&Vec::from_iter((0..130).map(|at| if [3, 63, 64, 129].contains(&at) { 9 } else { 2 })));
        assert_eq!(
            [0..3, 3..4, 4..130, 65..130, 63..63].map(|range| bits.first_in(range)),
            [None, Some(3), Some(63), Some(129), None]
        );
        assert_eq!(
            [0..63, 0..64, 0..129, 65..129].map(|range| bits.last_in(range)),
            [Some(3), Some(63), Some(64), None]
        );
    }
}
