//! The levels of one format, and how their values are spread over them.

use std::cmp::Reverse;

use super::find::{LevelFile, tally};
use crate::board::Board;

pub struct Spread<'a> {
    pub value: &'a str,
    pub total: usize,
    /// On each board.
    pub counts: Vec<usize>,
}

impl Spread<'_> {
    /// Whether more than half of the boards have a count like this.
    pub fn is_mostly(&self, test: impl Fn(usize) -> bool) -> bool {
        self.counts.iter().filter(|&&count| test(count)).count() * 2 > self.counts.len()
    }

    pub fn most(&self) -> usize {
        self.counts.iter().copied().max().unwrap_or(0)
    }
}

pub struct Levels<'a> {
    pub files: &'a [&'a LevelFile],
    pub boards: Vec<&'a Board>,
    /// From the most common down. The rest of `setup` knows a value by its index here.
    pub values: Vec<Spread<'a>>,
}

impl<'a> Levels<'a> {
    /// With more values than this, they are the numbers of a tile set, and a legend would help nobody.
    const MOST_TILES: usize = 64;

    pub fn new(files: &'a [&'a LevelFile]) -> Self {
        let boards: Vec<&Board> = files.iter().flat_map(|file| &file.boards).collect();
        let mut totals = Vec::from_iter(tally(boards.iter().copied()));
        totals.sort_by_key(|&(value, total)| (Reverse(total), value));
        let counted = &boards[..if totals.len() > Self::MOST_TILES { 0 } else { boards.len() }];
        let spread =
            |(value, total)| Spread { value, total, counts: counted.iter().map(|it| it.count_text(value)).collect() };
        Self { files, values: totals.into_iter().map(spread).collect(), boards }
    }

    pub fn has_too_many_values(&self) -> bool {
        self.values.len() > Self::MOST_TILES
    }

    pub fn index_of(&self, value: &str) -> Option<usize> {
        self.values.iter().position(|spread| spread.value == value)
    }

    pub fn are_numbers(&self) -> bool {
        self.values.iter().filter(|spread| spread.value.parse::<i32>().is_ok()).count() * 2 > self.values.len()
    }

    /// Whether a value fills at least a twentieth of the cells.
    pub fn is_common(&self, index: usize) -> bool {
        self.values[index].total * 20 >= self.values.iter().map(|spread| spread.total).sum()
    }
}
