//! YAML's indentation, turned into the brackets and commas that it stands for.

use super::lexer::Lexer;
use super::tokens::{Kind, MOST_TOKENS, Tokens, line_end};
use crate::board::is_number;
use crate::format::quote::{Escapes, Quote};
use crate::text::{Span, span_within};

/// An open list or mapping: its bracket, and the column of its entries.
type Block = (u8, usize);

pub fn lex(lexer: &mut Lexer) {
    let (source, mut blocks, mut at) = (lexer.tokens.source, Vec::new(), 0);
    while at < source.len() && lexer.tokens.tokens.len() <= MOST_TOKENS {
        at = line(lexer, &mut blocks, at..line_end(source, at)) + 1;
    }
    close_deeper(&mut lexer.tokens, &mut blocks, 0, 0);
}

fn here(tokens: &Tokens) -> Span {
    let end = tokens.tokens.last().map_or(0, |token| token.end as usize);
    end..end
}

/// Closes the blocks that an entry with this bracket, in this column, is no part of.
fn close_deeper(tokens: &mut Tokens, blocks: &mut Vec<Block>, bracket: u8, column: usize) {
    while let Some((open, _)) = blocks.pop_if(|&mut (open, indent)| {
        bracket == 0 || indent > column || (indent == column && open == b'[' && bracket == b'{')
    }) {
        tokens.push_close(open, here(tokens));
    }
}

fn enter(tokens: &mut Tokens, blocks: &mut Vec<Block>, bracket: u8, column: usize, at: usize) {
    close_deeper(tokens, blocks, bracket, column);
    if blocks.last() == Some(&(bracket, column)) {
        tokens.push(Kind::Mark(b','), here(tokens));
    } else {
        blocks.push((bracket, column));
        tokens.push_open(bracket, at..at);
    }
}

/// Takes a line, and any below it that belong to its value. Returns where the last of them ends.
fn line(lexer: &mut Lexer, blocks: &mut Vec<Block>, span: Span) -> usize {
    let tokens = &mut lexer.tokens;
    let source = tokens.source;
    let place = |part: &str| span_within(source, part).start;
    let mut rest = source[span.clone()].trim_start_matches([' ', '\u{feff}']);
    while rest == "-" || rest.starts_with("- ") {
        enter(tokens, blocks, b'[', place(rest) - span.start, place(rest));
        // The dash is to a row what a wrapper is in other languages.
        tokens.push(Kind::Mark(b'&'), place(rest)..place(rest) + 1);
        rest = rest[1..].trim_start_matches(' ');
    }
    if let Some((key, value)) = key_and_value(rest) {
        enter(tokens, blocks, b'{', place(key) - span.start, place(key));
        tokens.push(Kind::Word, span_within(source, key.trim_matches(['"', '\''])));
        tokens.push(Kind::Mark(b':'), place(value) - 1..place(value));
        rest = value.trim_start_matches(' ');
    }
    // An anchor or a tag does not change what follows it.
    while rest.starts_with(['&', '!']) {
        rest = rest.trim_start_matches(|c| c != ' ').trim_start_matches(' ');
    }
    // What is indented further than the entry goes on from this line.
    let column = blocks.last().map_or(0, |&(_, column)| column);
    let end_of_value = |column: usize| {
        let mut end = span.end;
        while end < source.len() {
            let next = &source[end + 1..line_end(source, end + 1)];
            if !next.trim().is_empty()
                && next.len() - next.trim_start_matches(' ').len() <= column
                && !(rest.starts_with(['[', '{']) && next.trim_start().starts_with([']', '}']))
            {
                break;
            }
            end += 1 + next.len();
        }
        end
    };
    match rest.bytes().next() {
        Some(b'|') => {
            // Unless a digit gives it, the first line sets the indentation, and a line with less ends the text.
            let given = rest.chars().take_while(|&c| c != ' ').find_map(|c| c.to_digit(10));
            let first = source[span.end..].lines().find(|line| !line.trim().is_empty()).unwrap_or_default();
            let indent = given.map_or(first.len() - first.trim_start_matches(' ').len(), |more| column + more as usize);
            let end = end_of_value(column.max(indent.saturating_sub(1)));
            tokens.push_string(Kind::String, place(rest)..end, span.end..end, Quote::FENCED);
            end
        }
        Some(b'[' | b'{' | b'"' | b'\'') => {
            let end = end_of_value(column);
            lexer.lex(place(rest)..end);
            end
        }
        // Folded text holds no rows, and no keys either.
        Some(b'>') => {
            let end = end_of_value(column);
            tokens.push(Kind::Other, place(rest)..end);
            end
        }
        Some(b'#') => {
            tokens.comments.push(place(rest)..span.end);
            span.end
        }
        Some(_) => {
            let value = rest.split(" #").next().unwrap_or(rest).trim_end();
            let is_row = tokens.tokens.last().is_some_and(|last| last.kind == Kind::Mark(b'&'))
                && value.len() > 2
                && !is_number(value);
            let place = span_within(source, value);
            if let Some(comment) = rest.find(" #") {
                tokens.comments.push(place.start + comment + 1..span.end);
            }
            if is_row {
                tokens.push_string(Kind::String, place.clone(), place, Quote::new("", Escapes::PlainScalar))
            } else {
                tokens.push(Kind::Word, place)
            }
            span.end
        }
        None => span.end,
    }
}

/// The key that the text starts with, and what follows its colon.
fn key_and_value(text: &str) -> Option<(&str, &str)> {
    let is_colon = |&at: &usize| text[at..].starts_with(": ") || &text[at..] == ":";
    let colon = match text.chars().next()? {
        quote @ ('"' | '\'') => {
            Some(2 + text[1..].find(quote)?).filter(|&end| is_colon(&end) && !text[..end].contains('\\'))?
        }
        '[' | '{' | '#' | '|' | '>' | '&' | '!' => return None,
        _ => text.split(" #").next()?.match_indices(':').map(|(at, _)| at).find(is_colon)?,
    };
    Some((&text[..colon], &text[colon + 1..]))
}
