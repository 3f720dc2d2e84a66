//! A run of tokens: an expression, a statement or a block. Their ends are told by brackets and indentation, in any language.

use super::spot::Spot;
use super::words::Senses;

/// No passage that matters is longer, and a limit keeps odd files from taking long.
const LONGEST: usize = 4000;
const OPERATORS: [&str; 12] = ["+", "-", "*", "/", "=", "&", "|", ".", "?", "and", "or", "\\"];

#[derive(Clone, Copy)]
pub struct Passage<'a> {
    pub start: Spot<'a>,
    pub len: usize,
}

impl<'a> Passage<'a> {
    /// `end` is the token after it.
    pub fn between(start: Spot<'a>, end: Spot<'a>) -> Self {
        Self { start, len: end.at.min(start.source.facts.len()).saturating_sub(start.at) }
    }

    pub fn of(spot: Spot<'a>) -> Self {
        Self { start: spot, len: 1 }
    }

    /// What an opening bracket encloses.
    pub fn inside(open: Spot<'a>) -> Self {
        Self::between(open.next(), open.partner().unwrap_or(open))
    }

    /// Up to `count` tokens just before a spot.
    pub fn before(spot: Spot<'a>, count: usize) -> Self {
        Self::between(Spot { at: spot.at.saturating_sub(count), ..spot }, spot)
    }

    /// Up to a comma, a semicolon, a closing bracket or the end of the line.
    pub fn expression(start: Spot<'a>) -> Self {
        Self::until(start, |spot| spot.is_any(&[",", ";"]))
    }

    /// The same, but past commas.
    pub fn rest_of_statement(start: Spot<'a>) -> Self {
        Self::until(start, |spot| spot.is(";"))
    }

    fn until(start: Spot<'a>, is_end: impl Fn(Spot) -> bool) -> Self {
        let goes_on = |spot: Spot| {
            let is_continued = spot.previous().is_any(&OPERATORS) || spot.is(".") || spot.follows("=>");
            spot.exists() && !spot.is_close() && !is_end(spot) && (spot == start || !spot.starts_line() || is_continued)
        };
        let mut end = start;
        while goes_on(end) && end.at - start.at < LONGEST {
            end = end.after();
        }
        Self::between(start, end)
    }

    /// The names, dots and brackets that end just before a spot, such as `self.map[y][x]`.
    pub fn operand_before(end: Spot<'a>) -> Self {
        let mut start = end;
        while end.at - start.at < LONGEST {
            let last = start.previous();
            let is_joined = start == end || start.is_any(&[".", "[", "(", ":", "-"]);
            start = match last.partner() {
                Some(open) if last.is_any(&[")", "]"]) && is_joined && !open.previous().is_any(&["if", "while"]) => {
                    open
                }
                _ if (last.is_name() || last.is_number()) && is_joined && !is_keyword(last) => last,
                _ if start != end && last.is(".") => last,
                _ if start != end && (start.follows("->") || start.follows("::")) => start.shifted(-2),
                _ => break,
            };
            if start.starts_line() {
                break;
            }
        }
        Self::between(start, end)
    }

    /// From the start of its statement, or of its line, up to a spot.
    pub fn statement_before(end: Spot<'a>) -> Self {
        let mut start = end;
        while !start.starts_line() && !start.previous().is_any(&[";", "{", "}"]) && end.at - start.at < 200 {
            start = start.previous();
        }
        Self::between(start, end)
    }

    /// From a spot, the rest of its line and the lines below that are indented further than `header`.
    pub fn indented(start: Spot<'a>, header: Spot<'a>) -> Self {
        let mut end = start;
        while end.exists() && !end.is_close() && end.at - start.at < 8 * LONGEST {
            if end.starts_line() && end.indent() <= header.indent() {
                break;
            }
            end = end.after();
        }
        Self::between(start, end)
    }

    pub fn end(self) -> Spot<'a> {
        self.start.shifted(self.len as isize)
    }

    pub fn last(self) -> Spot<'a> {
        self.end().previous()
    }

    pub fn is_empty(self) -> bool {
        self.len == 0
    }

    pub fn contains(self, spot: Spot) -> bool {
        spot.id().0 == self.start.id().0 && (self.start.at..self.end().at).contains(&spot.at)
    }

    /// Its first tokens.
    pub fn first(self, count: usize) -> Self {
        Self { len: self.len.min(count), ..self }
    }

    pub fn spots(self) -> impl DoubleEndedIterator<Item = Spot<'a>> + Clone {
        (0..self.len).map(move |nth| self.start.shifted(nth as isize))
    }

    /// The tokens that are in none of its own brackets.
    pub fn outer_spots(self) -> impl Iterator<Item = Spot<'a>> + Clone {
        std::iter::successors(Some(self.start), |spot| Some(spot.after())).take_while(move |&spot| self.contains(spot))
    }

    pub fn split(self, mark: &str) -> Vec<Self> {
        let (mut parts, mut start) = (Vec::new(), self.start);
        for end in self.outer_spots().filter(|spot| spot.is(mark)).chain([self.end()]) {
            parts.push(Self::between(start, end));
            start = end.next();
        }
        parts.retain(|part| !part.is_empty());
        parts
    }

    pub fn senses(self) -> Senses {
        self.spots().map(Spot::senses).collect()
    }

    pub fn has(self, text: &str) -> bool {
        self.spots().any(|spot| spot.is(text))
    }

    pub fn has_any(self, texts: &[&str]) -> bool {
        self.spots().any(|spot| spot.is_any(texts))
    }

    pub fn has_marks(self, marks: &str) -> bool {
        self.spots().any(|spot| spot.reads(marks))
    }
}

/// The parts between the commas of a bracket.
pub fn arguments(open: Spot) -> Vec<Passage> {
    Passage::inside(open).split(",")
}

pub fn is_keyword(spot: Spot) -> bool {
    spot.is_any(&[
        "if", "elif", "elsif", "elseif", "else", "while", "for", "foreach", "switch", "match", "when", "case",
        "return", "and", "or", "not", "in", "catch", "unless", "until", "new", "then", "do", "with", "using", "sizeof",
        "guard",
    ])
}
