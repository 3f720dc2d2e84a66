//! Whether cells look like a drawing, and not like prose, a list of words or arithmetic.

use rustc_hash::FxHashSet;

use super::{Board, Row, Spelling, Value};

pub struct Look {
    pub cells: usize,
    pub values: usize,
    /// The share of neighbours, across and down, that are equal. Indentation does not count.
    pub sameness: f64,
    /// The share of the cells, spaces aside, that spell words.
    pub wordiness: f64,
    /// The share of the rows that have the most common length.
    pub evenness: f64,
    pub has_long_numbers: bool,
}

/// This many rows are enough to judge by.
const MOST_ROWS: usize = 200;

impl Look {
    pub fn of(board: &Board) -> Self {
        let rows: Vec<Vec<Value>> = board.rows.iter().take(MOST_ROWS).map(Row::to_vec).collect();
        let space = board.values.get(" ");
        let (mut pairs, mut equal) = (0, 0);
        for (y, row) in rows.iter().enumerate() {
            for x in row.iter().take_while(|&&value| Some(value) == space).count()..row.len() {
                let neighbours = row.get(x + 1).into_iter().chain(rows.get(y + 1).and_then(|below| below.get(x)));
                neighbours.for_each(|&other| (pairs, equal) = (pairs + 1, equal + usize::from(other == row[x])));
            }
        }
        let values: FxHashSet<Value> = rows.iter().flatten().copied().collect();
        let solid = rows.iter().flatten().filter(|&&value| Some(value) != space).count();
        let worded = |y: usize| match board.spelling() {
            Spelling::Chars | Spelling::CharsWithSpaces => letters_in_words(&board.texts(y).collect::<String>()),
            _ => 0,
        };
        let mut lengths: Vec<usize> = board.rows.iter().map(Row::written_len).collect();
        lengths.sort_unstable();
        let is_long_number =
            |text: &str| super::is_number(text) && (text.len() > 5 || text.contains('.')) && !is_flipped_tile(text);
        Self {
            cells: rows.iter().map(Vec::len).sum(),
            sameness: equal as f64 / f64::from(pairs.max(1)),
            wordiness: (0..rows.len()).map(worded).sum::<usize>() as f64 / solid.max(1) as f64,
            evenness: lengths.chunk_by(|a, b| a == b).map(<[usize]>::len).max().unwrap_or(0) as f64
                / lengths.len().max(1) as f64,
            has_long_numbers: values.iter().any(|&value| is_long_number(board.text_of(value))),
            values: values.len(),
        }
    }

    /// Enough for a file that a glob claims.
    pub fn is_even_and_wordless(&self) -> bool {
        self.evenness > 0.7 && self.wordiness < 0.1 && !self.has_long_numbers && self.values * 3 <= self.cells * 2
    }

    /// Few values, which come in patches or are very few, and next to no words.
    pub fn is_picture(&self) -> bool {
        let has_few_values = self.values * 2 <= self.cells.max(12) && self.values <= (self.cells / 5).max(12);
        let has_patches =
            self.sameness >= 0.25 || (self.values <= 6 && self.values * 3 <= self.cells && self.evenness > 0.7);
        has_few_values && has_patches && self.wordiness < 0.3 && !self.has_long_numbers
    }
}

/// Tiled keeps a tile's flips in the top four bits of its number.
fn is_flipped_tile(text: &str) -> bool {
    text.parse::<u32>().is_ok_and(|number| number >> 28 != 0 && number & 0x0fff_ffff < 100_000)
}

/// A word has a vowel, a consonant and no letter three times running, and after its first letter it is lower case.
pub fn letters_in_words(text: &str) -> usize {
    let is_word = |word: &&str| {
        let (letters, is_vowel) = (word.as_bytes(), |letter: &u8| b"aeiou".contains(&letter.to_ascii_lowercase()));
        super::has_word(word)
            && letters[1..].iter().all(u8::is_ascii_lowercase)
            && letters.iter().any(is_vowel)
            && !letters.iter().all(is_vowel)
            && !letters.windows(3).any(|three| three[0] == three[1] && three[1] == three[2])
    };
    text.split(|c: char| !c.is_ascii_alphabetic()).filter(is_word).map(str::len).sum()
}
