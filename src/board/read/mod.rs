//! Readers: text and a format in, boards and facts out. None of them fails.

mod array;
mod body;
mod collection;
mod cub;
mod flow;
mod guess;
mod header;
mod host;
mod octile;
mod pack;
mod table;
mod table_file;
mod width;

use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use ropey::Rope;

pub use header::is_number;
pub use host::{read_again as read_host_again, read_inside as read_inside_literal};

use super::scan::{Scan, Scanner, TooManyCells};
use super::{Board, Fact, Header, MAX_BYTES, MAX_CELLS, MAX_LINES, Row, Spelling};
use crate::format::{Format, Reader};
use crate::text::{Lines, Span};

struct Source<'a> {
    text: &'a Rope,
    format: &'a Arc<Format>,
    scanner: &'a mut Scanner,
    /// Where this is part of a file: the whole file's spelling, and whether the part lacks the file's top.
    known_spelling: Option<(Spelling, bool)>,
}

/// One way of writing boards into a file. Each reader has one.
pub struct Syntax {
    read: fn(&mut Source) -> Result<Vec<Board>, TooLarge>,
    /// The lines above and below a new board of this width and height.
    pub blank_header: fn(&Format, usize, usize) -> (String, String),
    /// Spaces at the edge of a board are not read as its cells.
    pub hides_outer_spaces: bool,
}

impl Syntax {
    pub fn of(format: &Format) -> &'static Self {
        match format.private.reader {
            Reader::Table => &table_file::SYNTAX,
            Reader::Octile => &octile::SYNTAX,
            Reader::Cub => &cub::SYNTAX,
            Reader::Collection => &collection::SYNTAX,
        }
    }
}

/// A file past the limits, and the text that shows it.
struct TooLarge(Span, String);

impl From<TooManyCells> for TooLarge {
    fn from(_: TooManyCells) -> Self {
        TooLarge(0..0, "This file holds too many cells".into())
    }
}

pub(super) fn boards(text: &Rope, format: &Arc<Format>, scanner: &mut Scanner) -> Vec<Board> {
    finished(Source { text, format, scanner, known_spelling: None })
}

fn finished(mut source: Source) -> Vec<Board> {
    let mut boards = source.read().unwrap_or_else(|TooLarge(span, what)| {
        vec![Board { facts: vec![Fact::TooLarge { span, what }], ..source.board() }]
    });
    static READINGS: AtomicU64 = AtomicU64::new(0);
    let is_alone = boards.len() == 1;
    for board in boards.iter_mut().filter(|board| board.literal.is_none()) {
        // A file's only board changes whenever the file does, so it is not worth a hash.
        board.key = if is_alone { READINGS.fetch_add(1, Relaxed) } else { key_of(board) };
        if Arc::ptr_eq(&board.format, source.format) {
            board.values = source.scanner.values.clone();
        }
    }
    boards
}

/// The boards in some whole lines of a file, or `None` if they cannot be read without the rest.
pub(super) fn part(text: &Rope, lines: Range<usize>, format: &Arc<Format>, earlier: Spelling) -> Option<Vec<Board>> {
    let (scanner, mut known_spelling) = (&mut Scanner::new(format.clone()), None);
    if format.private.reader != Reader::Collection {
        let whole = Source { text, format, scanner, known_spelling };
        let (begin, spelling) = (table::begin(&whole), table::spelling_of_pack(&whole));
        let is_begun = begin < lines.end && (lines.start == 0 || begin <= lines.start);
        known_spelling =
            Some(((format.layout.several && is_begun && spelling == earlier).then_some(spelling)?, lines.start > 0));
    }
    let part = Rope::from(text.byte_slice(text.line_to_byte(lines.start)..text.line_to_byte(lines.end)));
    Some(finished(Source { text: &part, format, scanner, known_spelling })).filter(|boards| boards.len() > 1)
}

/// The facts are counted too, since a neighbour can add one.
fn key_of(board: &Board) -> u64 {
    let mut hasher = DefaultHasher::new();
    let text = board.text.text_at(board.origin()..board.text.line_to_byte(board.lines.end));
    (text, board.facts.len(), &board.title, board.spelling()).hash(&mut hasher);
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
        let boards = if self.format.host.is_some() { host::read(self)? } else { (Syntax::of(self.format).read)(self)? };
        if self.scanner.values.is_full() {
            return Err(TooLarge(0..0, "This file holds too many different values".into()));
        }
        if boards.iter().map(Board::cell_count).sum::<usize>() > MAX_CELLS {
            return Err(TooManyCells.into());
        }
        Ok(boards)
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
            literal: None,
        }
    }

    fn line_count(&self) -> usize {
        self.text.len_lines()
    }

    /// Those of these lines that hold more than white space, and are not ignored.
    fn filled(&self, lines: Range<usize>) -> impl Iterator<Item = usize> + use<'_> {
        let layout = &self.format.layout;
        let is_kept =
            move |&line: &usize| layout.ignore.is_empty() || layout.ignored(&self.text.line_text(line)).is_none();
        filled_lines(self.text, lines.start).take_while(move |&line| line < lines.end).filter(is_kept)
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
    match width.saturating_mul(height) > MAX_CELLS {
        true => Err(TooLarge(header.size_span().unwrap_or(0..0), "This size is too large".into())),
        false => Ok(()),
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
