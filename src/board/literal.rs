//! How a board stands in a host: what an edit needs to know to keep the program valid.

use std::borrow::Cow;

use crate::format::host::{Escapes, Interpolation, Quote};
use crate::text::Span;

/// Its spans count from the start of the board's first line, so it holds wherever the board moves.
#[derive(Clone, Debug, Default)]
pub struct Literal {
    pub span: Span,
    pub rows: Vec<LiteralRow>,
    pub comments: Vec<Span>,
    /// The code that states the width, or the height, if any does.
    pub declares_width: Option<String>,
    pub declares_height: Option<String>,
    /// Kept so that a change inside the literal need not look at the code around it.
    pub context: Context,
    pub is_flat: bool,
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
}

#[derive(Clone, Debug)]
pub struct LiteralRow {
    /// The row with its quotes, brackets and wrappers.
    pub item: Span,
    pub cells: CellWriting,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CellWriting {
    /// Inside these quotes, whether a row shares them or each cell has its own.
    Quoted(Quote),
    /// As numbers, names or a mixture. A cell's text takes in any quotes.
    Bare,
}

/// The text that stands for `value` inside these quotes. `None` where they cannot hold it.
pub fn escaped<'a>(value: &'a str, quote: &Quote) -> Option<Cow<'a, str>> {
    let is_one_unit = value.encode_utf16().count() == 1;
    if (quote.is_ascii && !value.is_ascii()) || (quote.is_character && !is_one_unit) || value.contains(char::is_control)
    {
        return None;
    }
    let mark = quote.mark.chars().next().unwrap_or('\n');
    let mut text = String::new();
    for c in value.chars() {
        let is_dollar = c == '$' && quote.interpolation == Interpolation::Dollar;
        match quote.escapes {
            Escapes::Backslash if c == mark || c == '\\' || is_dollar => text.push('\\'),
            Escapes::Few if c == mark || c == '\\' => text.push('\\'),
            Escapes::Doubled if c == mark => text.push(mark),
            Escapes::Unquoted if quote.mark.contains(c) => return None,
            Escapes::None | Escapes::Kept if c == mark && quote.mark.len() == 1 => return None,
            _ => {}
        }
        text.push(c);
    }
    Some(text.into())
}

/// Calls `visit` with each character that a string's content stands for, and where it is written.
pub fn unescape(content: &str, quote: &Quote, mut visit: impl FnMut(char, Span)) {
    let mut at = 0;
    while let Some(c) = content[at..].chars().next() {
        let rest = &content[at + c.len_utf8()..];
        let (meant, extra) = match quote.escapes {
            Escapes::Backslash if c == '\\' => after_backslash(rest),
            Escapes::Few if c == '\\' && (rest.starts_with('\\') || rest.starts_with(quote.mark)) => {
                (rest.chars().next(), 1)
            }
            Escapes::Doubled if content[at..].starts_with(quote.mark) && rest.starts_with(quote.mark) => (Some(c), 1),
            _ if c == '\r' => (Some('\n'), usize::from(rest.starts_with('\n'))),
            _ => (Some(c), 0),
        };
        let mut end = at + c.len_utf8() + extra;
        let rest = &content[end..];
        if meant.is_none() && quote.trims_continuations {
            end += rest.len() - rest.trim_start().len();
        }
        // The whole run is looked at from its first space, so a long one is passed once.
        let is_first_space = c == ' ' && quote.trims_line_ends && !content[..at].ends_with(' ');
        if let Some(after) = is_first_space
            .then(|| rest.trim_start_matches(' '))
            .filter(|after| after.is_empty() || after.starts_with(['\n', '\r']))
        {
            at = content.len() - after.len();
            continue;
        }
        meant.into_iter().for_each(|meant| visit(meant, at..end));
        at = end;
    }
}

/// The character that an escape means, and how many bytes of `rest` it takes. Before a line break it means none.
fn after_backslash(rest: &str) -> (Option<char>, usize) {
    let digits = |from: usize, most: usize, radix: u32| {
        let length = rest.get(from..)?.chars().take(most).take_while(|c| c.is_digit(radix)).count();
        Some((u32::from_str_radix(&rest[from..from + length], radix).ok()?, from + length))
    };
    let coded = match rest.as_bytes() {
        [b'\r', b'\n', ..] => return (None, 2),
        [b'\n' | b'\r', ..] => return (None, 1),
        [b'n', ..] => Some((10, 1)),
        [b'r', ..] => Some((13, 1)),
        [b't', ..] => Some((9, 1)),
        [b's', ..] => Some((32, 1)),
        [b'u', b'{', ..] => {
            digits(2, 6, 16).filter(|&(_, end)| rest[end..].starts_with('}')).map(|(code, end)| (code, end + 1))
        }
        [b'u', ..] => digits(1, 4, 16).map(|(high, end)| {
            match digits(end + 2, 4, 16).filter(|_| rest[end..].starts_with("\\u")) {
                Some((low @ 0xdc00..0xe000, end)) if (0xd800..0xdc00).contains(&high) => {
                    (0x10000 + ((high - 0xd800) << 10) + low - 0xdc00, end)
                }
                _ => (high, end),
            }
        }),
        [b'U', ..] => digits(1, 8, 16),
        [b'x', ..] => digits(1, 2, 16),
        [b'0'..=b'7', ..] => digits(0, 3, 8),
        [mark, ..] if b"\\'\"`$#/?{".contains(mark) => Some((u32::from(*mark), 1)),
        _ => None,
    };
    // Python, which is where this is common, keeps a backslash that escapes nothing.
    coded.map_or((Some('\\'), 0), |(code, length)| {
        (Some(char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER)), length)
    })
}

/// Whether a string's content has code in it.
pub fn interpolates(content: &str, quote: &Quote) -> bool {
    let is_live = |at: usize| {
        quote.escapes != Escapes::Backslash
            || content[..at].bytes().rev().take_while(|&byte| byte == b'\\').count() % 2 == 0
    };
    let starts_name = |at: usize| content[at..].starts_with(|c: char| c.is_alphabetic() || c == '_');
    let any = |mark: &str, is_code: &dyn Fn(usize) -> bool| {
        content.match_indices(mark).any(|(at, _)| is_code(at + mark.len()) && is_live(at))
    };
    match quote.interpolation {
        Interpolation::None => false,
        Interpolation::Marks(marks) => marks.iter().any(|mark| any(mark, &|_| true)),
        Interpolation::Dollar => any("$", &|at| starts_name(at) || content[at..].starts_with('{')),
        Interpolation::Hash => any("#{", &|_| true) || any("#@", &starts_name) || any("#$", &starts_name),
    }
}
