//! What the code around a literal says of it: its title, and any size that it is declared to have.

use rustc_hash::FxHashMap;

use super::shapes::{Candidate, Shape};
use super::tokens::{Kind, Tokens};
use crate::board::literal::Context;
use crate::format::host::Quirk;
use crate::text::wording::clipped;

/// How many enclosing lists and objects a title names.
const DEEPEST_TITLE: usize = 6;
/// How many tokens a declaration may have.
const LONGEST_DECLARATION: usize = 40;
const DECLARING: [&str; 10] = ["let", "var", "val", "const", "static", "mut", "export", "pub", "final", "readonly"];

/// An enclosing bracket, and how many commas have been passed inside it.
#[derive(Clone, Copy)]
pub struct Parent {
    pub open: usize,
    pub commas: usize,
}

/// The `width`, `height` and `name` in each bracket that has been asked about.
#[derive(Default)]
pub struct Siblings {
    by_bracket: FxHashMap<Option<usize>, Context>,
    /// The file's first array type of two lengths, once it has been looked for.
    sized_type: Option<Option<String>>,
}

impl Tokens<'_> {
    pub fn context(&self, candidate: &Candidate, parents: &[Parent], siblings: &mut Siblings) -> Context {
        let start = candidate.part.start;
        let parent = parents.last().map(|parent| parent.open);
        let mut context = siblings.by_bracket.entry(parent).or_insert_with(|| self.stated_in(parent)).clone();
        let name = context.title.take().filter(|_| matches!(candidate.shape, Shape::Flat(_)) && parent.is_some());
        context.title = match self.tokens[start].kind {
            Kind::Word => Some(start..candidate.part.end)
                .and_then(|part| {
                    part.take_while(|&at| matches!(self.tokens[at].kind, Kind::Word | Kind::Mark(b'.')))
                        .filter(|&at| self.kind(at + 1) != Some(Kind::Open(b'(')) && self.tokens[at].kind == Kind::Word)
                        .last()
                })
                .map(|at| self.text(at).into()),
            _ => name.or_else(|| self.title(start, parents, 0)),
        }
        .map(|title| clipped(&title));
        if self.language.has(Quirk::SizedArrays) {
            (context.declared_width, context.declared_height) =
                self.declared(candidate, parents, &mut siblings.sized_type);
        }
        context.has_narrow_numbers = self.names_narrow_type(start, parents);
        context
    }

    /// Whether the declaration of the value, or of a list that holds it, names a type such as `u8` or `unsigned`.
    fn names_narrow_type(&self, value: usize, parents: &[Parent]) -> bool {
        let is_narrow = |word: &str| {
            let word = word.to_ascii_lowercase();
            ["byte", "char", "short", "unsigned", "uint", "int8", "int16"].iter().any(|part| word.contains(part))
                || ["u8", "i8", "u16", "i16", "u32", "u64", "usize"].contains(&&*word)
        };
        let values = parents.iter().rev().take(DEEPEST_TITLE).map(|parent| parent.open).chain([value]);
        let mut declarations = values.filter_map(|value| Some(self.before(value).last()?..value)).flatten();
        declarations.any(|at| self.tokens[at].kind == Kind::Word && is_narrow(self.text(at)))
    }

    /// A key or a variable, without its quotes.
    pub fn name(&self, at: usize) -> Option<&str> {
        self.string(at)
            .map(|text| &self.source[text.content.clone()])
            .or_else(|| (self.kind(at)? == Kind::Word).then(|| self.text(at)))
    }

    fn stated_in(&self, parent: Option<usize>) -> Context {
        let (mut at, end) =
            parent.map_or((0, self.tokens.len()), |open| (open + 1, self.partner(open).unwrap_or(open)));
        let mut stated = Context::default();
        while at + 2 < end {
            let is_whole_value = || {
                self.tokens
                    .get(at + 3)
                    .is_none_or(|next| next.starts_line || matches!(next.kind, Kind::Mark(b',' | b';') | Kind::Close))
            };
            if let (Kind::Mark(b':' | b'='), Some(key), Some(value)) =
                (self.tokens[at + 1].kind, self.name(at).filter(|key| key.len() < 24), self.name(at + 2))
            {
                let size = || {
                    value
                        .parse()
                        .ok()
                        .filter(|&size| size > 0 && is_whole_value())
                        .map(|size| (size, self.source[self.span(at).start..self.span(at + 2).end].into()))
                };
                let key = key.to_ascii_lowercase();
                match key
                    .trim_start_matches("map")
                    .trim_start_matches("level")
                    .trim_start_matches("grid")
                    .trim_start_matches('_')
                {
                    "width" | "w" | "cols" | "columns" => stated.width = size().or(stated.width),
                    "height" | "h" | "rows" => stated.height = size().or(stated.height),
                    "name" if self.string(at + 2).is_some() => stated.title = Some(value.into()),
                    _ => {}
                }
            }
            at = self.after(at);
        }
        stated
    }

    /// The tokens before this one in its statement or element, from the nearest. Brackets count as their opening one.
    fn before(&self, at: usize) -> impl Iterator<Item = usize> {
        let previous = |&at: &usize| {
            let last = at.checked_sub(1)?;
            let token = &self.tokens[last];
            let goes_on = matches!(token.kind, Kind::Mark(b'=' | b':' | b'\\'))
                || self.tokens[at].kind == Kind::Open(b'{')
                || self.tokens[at].kind == Kind::Mark(b'=');
            match token.kind {
                _ if self.tokens[at].starts_line && !goes_on => None,
                Kind::Mark(b',' | b';') | Kind::Open(_) => None,
                Kind::Close => self.partner(last).filter(|&open| self.tokens[open].kind != Kind::Open(b'{')),
                _ => Some(last),
            }
        };
        std::iter::successors(Some(at), previous).skip(1).take(LONGEST_DECLARATION)
    }

    /// The variable or key that the value at this token is given to, and whether it is a key.
    fn holder(&self, value: usize) -> Option<String> {
        let before: Vec<usize> = self.before(value).collect();
        let is_colon = |&at: &usize| {
            self.tokens[at].kind == Kind::Mark(b':')
                && !self.language.has(Quirk::MethodColons)
                && ![at.wrapping_sub(1), at + 1].into_iter().any(|other| self.kind(other) == Some(Kind::Mark(b':')))
        };
        let Some(equals) = before.iter().position(|&at| self.tokens[at].kind == Kind::Mark(b'=')) else {
            return self.name(before.iter().find(|at| is_colon(at))?.checked_sub(1)?).map(String::from);
        };
        let left = &before[equals + 1..];
        // In `const LEVEL: &str = …`, what follows the colon is a type.
        let is_annotation = |&nth: &usize| {
            is_colon(&left[nth])
                && nth + 1 < left.len()
                && left[nth + 1..]
                    .iter()
                    .skip(1)
                    .all(|&at| DECLARING.contains(&self.text(at)) || self.text(at) == "." || self.text(at) == "self")
                && !["else", "default"].contains(&self.text(left[nth + 1]))
        };
        let left = (0..left.len()).rfind(is_annotation).map_or(left, |colon| &left[colon + 1..]);
        let name = left.iter().position(|&at| self.name(at).is_some());
        let subscripts = left[..name.unwrap_or(left.len())]
            .iter()
            .rev()
            .filter(|&&at| self.tokens[at].kind == Kind::Open(b'[') && self.after(at) == at + 3);
        let is_declaration = name.is_some_and(|name| {
            name + 1 < left.len() && self.text(left[name + 1]) != "." && self.language.has(Quirk::SizedArrays)
        });
        let subscripts: String = subscripts
            .filter(|_| !is_declaration)
            .map(|&open| format!("[{}]", self.name(open + 1).unwrap_or_default()))
            .collect();
        Some(format!("{}{subscripts}", name.and_then(|name| self.name(left[name])).unwrap_or_default()))
            .filter(|name| !name.is_empty())
    }

    fn title(&self, value: usize, parents: &[Parent], depth: usize) -> Option<String> {
        let holder = self.holder(value);
        let Some((parent, outer)) = parents.split_last().filter(|_| depth < DEEPEST_TITLE) else { return holder };
        let outer_title = || self.title(parent.open, outer, depth + 1);
        let is_call = self.tokens[parent.open].kind == Kind::Open(b'(')
            && self.kind(parent.open.wrapping_sub(1)) == Some(Kind::Word);
        match holder {
            Some(holder) if self.is_value(parent.open) && !is_call => {
                let joint = if holder.starts_with('[') { "" } else { "." };
                Some(outer_title().map_or(holder.clone(), |outer| format!("{outer}{joint}{holder}")))
            }
            Some(holder) => Some(holder),
            None if !self.is_value(parent.open) && self.tokens[parent.open].kind == Kind::Open(b'{') => None,
            None if self.tokens[parent.open].kind == Kind::Open(b'(')
                && self.elements(parent.open).nth(1).is_none() =>
            {
                outer_title()
            }
            None => Some(format!(
                "{}[{}]",
                outer_title()?,
                parent.commas + usize::from(self.language.has(Quirk::CountsFromOne))
            )),
        }
    }

    /// Whether a bracket opens a list or an object, and not the body of a function or a class.
    pub fn is_value(&self, open: usize) -> bool {
        let before: Vec<usize> = self.before(open).collect();
        let is_arrow = |at: usize| {
            self.tokens[at].kind == Kind::Mark(b'>')
                && matches!(self.kind(at.wrapping_sub(1)), Some(Kind::Mark(b'=' | b'-')))
        };
        let is_given = |&at: &usize| {
            matches!(self.tokens[at].kind, Kind::Mark(b'='))
                || (self.tokens[at].kind == Kind::Mark(b':') && at + 1 == open)
        };
        match before.first() {
            _ if self.tokens[open].kind != Kind::Open(b'{') => true,
            Some(&last) if self.tokens[last].kind == Kind::Open(b'(') || is_arrow(last) => false,
            _ => before.is_empty() || before.iter().any(is_given) || self.text(before[0]) == "&",
        }
    }

    /// `int name[4][5];`, or `[[u8; 4]; 3]`.
    fn first_sized_type(&self) -> Option<String> {
        let is = |at: usize, kind: Kind| self.kind(at) == Some(kind);
        let end = |at: usize| {
            let second = self.after(at);
            let is_declared =
                at > 1 && is(at - 1, Kind::Word) && is(at - 2, Kind::Word) && self.text(at - 2) != "return";
            match is(at + 1, Kind::Open(b'[')) {
                true => is(self.after(at + 1), Kind::Mark(b';')).then_some(second),
                false => (is_declared && is(second, Kind::Open(b'[')) && is(self.after(second), Kind::Mark(b';')))
                    .then(|| self.after(second)),
            }
        };
        (0..self.tokens.len())
            .filter(|&at| is(at, Kind::Open(b'[')))
            .find_map(|at| Some(self.source[self.text_span(&(at..end(at)?))].into()))
    }

    fn bracketed(&self, open: usize) -> String {
        self.source[self.text_span(&(open..self.after(open)))].into()
    }

    /// The square brackets in the declaration of a value, from the left.
    fn dimensions(&self, value: usize) -> Vec<usize> {
        let mut opens: Vec<usize> = self.before(value).filter(|&at| self.tokens[at].kind == Kind::Open(b'[')).collect();
        opens.reverse();
        opens
    }

    /// Whether these brackets of a type give a length. Those of a slice or a map give none.
    fn is_length(&self, open: usize) -> bool {
        let mut inside = (open + 1..self.after(open) - 1).take(LONGEST_DECLARATION);
        if self.language.has(Quirk::LengthAfterSemicolon) {
            return inside.any(|at| self.tokens[at].kind == Kind::Mark(b';'));
        }
        inside.any(|at| self.tokens[at].kind == Kind::Word && self.text(at) != "string")
    }

    fn std_array(&self, value: usize) -> Option<String> {
        let mut tokens = (value.saturating_sub(LONGEST_DECLARATION)..value)
            .rev()
            .take_while(|&at| !matches!(self.tokens[at].kind, Kind::Mark(b';') | Kind::Open(b'{')));
        let is_array = |at: usize| self.text(at) == "array" && self.kind(at + 1) == Some(Kind::Mark(b'<'));
        tokens.any(is_array).then(|| "std::array".into())
    }

    /// The code that gives the length of the list that opens at this token, if any does.
    pub fn declared_length(&self, open: usize) -> Option<String> {
        if !self.language.has(Quirk::SizedArrays) {
            return None;
        }
        let is_own = |&bracket: &usize| {
            // In `&[[u8; 4]]` the length is that of the inner brackets.
            let ends_with_inner = self.kind(self.after(bracket).saturating_sub(2)) == Some(Kind::Close);
            self.is_length(bracket) && !(self.language.has(Quirk::LengthAfterSemicolon) && ends_with_inner)
        };
        let outermost = self.dimensions(open).first().copied().filter(is_own);
        outermost.map(|bracket| self.bracketed(bracket)).or_else(|| self.std_array(open))
    }

    /// The lengths in the array's type: what fixes its width, and what fixes its height.
    fn declared(
        &self,
        candidate: &Candidate,
        parents: &[Parent],
        sized_type: &mut Option<Option<String>>,
    ) -> (Option<String>, Option<String>) {
        let (text, is_length) = (|open: usize| self.bracketed(open), |open: usize| self.is_length(open));
        let start = candidate.part.start;
        let own = self.dimensions(start);
        let enclosing = parents.iter().rev().take(DEEPEST_TITLE).take_while(|parent| self.is_value(parent.open));
        let inherited = enclosing
            .flat_map(|parent| {
                self.dimensions(parent.open)
                    .into_iter()
                    .skip(usize::from(!self.language.has(Quirk::LengthAfterSemicolon)))
            })
            .find(|&open| is_length(open))
            .map(text);
        let lengths: String = own.iter().map(|&open| text(open)).filter(|text| text != "[,]").collect();
        let is_one_side = !matches!(candidate.shape, Shape::Flat(_) | Shape::Lines(_));
        match own.iter().map(|&open| is_length(open)).collect::<Vec<_>>()[..] {
            [true] if is_one_side && gives_one_length(&lengths) => (inherited, Some(lengths)),
            [false, true] if is_one_side && !lengths.contains(',') => (Some(lengths), inherited),
            ref sides => {
                let both = sides.contains(&true).then_some(lengths).or(inherited).or_else(|| self.std_array(start));
                // With no brackets of its own, its type may be an alias, a field or a function's result.
                let may_be_named = sides.is_empty()
                    && matches!(candidate.shape, Shape::Lists(_))
                    && self.kind(start.wrapping_sub(1)) != Some(Kind::Mark(b'!'));
                let both = both.or_else(|| {
                    may_be_named.then(|| sized_type.get_or_insert_with(|| self.first_sized_type()).clone())?
                });
                (both.clone(), both)
            }
        }
    }
}

/// `[4]` or `[Row; 4]`, but not `[4, 3]` or `[[u8; 4]; 3]`.
fn gives_one_length(lengths: &str) -> bool {
    !lengths.contains(',') && lengths.matches(';').count() < 2 && !lengths.contains("]; ")
}
