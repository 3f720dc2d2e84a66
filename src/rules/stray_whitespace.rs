//! `stray-whitespace`: blank lines and spaces around rows, where the game cannot take them.

use super::Findings;
use super::fix::{Fix, Fixer};
use crate::board::{Board, Fact, Spelling};
use crate::format::Code;
use crate::text::wording::{count, quoted};
use crate::text::{Lines, Span, TextEdit};

fn strays(board: &Board) -> impl Iterator<Item = (Span, String)> {
    let blank_lines = board.facts.iter().filter_map(|fact| {
        let Fact::BlankLines(lines) = fact else { return None };
        let is_inside = board.rows.first()?.line() < lines.start && lines.start < board.rows.last()?.line();
        let span = board.text.line_start(lines.start)..board.text.line_to_byte(lines.end);
        Some((
            span,
            format!(
                "{} {}",
                count(lines.len(), "blank line"),
                if is_inside { "in the middle of the grid" } else { "outside the grid" }
            ),
        ))
    });
    let has_margins = board.format.strict
        && board.literal.is_none()
        && !board.format.layout.wraps_rows()
        && !matches!(board.spelling(), Spelling::Array | Spelling::RunLength);
    let margins = board.drawn_rows().filter(move |&y| has_margins && board.rows[y].has_margin()).flat_map(|y| {
        let (line, places) = (board.text.line_span(board.rows[y].line()), board.places(y));
        let end = if board.spelling() == Spelling::CharsWithSpaces {
            places.cell(board.rows[y].len()).end
        } else {
            places.row.end
        };
        let sides = [(line.start..places.row.start, "before"), (end..line.end, "after")];
        sides
            .into_iter()
            .filter(|(span, _)| !span.is_empty())
            .map(move |(span, side)| (span, format!("white space {side} row {y}")))
    });
    blank_lines.chain(margins)
}

pub fn check(findings: &mut Findings) {
    let board = findings.board;
    for (span, what) in strays(board) {
        findings.add(Code::StrayWhitespace, || {
            (span, None, format!("Found {what}. The format {} does not allow that.", quoted(&board.format.name)))
        });
    }
}

pub fn removals(board: &Board) -> impl Iterator<Item = TextEdit> {
    strays(board).map(|(span, _)| TextEdit::delete(span))
}

pub fn fixes(fixer: Fixer<'_>) -> Vec<Fix<'_>> {
    vec![fixer.text("Remove the white space", vec![TextEdit::delete(fixer.diagnostic.span.clone())])]
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::{CUB, check, check_fix_all};

    #[test]
    fn strict_formats_take_one_final_newline_and_no_more() {
        check("so_long", "11111\n1PCE1\n11111\n", &[]);
        check(
            "so_long",
            "11111\n«\n»1PCE1\n11111",
            &[
                "stray-whitespace: Found 1 blank line in the middle of the grid. The format 'so_long' does not allow that.",
            ],
        );
        check("so_long", "11111«\t »\n« »1PCE1\n11111\n«\n\n»", &["stray-whitespace"; 3]);
        check_fix_all("so_long", "\r\n11111 \r\n 1PCE1\r\n11111\r\n\r\n  ", "11111\r\n1PCE1\r\n11111\r\n");
    }

    #[test]
    fn a_scene_takes_blank_lines_everywhere_but_in_its_map() {
        check("cub3d", &format!("{CUB}\n111\n«\n»1N1\n111\n\n"), &["stray-whitespace"]);
    }
}
