//! Whether a file of no format is a level, and how it is laid out.

use crate::board::{Board, Document, Row, Spelling, is_number};
use crate::format::{Field, builtin};

const MOST_HEADER_LINES: usize = 4;
const MOST_HEADER_NUMBERS: usize = 6;
const MOST_TILES: usize = 200;

pub struct Shape {
    pub header: Vec<Vec<i64>>,
    /// The value of `cells`.
    pub cells: &'static str,
    /// The rows alone, read with no legend.
    pub board: Board,
}

impl Shape {
    pub fn of(text: &str) -> Option<Self> {
        let lines: Vec<&str> = text.split_inclusive('\n').skip_while(|line| line.trim().is_empty()).collect();
        let numbers = |line: &&str| -> Option<Vec<i64>> {
            let words = line.split(|c: char| c.is_whitespace() || c == ',').filter(|word| !word.is_empty());
            let numbers: Vec<i64> =
                words.map(|word| word.parse().ok().filter(|_| word.len() < 7)).collect::<Option<_>>()?;
            (1..=MOST_HEADER_NUMBERS).contains(&numbers.len()).then_some(numbers)
        };
        let candidates: Vec<Vec<i64>> = lines.iter().take(MOST_HEADER_LINES).map_while(numbers).collect();
        let shapes: Vec<Self> =
            (0..=candidates.len()).filter_map(|length| Self::below(&candidates[..length], &lines[length..])).collect();
        // A header that gives the size is certain. Else the shortest one that leaves even rows is the likeliest.
        shapes.into_iter().min_by_key(|shape| (!shape.declares_size(), shape.uneven_rows()))
    }

    fn below(header: &[Vec<i64>], lines: &[&str]) -> Option<Self> {
        let is_empty = |line: &&&str| line.trim_end_matches(['\r', '\n']).is_empty();
        let rows: String = lines.iter().skip_while(is_empty).take_while(|line| !is_empty(line)).copied().collect();
        let board = Document::new(rows, builtin::named(builtin::FALLBACK)?.clone()).boards[0].clone();
        let cells = match board.spelling() {
            Spelling::Spaced => "spaced",
            Spelling::Csv(_) => "csv",
            _ => "chars",
        };
        let shape = Self { header: header.to_vec(), cells, board };
        let filled = lines.iter().filter(|line| !line.trim().is_empty()).count();
        (shape.is_level() && (shape.declares_size() || shape.board.rows.len() * 2 > filled)).then_some(shape)
    }

    /// A level is a good many cells of a few short values, in rows of about one length.
    fn is_level(&self) -> bool {
        let board = &self.board;
        let mut values: Vec<&str> =
            board.rows.iter().flat_map(Row::counts).map(|(value, _)| board.text_of(value)).collect();
        values.sort_unstable();
        values.dedup();
        let is_tile_like = |value: &&str| value.chars().count() <= 3 || (is_number(value) && !value.contains('.'));
        let is_drawing = self.cells == "chars" && values.len() <= 8 && board.rows.len() > 3;
        let most_values = if self.declares_size() {
            board.cell_count()
        } else {
            board.cell_count() / if self.cells == "chars" { 4 } else { 2 }
        };
        let letters = values.iter().filter(|value| value.chars().all(char::is_lowercase)).count();
        board.rows.len().min(board.width) >= if self.declares_size() { 2 } else { 3 }
            && values.len() <= most_values.min(MOST_TILES)
            && values.iter().all(is_tile_like)
            && (self.uneven_rows() * 4 <= board.rows.len() || is_drawing)
            && (letters < 12 || self.uneven_rows() == 0)
    }

    pub fn uneven_rows(&self) -> usize {
        self.board.rows.iter().filter(|row| row.len() != self.board.width).count()
    }

    fn declares_size(&self) -> bool {
        let numbers = self.header.concat();
        (0..numbers.len()).any(|width| (0..numbers.len()).any(|height| self.agreement(width, height) == 2))
    }

    /// How many of the header's numbers at these two places are the board's width and height.
    fn agreement(&self, width: usize, height: usize) -> usize {
        let numbers = self.header.concat();
        let is = |at: usize, size: usize| usize::from(width != height && numbers[at] == size as i64);
        is(width, self.board.width) + is(height, self.board.rows.len())
    }
}

/// The header fields that the most levels bear out. The levels have the same number of numbers on each line.
pub fn header_fields(shapes: &[&Shape]) -> Vec<Vec<Field>> {
    let places = shapes[0].header.concat().len();
    let pairs = (0..places)
        .flat_map(|width| (0..places).map(move |height| (width, height)))
        .filter(|(width, height)| width != height);
    let support =
        |&(width, height): &(usize, usize)| shapes.iter().map(|shape| shape.agreement(width, height)).sum::<usize>();
    let best = pairs
        .min_by_key(|pair| (std::cmp::Reverse(support(pair)), pair.0.abs_diff(pair.1), pair.0))
        .filter(|pair| support(pair) > 0);
    let mut fields = (0..places).map(|at| match best {
        Some((width, _)) if at == width => Field::Width,
        Some((_, height)) if at == height => Field::Height,
        _ => Field::Skip,
    });
    shapes[0].header.iter().map(|line| fields.by_ref().take(line.len()).collect()).collect()
}
