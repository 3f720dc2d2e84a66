//! Readers: text and a format in, boards and facts out. None of them fails.

mod array;
mod body;
mod collection;
mod cub;
mod flow;
mod guess;
mod header;
mod octile;
mod width;

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use ropey::Rope;

use guess::guess_spelling;
pub use header::is_number;

use super::scan::{Scan, Scanner, TooManyCells};
use super::{Board, Fact, Header, MAX_BYTES, MAX_CELLS, MAX_LINES, Row, Spelling};
use crate::format::{Format, Reader, SizeLine};
use crate::text::{Lines, Span};

struct Source<'a> {
    text: &'a Rope,
    format: &'a Arc<Format>,
    scanner: &'a mut Scanner,
}

/// A file past the limits, and the text that shows it.
struct TooLarge(Span, String);

impl From<TooManyCells> for TooLarge {
    fn from(_: TooManyCells) -> Self {
        TooLarge(0..0, "This file holds too many cells".into())
    }
}

pub(super) fn boards(text: &Rope, format: &Arc<Format>, scanner: &mut Scanner) -> Vec<Board> {
    let mut source = Source { text, format, scanner };
    let mut boards = source.read().unwrap_or_else(|TooLarge(span, what)| {
        vec![Board { facts: vec![Fact::TooLarge { span, what }], ..source.board() }]
    });
    static READINGS: AtomicU64 = AtomicU64::new(0);
    let is_alone = boards.len() == 1;
    for board in &mut boards {
        // A file's only board changes whenever the file does, so it is not worth a hash.
        board.key = if is_alone { READINGS.fetch_add(1, Relaxed) } else { key_of(board) };
        board.values = source.scanner.values.clone();
    }
    boards
}

/// The boards in some whole lines of a file, or `None` if they cannot be read without the rest.
pub(super) fn part(text: &Rope, format: &Arc<Format>, _is_cut_above: bool) -> Option<Vec<Board>> {
    Some(boards(text, format, &mut Scanner::new(format.clone()))).filter(|boards| boards.len() > 1)
}

/// The facts are counted too, since a neighbour can add one.
fn key_of(board: &Board) -> u64 {
    let mut hasher = DefaultHasher::new();
    let text = board.text.text_at(board.origin()..board.text.line_to_byte(board.lines.end));
    (text, board.facts.len(), &board.title).hash(&mut hasher);
    hasher.finish()
}

impl Source<'_> {
    fn read(&mut self) -> Result<Vec<Board>, TooLarge> {
        if self.text.len_bytes() > MAX_BYTES {
            return Err(TooLarge(0..0, format!("This file is {} MiB", self.text.len_bytes().div_ceil(1 << 20))));
        }
        if self.text.len_lines() > MAX_LINES + 1 {
            return Err(TooLarge(0..0, format!("This file has {} lines", self.text.len_lines() - 1)));
        }
        let boards = match self.format.private.reader {
            Reader::Table => vec![self.table()?],
            Reader::Octile => vec![octile::read(self)?],
            Reader::Cub => vec![cub::read(self)?],
            Reader::Collection => collection::read(self)?,
        };
        if self.scanner.values.is_full() {
            return Err(TooLarge(0..0, "This file holds too many different values".into()));
        }
        if boards.iter().map(Board::cell_count).sum::<usize>() > MAX_CELLS {
            return Err(TooManyCells.into());
        }
        Ok(boards)
    }

    fn table(&mut self) -> Result<Board, TooLarge> {
        let mut board = self.board();
        if self.format.private.size_line == SizeLine::Flowing {
            return flow::read(self, board);
        }
        let first = match self.format.private.size_line {
            SizeLine::Optional => header::optional_size_line(self, &mut board),
            _ => header::declared_lines(self, &mut board),
        };
        check_declared(&board.header)?;
        match guess_spelling(self.text, self.format, first) {
            Spelling::Array => array::read(self, &mut board, first)?,
            spelling => {
                self.scanner.scan_all(self.text, spelling)?;
                body::read(self, &mut board, first..self.line_count());
            }
        }
        Ok(board)
    }

    /// A board with no rows yet.
    fn board(&self) -> Board {
        Board {
            text: self.text.clone(),
            format: self.format.clone(),
            values: self.scanner.values.clone(),
            index: 0,
            key: 0,
            title: None,
            lines: 0..self.text.len_lines(),
            width: 0,
            height: 0,
            rows: Vec::new(),
            header: Header::default(),
            width_is_tie: false,
            flows: false,
            facts: Vec::new(),
            stored_moves: Vec::new(),
        }
    }

    fn line_count(&self) -> usize {
        self.text.len_lines()
    }

    fn scan(&self, line: usize) -> &Arc<Scan> {
        self.scanner.line(line)
    }

    fn row(&self, line: usize) -> Row {
        row(line, 0, self.scan(line).clone())
    }

    /// The line without the white space around it.
    fn trimmed_span(&self, line: usize) -> Span {
        let text = self.text.line_text(line);
        crate::text::shifted(crate::text::span_within(&text, text.trim()), self.text.line_start(line))
    }

    /// How many of a line's cells, spaces aside, are in the legend, and how many are not.
    fn legend_fit(&self, scan: &Scan) -> (usize, usize) {
        let space = self.scanner.values.get(" ");
        scan.counts.iter().filter(|&&(value, _)| Some(value) != space).fold(
            (0, 0),
            |(known, unknown), &(value, count)| {
                if value.index() < self.format.tiles.len() {
                    (known + count as usize, unknown)
                } else {
                    (known, unknown + count as usize)
                }
            },
        )
    }
}

/// `offset` is where the scanned text starts in its line.
fn row(line: usize, offset: usize, scan: Arc<Scan>) -> Row {
    Row { line: line as u32, offset: offset as u32 + scan.lead, len: scan.solid() as u32, scan }
}

fn check_declared(header: &Header) -> Result<(), TooLarge> {
    let [width, height] =
        [&header.width, &header.height].map(|number| number.as_ref().map_or(1, |number| number.value));
    match header.size_span() {
        Some(span) if width.saturating_mul(height) > MAX_CELLS => Err(TooLarge(span, "This size is too large".into())),
        _ => Ok(()),
    }
}

/// The lines from `first` that hold more than white space. A run of blank ones is passed in one go.
fn filled_lines(text: &Rope, first: usize) -> impl Iterator<Item = usize> {
    let mut line = first;
    std::iter::from_fn(move || {
        if line >= text.len_lines() {
            return None;
        }
        let start = text.byte_to_char(text.line_start(line));
        let found = text.char_to_line(start + text.chars_at(start).position(|c| !c.is_whitespace())?);
        line = found + 1;
        Some(found)
    })
}
