//! What is wrong with a file as a whole, and belongs to none of its boards.

use std::ops::Range;

use ropey::Rope;

use crate::text::{Lines, Span, each_line};

const CONFLICT_START: &str = "<<<<<<< ";
const CONFLICT_MIDDLE: &str = "=======";
const CONFLICT_END: &str = ">>>>>>> ";
/// How many characters show that a file has two or four bytes for each.
const WIDE_SAMPLE: usize = 64;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Faults {
    /// The lines of each unfinished merge, from its first marker to its last.
    pub conflicts: Vec<Range<usize>>,
    pub unread: Vec<Unread>,
    /// Some line starts as a conflict does, so any change may complete one.
    pub(super) has_marker: bool,
}

/// Something that is plainly meant as a board, and cannot be read.
#[derive(Clone, Debug, PartialEq)]
pub struct Unread {
    pub obstacle: Obstacle,
    /// Where the obstacle is.
    pub span: Span,
    pub title: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Obstacle {
    MissingComma,
    ExtraComma,
    Semicolon,
    MissingJoiner,
    Computed,
    UnclosedString,
    UnopenedString,
    CurlyQuote,
    UnclosedBracket,
    Directive,
    TooLong,
    Encoding,
    BrokenXml,
    NotCsv,
    NoTileNumber,
}

impl Faults {
    pub fn is_empty(&self) -> bool {
        self.conflicts.is_empty() && self.unread.is_empty()
    }

    pub fn has_unknown_encoding(&self) -> bool {
        self.unread.first().is_some_and(|unread| unread.obstacle == Obstacle::Encoding)
    }

    pub(super) fn find_conflicts(&mut self, text: &Rope) {
        let (mut start, mut is_past_middle) = (None, false);
        each_line(text, 0..text.len_lines(), |index, line| {
            if line.starts_with(CONFLICT_START) {
                (self.has_marker, start) = (true, start.or(Some(index)));
            } else if line.trim_end() == CONFLICT_MIDDLE {
                is_past_middle = start.is_some();
            } else if is_past_middle && line.starts_with(CONFLICT_END) {
                self.conflicts.extend(start.take().map(|start| start..index + 1));
                is_past_middle = false;
            }
        });
    }
}

pub(super) fn has_marker(text: &Rope, lines: Range<usize>) -> bool {
    let mut has_marker = false;
    each_line(text, lines, |_, line| has_marker |= line.starts_with(CONFLICT_START));
    has_marker
}

/// UTF-32, or UTF-16 with no byte order mark, reads as text with a NUL beside each character.
pub(super) fn unknown_encoding(text: &Rope) -> Option<Unread> {
    let sample: Vec<char> = text.chars().take(WIDE_SAMPLE).collect();
    let nuls = sample.iter().filter(|&&c| c == '\0').count();
    let is_wide = nuls > 1 && (2..=4).contains(&(nuls * 5 / sample.len()));
    is_wide.then(|| Unread { obstacle: Obstacle::Encoding, span: text.line_span(0), title: None })
}

/// The text with only the first side of each conflict, so that its format can still be told.
pub(super) fn first_side(text: &str) -> std::borrow::Cow<'_, str> {
    if !text.contains(CONFLICT_START) {
        return text.into();
    }
    let (mut is_in_conflict, mut is_second_side) = (false, false);
    let is_kept = |line: &&str| {
        if line.starts_with(CONFLICT_START) || line.starts_with(CONFLICT_END) {
            (is_in_conflict, is_second_side) = (line.starts_with(CONFLICT_START), false);
            return false;
        }
        is_second_side |= is_in_conflict && (line.trim_end() == CONFLICT_MIDDLE || line.starts_with("|||||||"));
        !is_second_side
    };
    text.split_inclusive('\n').filter(is_kept).collect::<String>().into()
}
