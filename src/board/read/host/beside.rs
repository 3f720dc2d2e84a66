//! The keys beside a board, such as `spawn: [1, 2]` in the object that holds it.

use rustc_hash::FxHashMap;

use super::tokens::{Kind, Part, Tokens};
use crate::board::literal::{Context, Stated};
use crate::board::{Board, Cell, Fact};
use crate::format::host::Quirk;
use crate::text::Span;
use crate::text::wording::{clipped, quoted};

/// How many tokens a value may have outside its brackets.
const LONGEST_VALUE: usize = 16;

/// The keys of one object, call, block or file.
#[derive(Default)]
struct Scope {
    /// The tokens where a table or a function begins that has no brackets around it.
    sections: Vec<usize>,
    /// By section and name.
    values: FxHashMap<(usize, String), Vec<Part>>,
}

/// Finds the keys with these names. Each scope is looked into once, however many boards it holds.
pub struct KeyFinder<'a> {
    tokens: &'a Tokens<'a>,
    names: Vec<&'a str>,
    scopes: FxHashMap<Option<usize>, Scope>,
}

impl<'a> KeyFinder<'a> {
    pub fn new(tokens: &'a Tokens<'a>, names: Vec<&'a str>) -> Self {
        Self { tokens, names, scopes: FxHashMap::default() }
    }

    /// For the literal that starts at this token. `parents` are the brackets around it, from the nearest.
    pub fn stated(&mut self, literal: usize, parents: impl Iterator<Item = usize>) -> Vec<(String, Stated)> {
        let tokens = self.tokens;
        let stated = |values: Vec<Part>| match &values[..] {
            [value] => match tokens.numbers(value.clone()) {
                Some(numbers) => Stated::Numbers(numbers.into_iter().map(|(number, _)| number).collect()),
                None => Stated::Other(clipped(&tokens.source[tokens.text_span(value)])),
            },
            _ => Stated::Repeated,
        };
        self.values(literal, parents).into_iter().map(|(name, values)| (name.into(), stated(values))).collect()
    }

    /// The text of the numbers of the first key.
    pub fn spans(&mut self, literal: usize, parents: impl Iterator<Item = usize>) -> Option<Vec<Span>> {
        let (_, values) = self.values(literal, parents).pop()?;
        Some(self.tokens.numbers(values.first()?.clone())?.into_iter().map(|(_, span)| span).collect())
    }

    fn values(&mut self, literal: usize, mut parents: impl Iterator<Item = usize>) -> Vec<(&'a str, Vec<Part>)> {
        let (tokens, names) = (self.tokens, &self.names);
        if names.is_empty() {
            return Vec::new();
        }
        let is_wrapper =
            |open: usize| tokens.kind(open) == Some(Kind::Open(b'(')) && tokens.elements(open).nth(1).is_none();
        let parent = parents.find(|&open| !is_wrapper(open));
        let scope = self.scopes.entry(parent).or_insert_with(|| tokens.scope(parent, names));
        let section = scope.sections.partition_point(|&start| start <= literal);
        let found = |&name: &&'a str| {
            let values = scope.values.get(&(section, name.into()))?;
            Some((name, values[..values.len().min(2)].to_vec()))
        };
        names.iter().filter_map(found).collect()
    }
}

impl Tokens<'_> {
    fn scope(&self, parent: Option<usize>, names: &[&str]) -> Scope {
        let (mut at, end) =
            parent.map_or((0, self.tokens.len()), |open| (open + 1, self.partner(open).unwrap_or(open)));
        let mut scope = Scope::default();
        while at < end {
            let is_table = self.language.has(Quirk::Data) && parent.is_none() && self.text(at) == "[";
            if self.tokens[at].starts_line
                && (is_table || ["def", "class", "func", "function"].contains(&self.text(at)))
            {
                scope.sections.push(at);
            }
            if let Some((name, value)) = self.entry(at, end).filter(|(name, _)| names.contains(name)) {
                scope.values.entry((scope.sections.len(), name.into())).or_default().push(value);
            }
            at = self.after(at);
        }
        scope
    }

    /// `name: value`, `name = value` or `name => value`, before the token `end`.
    fn entry(&self, at: usize, end: usize) -> Option<(&str, Part)> {
        let start = match (self.kind(at + 1)?, self.kind(at + 2)?) {
            (Kind::Mark(b'='), Kind::Mark(b'>')) => at + 3,
            (Kind::Mark(b':' | b'='), Kind::Mark(b':' | b'=')) => return None,
            (Kind::Mark(b':' | b'='), _) => at + 2,
            _ => return None,
        };
        let is_in_value = |&at: &usize| {
            at < end
                && !matches!(self.tokens[at].kind, Kind::Mark(b',' | b';'))
                && (at == start || !self.tokens[at].starts_line)
        };
        let tokens = std::iter::successors(Some(start), |&at| Some(self.after(at)));
        let last = tokens.take(LONGEST_VALUE).take_while(is_in_value).last()?;
        Some((self.name(at)?, start..self.after(last)))
    }

    fn whole_number(&self, part: Part) -> Option<(i64, Span)> {
        let span = (!part.is_empty()).then(|| self.text_span(&part))?;
        Some((self.source[span.clone()].parse().ok()?, span))
    }

    /// A number, or the x and y of a place, which may be wrapped as in `Point(1, 2)`.
    fn numbers(&self, value: Part) -> Option<Vec<(i64, Span)>> {
        if let Some(number) = self.whole_number(value.clone()) {
            return Some(vec![number]);
        }
        let open = self.partner(value.end - 1).filter(|&open| (value.start..open).all(|at| self.is_wrapping(at)))?;
        let field = |names: [&str; 2]| {
            self.elements(open).find_map(|element| {
                let start = element.start + usize::from(self.kind(element.start) == Some(Kind::Mark(b'.')));
                let (name, value) = self.entry(start, element.end)?;
                names.contains(&&*name.to_ascii_lowercase()).then_some(value)
            })
        };
        match (field(["x", "col"]), field(["y", "row"])) {
            (Some(x), Some(y)) => Some(vec![self.whole_number(x)?, self.whole_number(y)?]),
            _ => self
                .elements(open)
                .map(|element| self.whole_number(element))
                .collect::<Option<Vec<_>>>()
                .filter(|pair| pair.len() == 2),
        }
    }
}

/// Gives the board what its format's keys say, or else the reason why they say nothing.
pub fn read_into(board: &mut Board, context: &Context) {
    const PLACE: &str = "a place such as [1, 2] or { x: 1, y: 2 }";
    let (format, span) = (board.format.clone(), board.row_span(0));
    let mut numbers = |key: &Option<String>, length: usize, expected: &str| {
        let name = key.as_deref()?;
        let fault = match context.beside.iter().find(|(found, _)| found == name).map(|(_, stated)| stated) {
            Some(Stated::Numbers(numbers)) if numbers.len() == length && (length > 1 || numbers[0] >= 0) => {
                return Some(numbers.clone());
            }
            Some(Stated::Numbers(_)) => format!("should be {expected}"),
            Some(Stated::Other(text)) => format!("is {}, and should be {expected}", quoted(text)),
            Some(Stated::Repeated) => "is set more than once, so it is not clear which is meant".into(),
            None => format!("is missing. It should be {expected}"),
        };
        let message = format!("The key {} beside this board {fault}.", quoted(name));
        board.facts.push(Fact::BadHeader { span: span.clone(), message, fix: None });
        None
    };
    let [start, goal] = [&format.keys.start, &format.keys.goal].map(|key| numbers(key, 2, PLACE));
    let [need, par] = [&format.keys.need, &format.keys.par].map(|key| numbers(key, 1, "a whole number"));
    let header = &mut board.header;
    [header.start, header.goal] =
        [start, goal].map(|place| place.map(|xy| (Cell { x: xy[0], y: xy[1] }, span.clone())));
    [header.need, header.par] = [need, par].map(|count| count.map(|count| (count[0] as usize, span.clone())));
}
