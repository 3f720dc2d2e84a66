//! The text that is being read, with its format and its scanned lines.

use std::ops::Range;
use std::sync::Arc;

use ropey::Rope;

use crate::board::fault::Unread;
use crate::board::scan::{Scan, Scanner, TooManyCells};
use crate::board::{Arrangement, Board, Header, MAX_CELLS, Row, Spelling};
use crate::format::Format;
use crate::text::{Lines, Span};

pub struct Source<'a> {
    pub text: &'a Rope,
    pub format: &'a Arc<Format>,
    pub scanner: &'a mut Scanner,
    /// Set where the text is only some lines of a file.
    pub part: Part,
    /// What the reader has found that is meant as a board, but could not read.
    pub unread: Vec<Unread>,
}

/// What a few lines of a file cannot tell about the whole.
#[derive(Clone, Copy, Default)]
pub struct Part {
    pub spelling: Option<Spelling>,
    pub lacks_top: bool,
}

/// A file past the limits, and the text that shows it.
pub struct TooLarge(pub Span, pub String);

impl From<TooManyCells> for TooLarge {
    fn from(_: TooManyCells) -> Self {
        TooLarge(0..0, "This file holds too many cells".into())
    }
}

impl<'a> Source<'a> {
    pub fn whole(text: &'a Rope, format: &'a Arc<Format>, scanner: &'a mut Scanner) -> Self {
        Self { text, format, scanner, part: Part::default(), unread: Vec::new() }
    }

    /// A board with no rows yet.
    pub fn board(&self) -> Board {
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
            arrangement: Arrangement::Lines,
            facts: Vec::new(),
            stored_moves: Vec::new(),
            literal: None,
            walls: None,
        }
    }

    pub fn line_count(&self) -> usize {
        self.text.len_lines()
    }

    /// Those of these lines that hold more than white space, and are not ignored.
    pub fn filled(&self, lines: Range<usize>) -> impl Iterator<Item = usize> + use<'_, 'a> {
        let layout = &self.format.layout;
        let is_kept =
            move |&line: &usize| layout.ignore.is_empty() || layout.ignored(&self.text.line_text(line)).is_none();
        filled_lines(self.text, lines.start).take_while(move |&line| line < lines.end).filter(is_kept)
    }

    pub fn scan(&self, line: usize) -> &Arc<Scan> {
        self.scanner.line(line)
    }

    pub fn row(&self, line: usize) -> Row {
        row(line, 0, self.scan(line).clone())
    }

    /// The line without the white space around it.
    pub fn trimmed_span(&self, line: usize) -> Span {
        let text = self.text.line_text(line);
        crate::text::shifted(crate::text::span_within(&text, text.trim()), self.text.line_start(line))
    }

    /// How many of a line's cells, spaces aside, are in the legend, and how many are not.
    pub fn legend_fit(&self, scan: &Scan) -> (usize, usize) {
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
pub fn row(line: usize, offset: usize, scan: Arc<Scan>) -> Row {
    Row::new(line as u32, offset as u32 + scan.lead, scan.solid() as u32, scan)
}

pub fn check_declared(header: &Header) -> Result<(), TooLarge> {
    let [width, height] =
        [&header.width, &header.height].map(|number| number.as_ref().map_or(1, |number| number.value));
    if width.saturating_mul(height) > MAX_CELLS {
        return Err(TooLarge(header.size_span().unwrap_or(0..0), "This size is too large".into()));
    }
    Ok(())
}

/// The lines from `first` that hold more than white space. A run of blank ones is passed in one go.
pub fn filled_lines(text: &Rope, first: usize) -> impl Iterator<Item = usize> {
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
