//! `malformed-size`: the size line is missing, or is not whole numbers above 0.

use super::Findings;
use super::fix::{Fix, Fixer};
use crate::board::{Board, Cell, Fact};
use crate::format::Code;
use crate::text::wording::quoted;
use crate::text::{Lines, TextEdit};

/// The line that the rows call for, if there are any.
fn filled(board: &Board, template: &str) -> Option<String> {
    let width = board.common_width().unwrap_or(board.width);
    (!board.rows.is_empty())
        .then(|| template.replace("{width}", &width.to_string()).replace("{height}", &board.rows.len().to_string()))
}

pub fn check(findings: &mut Findings) {
    let board = findings.board;
    for fact in &board.facts {
        let Fact::MalformedSize { span, is_missing, template } = fact else { continue };
        findings.add(Code::MalformedSize, || {
            let shape = template
                .replace("width {width}", "width N")
                .replace("height {height}", "height N")
                .replace(['{', '}'], "");
            let advice = filled(board, template).map(|line| format!(" The rows make it '{line}'.")).unwrap_or_default();
            if *is_missing {
                let cell = board
                    .rows
                    .first()
                    .filter(|row| board.text.line_start(row.line()) == span.start)
                    .map(|_| Cell::default());
                return (span.clone(), cell, format!("The size line, '{shape}', is missing above the grid.{advice}"));
            }
            let found = quoted(&board.text.text_at(span.clone()).split_whitespace().collect::<Vec<_>>().join(" "));
            (span.clone(), None, format!("The size must be '{shape}' in whole numbers above 0, not {found}.{advice}"))
        });
    }
}

pub fn fixes(fixer @ Fixer { board, diagnostic, .. }: Fixer<'_>) -> Vec<Fix<'_>> {
    let fix = |fact: &Fact| match fact {
        Fact::MalformedSize { span, is_missing, template } if *span == diagnostic.span => {
            let line = filled(board, template)?;
            let ending = board.text.line_ending(board.text.byte_to_line(span.start));
            let edit = if *is_missing {
                TextEdit::insert(span.start, format!("{line}{ending}"))
            } else {
                TextEdit::replace(span.clone(), &line)
            };
            Some(fixer.text(format!("Write the size the rows have: {line}"), vec![edit]))
        }
        _ => None,
    };
    board.facts.iter().find_map(fix).into_iter().collect()
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::{check, check_fix};

    #[test]
    fn a_bad_size_is_quoted_with_the_right_one() {
        check(
            "grid",
            "«3x2»\nA B C\nD E F\n",
            &[
                "malformed-size: The size must be 'width height' in whole numbers above 0, not '3x2'. The rows make it '3 2'.",
            ],
        );
        check("grid", "«3 2 5»\nA B C\nD E F\n", &["malformed-size"]);
        check("grid", "«3»\n1 2 3\n4 5 6\n", &["malformed-size"]);
        check(
            "movingai",
            "type octile\n«height x»\nwidth 2\nmap\n..\n",
            &[
                "malformed-size: The size must be 'height N' in whole numbers above 0, not 'height x'. The rows make it 'height 1'.",
            ],
        );
        check("level", "«2 zero»\n__\n__\n", &["malformed-size"]);
        check_fix("level", "3,2\r\n___\r\n_=_\r\n", "Write the size", "3 2\r\n___\r\n_=_\r\n");
    }

    #[test]
    fn a_missing_size_is_put_above_the_first_row() {
        check(
            "grid",
            "«0 1 0»\n1 0 1\n",
            &["malformed-size: The size line, 'width height', is missing above the grid. The rows make it '3 2'."],
        );
        check("grid", "«1 2 3»\n4 5 6\n7 8 9\n", &["malformed-size"]);
        check_fix("grid", "A B\r\nC D\r\n", "Write the size", "2 2\r\nA B\r\nC D\r\n");
    }

    #[test]
    fn a_declared_header_keeps_its_order_and_other_numbers() {
        check_fix("header = ['_ height width']", "7 two 3\nabc\ndef\n", "Write the size", "7 2 3\nabc\ndef\n");
    }
}
