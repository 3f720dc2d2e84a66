//! A board as an array literal, to paste into code.

use std::fmt::Write;

use clap::ValueEnum;
use serde::Deserialize;

use super::style::Style;
use crate::board::{Board, Row};
use crate::text::wording::is_unprintable;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Language {
    Java,
    Python,
    C,
    Json,
}

/// Numbers if every value is one, as written; else strings.
pub fn export(board: &Board, language: Language) -> String {
    let is_integer = |text: &str| text.parse::<i32>().is_ok_and(|number| number.to_string() == text);
    let is_numeric = board.rows.iter().flat_map(Row::counts).all(|(value, _)| is_integer(board.text_of(value)));
    let (width, height) = (board.rows.iter().map(Row::len).max().unwrap_or(0), board.rows.len());
    let (open, close, start, end) = match language {
        Language::Java => ('{', '}', format!("{}[][] level = ", if is_numeric { "int" } else { "String" }), ";"),
        Language::C => {
            ('{', '}', format!("const {}level[{height}][{width}] = ", if is_numeric { "int " } else { "char *" }), ";")
        }
        Language::Python => ('[', ']', "level = ".into(), ""),
        Language::Json => ('[', ']', String::new(), ""),
    };
    let style = Style { before: format!("    {open}"), between: ", ".into(), after: close.into(), model: None };
    let row = |y: usize| {
        let literals: Vec<String> =
            board.texts(y).map(|text| if is_numeric { text.into() } else { string(text, language) }).collect();
        style.row(literals.iter().map(String::as_str))
    };
    format!("{start}{open}\n{}\n{close}{end}\n", (0..height).map(row).collect::<Vec<_>>().join(",\n"))
}

/// A string a row, as `show` prints them.
pub fn export_strings(board: &Board, language: Language) -> String {
    let (start, end) = match language {
        Language::Java => ("String[] level = {", "};"),
        Language::C => ("const char *level[] = {", "};"),
        Language::Python => ("level = [", "]"),
        Language::Json => ("[", "]"),
    };
    let row = |y: usize| super::region::joined(board, &Vec::from_iter(board.texts(y).map(String::from)));
    let rows: Vec<String> = (0..board.rows.len()).map(|y| format!("    {}", string(&row(y), language))).collect();
    format!("{start}\n{}\n{end}\n", rows.join(",\n"))
}

fn string(text: &str, language: Language) -> String {
    let mut out = String::from('"');
    for c in text.chars() {
        let _ = match (c, language) {
            // `??/` is a trigraph in C.
            ('"' | '\\', _) | ('?', Language::C) => write!(out, "\\{c}"),
            (' '..='~', _) => write!(out, "{c}"),
            // Octal, because a hex escape in C swallows the digits after it, and Java reads `\u` before it reads strings.
            (_, Language::C) | ('\0'..='\x7f', Language::Java) => {
                c.encode_utf8(&mut [0; 4]).bytes().try_for_each(|byte| write!(out, "\\{byte:03o}"))
            }
            _ if language == Language::Java || is_unprintable(c) => {
                c.encode_utf16(&mut [0; 2]).iter().try_for_each(|unit| write!(out, "\\u{unit:04x}"))
            }
            _ => write!(out, "{c}"),
        };
    }
    out + "\""
}
