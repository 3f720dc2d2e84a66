//! `stray-text`: a title above the grid, or prose below it.

use super::Findings;
use super::fix::{Fix, Site};
use crate::board::Fact;
use crate::format::Code;
use crate::text::wording::count;
use crate::text::{Lines, TextEdit};

pub fn check(findings: &mut Findings) {
    let board = findings.board;
    for fact in &board.facts {
        let Fact::StrayText { lines, is_above } = fact else { continue };
        let place = if *is_above {
            "above the grid".into()
        } else {
            format!("below the grid's {}", count(board.rows.len(), "row"))
        };
        let message = format!("This text {place} is no part of the level. A game may try to read it as a row.");
        findings.add(Code::StrayText, || (board.text.lines_span(lines.clone()), None, message));
    }
}

pub fn fixes(Site { board, diagnostic, .. }: Site<'_>) -> Vec<Fix<'_>> {
    let lines = board.text.byte_to_line(diagnostic.span.start)..board.text.byte_to_line(diagnostic.span.end) + 1;
    vec![Fix::text("Remove this text", vec![TextEdit::delete(board.text.whole_lines(lines))])]
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::{check, check_fix};

    #[test]
    fn titles_and_prose_are_not_rows() {
        check(
            "level",
            "«# World 1\n// by me»\n3 1\n_P_\n",
            &["stray-text: This text above the grid is no part of the level. A game may try to read it as a row."],
        );
        check(
            "maze",
            "O_\n_W\n\n«Go down,\nthen right.»\n",
            &[
                "stray-text: This text below the grid's 2 rows is no part of the level. A game may try to read it as a row.",
            ],
        );
        check("grid", "2 2\nA B\nC D\n«made on a Monday»\n", &["stray-text"]);
        check("grid", "«2 levels in one»\n2 1\nA B\n", &["stray-text"]);
        check("plain", "«Dungeon map»\n1,0,1\n0,0,1\n", &["stray-text"]);
        check("plain", "«Dungeon map,,»\n,,\n1,0,1\n0,0,1\n", &["stray-text"]);
        check("plain", "door,,\n1,0,1\n0,0,1\n", &[]);
        check("plain", "«```csv»\n1,0,1\n0,0,1\n«```»\n", &["stray-text"; 2]);
        check("level", "«1 Overworld»\n2 1\n__\n", &["stray-text"]);
        check("level", "«1-1»\n____\n_==_\n", &["stray-text"]);
        check_fix("level", "Title\r\n___\r\n", "Remove", "___\r\n");
    }

    #[test]
    fn a_row_of_typos_is_still_a_row() {
        check("level", "«####»\n____\n____\n", &["unknown-tile"]);
    }
}
