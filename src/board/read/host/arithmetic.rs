//! Working out arithmetic on numbers and names, as its language would.

use super::tokens::{Kind, Tokens};
use crate::format::host::Quirk;

const DEEPEST: usize = 32;
const FRACTIONAL_TYPES: [&str; 9] =
    ["float", "double", "decimal", "f32", "f64", "float32", "float64", "cgfloat", "real"];
const WHOLE_TYPES: [&str; 8] = ["int", "long", "short", "i32", "i64", "u32", "usize", "unsigned"];

/// Whether a type holds only whole numbers. `None` for a word that is no type of number.
pub fn is_whole_type(word: &str) -> Option<bool> {
    let is_among = |types: &[&str]| types.iter().any(|known| known.eq_ignore_ascii_case(word));
    (is_among(&WHOLE_TYPES) || is_among(&FRACTIONAL_TYPES)).then(|| is_among(&WHOLE_TYPES))
}

/// Gives the value of a name, which may have an owner before a dot.
type Names<'a> = dyn FnMut(&str, Option<&str>) -> Option<Amount> + 'a;

#[derive(Clone, Copy, Debug)]
pub struct Amount {
    pub value: f64,
    is_whole: bool,
}

impl Amount {
    pub fn with_value(self, value: f64) -> Self {
        Self { value, ..self }
    }

    pub fn cast(self, is_whole: bool) -> Self {
        Self { value: if is_whole { self.value.trunc() } else { self.value }, is_whole }
    }
}

pub struct Reader<'a, 'b> {
    names: &'b mut Names<'b>,
    tokens: &'a Tokens<'a>,
    at: usize,
    end: usize,
    /// How many brackets and signs it is inside.
    depth: usize,
}

impl<'a, 'b> Reader<'a, 'b> {
    pub fn new(tokens: &'a Tokens<'a>, at: usize, names: &'b mut Names<'b>) -> Self {
        Self { tokens, names, at, end: tokens.tokens.len(), depth: 0 }
    }

    /// `None` unless arithmetic is all that the value is.
    pub fn whole_value(mut self) -> Option<Amount> {
        let amount = self.sum()?;
        let is_at_end = self
            .tokens
            .tokens
            .get(self.at)
            .is_none_or(|next| next.starts_line || matches!(next.kind, Kind::Mark(b',' | b';') | Kind::Close));
        (is_at_end && amount.value.is_finite()).then_some(amount)
    }

    /// `None` unless all up to the token `end` is arithmetic.
    pub fn value_until(mut self, end: usize) -> Option<Amount> {
        self.end = end;
        self.sum().filter(|amount| self.at == end && amount.value.is_finite())
    }

    fn text(&self, ahead: usize) -> &'a str {
        if self.at + ahead < self.end { self.tokens.text(self.at + ahead) } else { "" }
    }

    /// Passes over these marks, if they come next. At the start of a line, they go on with the value only inside brackets.
    fn takes(&mut self, marks: &str) -> bool {
        let is_next = (0..marks.len()).all(|nth| self.text(nth) == &marks[nth..=nth])
            && (self.depth > 0 || !self.tokens.tokens[self.at].starts_line || marks.starts_with(['*', '/']));
        self.at += if is_next { marks.len() } else { 0 };
        is_next
    }

    fn sum(&mut self) -> Option<Amount> {
        let mut sum = self.product()?;
        while let Some((_, sign)) = [("+", 1.0), ("-", -1.0)].into_iter().find(|(mark, _)| self.takes(mark)) {
            let term = self.product()?;
            sum = Amount { value: sum.value + sign * term.value, is_whole: sum.is_whole && term.is_whole };
        }
        Some(sum)
    }

    fn product(&mut self) -> Option<Amount> {
        let mut product = self.signed()?;
        while let Some(mark) = ["*", "//", "~/", "/"].into_iter().find(|mark| self.takes(mark)) {
            let factor = self.signed()?;
            let (is_whole, quotient) = (product.is_whole && factor.is_whole, product.value / factor.value);
            product = match mark {
                "*" => Amount { value: product.value * factor.value, is_whole },
                "//" => Amount { value: quotient.floor(), is_whole },
                _ => Amount { value: quotient, is_whole }
                    .cast(mark == "~/" || (is_whole && self.tokens.language.has(Quirk::WholeDivision))),
            };
        }
        Some(product)
    }

    fn nested(&mut self, read: fn(&mut Self) -> Option<Amount>) -> Option<Amount> {
        self.depth += 1;
        let amount = if self.depth > DEEPEST { None } else { read(self) };
        self.depth -= 1;
        amount
    }

    fn signed(&mut self) -> Option<Amount> {
        if let sign @ ("-" | "+") = self.text(0) {
            self.at += 1;
            let amount = self.nested(Self::signed)?;
            return Some(Amount { value: if sign == "-" { -amount.value } else { amount.value }, ..amount });
        }
        if let ("(", Some(is_whole), ")") = (self.text(0), is_whole_type(self.text(1)), self.text(2)) {
            self.at += 3;
            return Some(self.nested(Self::signed)?.cast(is_whole));
        }
        let amount = self.operand()?;
        if let ("as", Some(is_whole)) = (self.text(0), is_whole_type(self.text(1))) {
            self.at += 2;
            return Some(amount.cast(is_whole));
        }
        if self.takes("**") {
            let power = self.nested(Self::signed)?;
            return Some(Amount { value: amount.value.powf(power.value), is_whole: amount.is_whole && power.is_whole });
        }
        Some(amount)
    }

    fn operand(&mut self) -> Option<Amount> {
        let first = self.text(0);
        if let (Some(is_whole), "(") = (is_whole_type(first), self.text(1)) {
            self.at += 1;
            Some(self.operand()?.cast(is_whole))
        } else if first == "(" {
            let close = self.tokens.partner(self.at)?;
            self.at += 1;
            let inner = self.nested(Self::sum).filter(|_| self.at == close);
            self.at += 1;
            inner
        } else if first.starts_with(|c: char| c.is_ascii_digit() || c == '.') {
            self.number()
        } else {
            self.named()
        }
    }

    /// The lexer has cut `.5`, `2.f` and `1e-3` into several tokens.
    fn number(&mut self) -> Option<Amount> {
        let (mut written, mut end) = (String::new(), self.tokens.span(self.at).start);
        while self.at < self.end && self.tokens.span(self.at).start == end {
            let is_exponent =
                matches!(self.text(0), "-" | "+") && written.ends_with(['e', 'E']) && !written.contains('x');
            if self.tokens.kind(self.at) != Some(Kind::Word) && self.text(0) != "." && !is_exponent {
                break;
            }
            written += self.text(0);
            (end, self.at) = (self.tokens.span(self.at).end, self.at + 1);
        }
        let written = written.replace('_', "").to_ascii_lowercase();
        if let Some(digits) = written.strip_prefix("0x") {
            return Some(Amount { value: u32::from_str_radix(digits, 16).ok()?.into(), is_whole: true });
        }
        let (digits, suffix) = written.split_at(written.find(['f', 'd', 'l', 'u', 'i', 'm']).unwrap_or(written.len()));
        let is_whole = !digits.contains(['.', 'e']) && !suffix.starts_with(['f', 'd', 'm']);
        Some(Amount { value: digits.parse().ok()?, is_whole })
    }

    /// Such as `GRAVITY`, `self.speed` or `Settings::TILE`.
    fn named(&mut self) -> Option<Amount> {
        let mut owner = None;
        loop {
            self.at += usize::from(matches!(self.text(0), "$" | "@"));
            let name =
                Some(self.text(0)).filter(|_| self.at < self.end && self.tokens.kind(self.at) == Some(Kind::Word))?;
            self.at += 1;
            if ![".", "::", "->"].into_iter().any(|mark| self.takes(mark)) {
                return (self.names)(name, owner);
            }
            owner = Some(name).filter(|name| !["self", "this"].contains(name));
        }
    }
}
