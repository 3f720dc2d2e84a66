//! A set of a board's cells, a bit each. Rows may differ in length, so its size follows the cells that there are.

use super::{Cell, Row};

#[derive(Debug)]
pub struct CellSet {
    /// The number of each row's first cell, and then the number of cells.
    row_starts: Vec<usize>,
    bits: Vec<u64>,
}

impl CellSet {
    /// It has room for one more cell after each row.
    pub fn new(rows: &[Row]) -> Self {
        let mut row_starts = vec![0];
        rows.iter().for_each(|row| row_starts.push(row_starts[row_starts.len() - 1] + row.len() + 1));
        Self { bits: vec![0; row_starts[rows.len()].div_ceil(64)], row_starts }
    }

    fn number(&self, cell: Cell) -> Option<usize> {
        let row = self.row_starts.get(usize::try_from(cell.y).ok()?..)?.get(..2)?;
        Some(row[0] + usize::try_from(cell.x).ok()?).filter(|&number| number < row[1])
    }

    pub fn contains(&self, cell: Cell) -> bool {
        self.number(cell).is_some_and(|number| self.bits[number / 64] >> (number % 64) & 1 == 1)
    }

    /// In reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        let words = self.bits.iter().enumerate().filter(|&(_, &word)| word != 0);
        let numbers =
            words.flat_map(|(at, &word)| (0..64).filter(move |bit| word >> bit & 1 == 1).map(move |bit| at * 64 + bit));
        numbers.map(|number| {
            let y = self.row_starts.partition_point(|&start| start <= number) - 1;
            Cell::at(number - self.row_starts[y], y)
        })
    }

    /// Returns whether the cell is new. One that the board lacks never is.
    pub fn insert(&mut self, cell: Cell) -> bool {
        let Some(number) = self.number(cell) else { return false };
        let (word, bit) = (&mut self.bits[number / 64], 1 << (number % 64));
        std::mem::replace(word, *word | bit) & bit == 0
    }
}
