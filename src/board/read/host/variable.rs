//! A board that is a variable of its own, with a name that ends in a number.

use rustc_hash::FxHashSet;

use super::shapes::is_control;
use super::tokens::{Kind, Tokens};
use crate::board::Board;
use crate::text::Span;

/// How many tokens may stand before the literal in its statement.
const LONGEST_DECLARATION: usize = 40;

pub struct Variable {
    /// The whole statement, which has its lines to itself.
    pub statement: Span,
    pub name: Span,
    /// The name with the next number that the file does not use.
    pub next_name: String,
}

pub fn of(tokens: &Tokens, board: &Board) -> Option<Variable> {
    let (literal, name) = (board.literal_span()?, board.title.as_deref()?.rsplit('.').next()?);
    let first = tokens.index_at(literal.start);
    let equals = (0..first).rev().take(LONGEST_DECLARATION).find(|&at| !tokens.is_wrapping(at))?;
    let start = (0..equals).rev().take(LONGEST_DECLARATION).find(|&at| tokens.tokens[at].starts_line)?;
    let named = (start..equals).rfind(|&at| tokens.text(at) == name)?;
    let declaration = &tokens.source[tokens.text_span(&(start..equals))];
    let is_field = tokens.enclosing(equals).next().is_some_and(|open| tokens.is_value(open) || open >= start);
    if tokens.text(equals) != "="
        || is_field
        || !stands_alone(tokens, start)
        || is_control(declaration)
        || (start..equals).any(|at| tokens.text(at) == "=")
    {
        return None;
    }
    let statement = tokens.text_span(&(start..end_of_statement(tokens, equals, &literal)?));
    let is_whole = statement.end >= literal.end && tokens.directives_in(&statement).is_empty();
    is_whole.then_some(Variable { statement, name: tokens.span(named), next_name: next_name(tokens, name)? })
}

/// Whether the statement that starts here is neither the body of an `if` or its like, nor the rest of a declaration.
fn stands_alone(tokens: &Tokens, start: usize) -> bool {
    let Some(before) = start.checked_sub(1) else { return true };
    match tokens.tokens[before].kind {
        Kind::Mark(mark) => matches!(mark, b';' | b':'),
        Kind::Close => {
            let opener = tokens.partner(before).and_then(|open| open.checked_sub(1)).map(|word| tokens.text(word));
            tokens.text(before) != ")" || !matches!(opener, Some("if" | "for" | "foreach" | "while"))
        }
        _ => !["else", "const", "let", "var", "static"].contains(&tokens.text(before)),
    }
}

/// The token after it. `None` where other code shares its last line, or goes on from it.
fn end_of_statement(tokens: &Tokens, equals: usize, literal: &Span) -> Option<usize> {
    let mut at = equals + 1;
    while let Some(token) = tokens.tokens.get(at) {
        match token.kind {
            _ if (token.start as usize) < literal.end => {}
            Kind::Mark(b';') => return tokens.tokens.get(at + 1).is_none_or(|next| next.starts_line).then_some(at + 1),
            Kind::Mark(b'.' | b',' | b'+') if token.starts_line => return None,
            _ if token.starts_line => break,
            Kind::Close => return None,
            _ if !tokens.is_wrapping(at) => return None,
            _ => {}
        }
        at = tokens.after(at);
    }
    Some(at)
}

fn next_name(tokens: &Tokens, name: &str) -> Option<String> {
    let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
    let (digits, used) =
        (&name[stem.len()..], FxHashSet::from_iter((0..tokens.tokens.len()).map(|at| tokens.text(at))));
    let numbers = u64::from(digits.parse::<u32>().ok()?) + 1..;
    numbers.map(|number| format!("{stem}{number:00$}", digits.len())).find(|name| !used.contains(name.as_str()))
}
