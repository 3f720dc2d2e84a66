//! What a reader noticed beside the cells. `rules` turns these into diagnostics.

use std::ops::Range;

use super::Cell;
use super::list::Shift;
use crate::text::{Span, TextEdit};

#[derive(Clone, Debug)]
pub enum Fact {
    TooLarge {
        span: Span,
        what: String,
    },
    /// `template` is the line as it should be, with `{width}` and `{height}` to fill in.
    MalformedSize {
        span: Span,
        is_missing: bool,
        template: String,
    },
    BadHeader {
        span: Span,
        message: String,
        fix: Option<(String, TextEdit)>,
    },
    StrayText {
        lines: Range<usize>,
        is_above: bool,
    },
    BlankLines(Range<usize>),
    /// These blank lines stand between blocks of rows, in a format that has one board a file.
    Split(Range<usize>),
    /// A comment after a row, or on a line between rows.
    Comment(Span),
    /// A quoted CSV field that its line does not close: from the quote to the line's end.
    OpenQuote(Span),
    /// The board is one half of a board that these blank lines cut in two.
    CutInTwo {
        lines: Range<usize>,
        is_upper_half: bool,
    },
    /// A line of a flowing grid that has the right total.
    UnevenLine {
        span: Span,
        found: usize,
        first: Cell,
    },
    /// A flowing grid has this many values.
    ValueCount(usize),
    Texture {
        span: Span,
        path: String,
    },
    /// These two are of a maze with walls between its cells. A hole is in its outer wall.
    BrokenWall(Flaw),
    Hole(Flaw),
}

#[derive(Clone, Debug)]
pub struct Flaw {
    pub span: Span,
    pub cell: Option<Cell>,
    pub message: String,
    /// With their titles, best first.
    pub fixes: Vec<(String, TextEdit)>,
}

impl Fact {
    pub(super) fn shift(&mut self, shift: Shift) {
        match self {
            Fact::BadHeader { span, fix, .. } => {
                *span = shift.of_span(span);
                fix.iter_mut().for_each(|(_, edit)| edit.span = shift.of_span(&edit.span));
            }
            Fact::TooLarge { span, .. }
            | Fact::MalformedSize { span, .. }
            | Fact::UnevenLine { span, .. }
            | Fact::Texture { span, .. }
            | Fact::Comment(span)
            | Fact::OpenQuote(span) => *span = shift.of_span(span),
            Fact::StrayText { lines, .. }
            | Fact::CutInTwo { lines, .. }
            | Fact::BlankLines(lines)
            | Fact::Split(lines) => *lines = shift.of_lines(lines),
            Fact::BrokenWall(flaw) | Fact::Hole(flaw) => {
                flaw.span = shift.of_span(&flaw.span);
                flaw.fixes.iter_mut().for_each(|(_, edit)| edit.span = shift.of_span(&edit.span));
            }
            Fact::ValueCount(_) => {}
        }
    }
}

/// The numbers above the grid. Those beside a board in a host have the span of its first row.
#[derive(Clone, Debug, Default)]
pub struct Header {
    pub width: Option<Number>,
    pub height: Option<Number>,
    pub start: Option<(Cell, Span)>,
    pub goal: Option<(Cell, Span)>,
    pub need: Option<(usize, Span)>,
    pub par: Option<(usize, Span)>,
    /// The rows are `height` wide and `width` many.
    pub is_swapped: bool,
}

#[derive(Clone, Debug)]
pub struct Number {
    pub value: usize,
    /// `None` for a size that the format fixes.
    pub span: Option<Span>,
}

impl Header {
    pub(super) fn shift(&mut self, shift: Shift) {
        let sizes = self.width.iter_mut().chain(&mut self.height).flat_map(|number| &mut number.span);
        let places = self.start.iter_mut().chain(&mut self.goal).map(|(_, span)| span);
        let counts = self.need.iter_mut().chain(&mut self.par).map(|(_, span)| span);
        sizes.chain(places).chain(counts).for_each(|span| *span = shift.of_span(span));
    }

    /// The text from the first size to the last.
    pub fn size_span(&self) -> Option<Span> {
        let spans = || self.width.iter().chain(&self.height).flat_map(|number| &number.span);
        Some(spans().map(|span| span.start).min()?..spans().map(|span| span.end).max()?)
    }

    pub fn size(&self) -> Option<(usize, usize)> {
        Some((self.width.as_ref()?.value, self.height.as_ref()?.value))
    }

    /// The edits that make it declare this size.
    pub fn resized(&self, width: usize, height: usize) -> Vec<TextEdit> {
        let changed = |number: &Option<Number>, value: usize| {
            number
                .as_ref()
                .filter(|number| number.value != value)
                .and_then(|number| Some(TextEdit::replace(number.span.clone()?, value.to_string())))
        };
        let mut edits: Vec<_> = changed(&self.width, width).into_iter().chain(changed(&self.height, height)).collect();
        edits.sort_by_key(|edit| edit.span.start);
        // One number may be both.
        edits.dedup_by_key(|edit| edit.span.start);
        edits
    }
}

/// Moves that are stored below a board.
#[derive(Clone, Debug)]
pub struct StoredMoves {
    pub lines: Range<usize>,
    /// Titled as a solution, and not as a saved game.
    pub is_solution: bool,
}
