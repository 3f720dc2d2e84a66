//! How a board stands in a host: what an edit needs to know to keep the program valid.

use crate::format::host::Language;
use crate::format::quote::Quote;
use crate::text::Span;

/// Its spans count from the start of the board's first line, so it holds wherever the board moves.
#[derive(Clone, Debug)]
pub struct Literal {
    pub language: &'static Language,
    pub span: Span,
    pub rows: Vec<LiteralRow>,
    pub comments: Vec<Span>,
    /// The code that states the width, or the height, if any does.
    pub declares_width: Option<String>,
    pub declares_height: Option<String>,
    /// Kept so that a change inside the literal need not look at the code around it.
    pub context: Context,
    pub is_flat: bool,
    /// Among bare cells, the first that is a string, for new ones to be written like.
    pub string_model: Option<StringModel>,
}

/// What the code around a literal says of it.
#[derive(Clone, Debug, Default, Hash)]
pub struct Context {
    pub title: Option<String>,
    /// A `width` or `height` beside it, and how that is written.
    pub width: Option<(usize, String)>,
    pub height: Option<(usize, String)>,
    pub declared_width: Option<String>,
    pub declared_height: Option<String>,
    /// Its type holds fewer numbers than an `int`, or none below 0.
    pub has_narrow_numbers: bool,
    /// Those keys beside it that a format asks for.
    pub beside: Vec<(String, Stated)>,
}

/// The value of a key beside a board.
#[derive(Clone, Debug, Hash)]
pub enum Stated {
    /// One, or the x and y of a place.
    Numbers(Vec<i64>),
    Other(String),
    /// The key is there more than once.
    Repeated,
}

#[derive(Clone, Debug)]
pub struct LiteralRow {
    /// The row with its quotes, brackets and wrappers.
    pub item: Span,
    pub cells: CellWriting,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum CellWriting {
    /// Inside these quotes, whether a row shares them or each cell has its own.
    Quoted(Quote),
    /// As numbers, names or a mixture. A cell's text takes in any quotes.
    Bare,
    /// With an escape that gridls does not know, or in pieces with different quotes.
    Unsure,
}

#[derive(Clone, Debug)]
pub struct StringModel {
    pub quote: Quote,
    pub open: String,
    pub close: String,
}
