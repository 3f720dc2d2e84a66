//! `stray-text`: a title above the grid, or prose below it.

use super::Findings;
use super::fix::{Fix, Fixer};
use crate::board::Fact;
use crate::format::Code;
use crate::text::wording::count;
use crate::text::{Lines, TextEdit};

pub fn check(findings: &mut Findings) {
    let board = findings.board;
    for fact in &board.facts {
        if let Fact::Comment(span) = fact {
            let message = "This comment is no part of the level. A game may try to read it as cells.";
            findings.add(Code::StrayText, || (span.clone(), None, message.into()));
        }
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

pub fn fixes(fixer @ Fixer { board, diagnostic, .. }: Fixer<'_>) -> Vec<Fix<'_>> {
    let (text, span) = (&board.text, &diagnostic.span);
    let lines = text.byte_to_line(span.start)..text.byte_to_line(span.end) + 1;
    let before = text.text_at(text.line_start(lines.start)..span.start);
    let gone = match before.trim_end().len() {
        0 => text.whole_lines(lines),
        row => span.start - (before.len() - row)..span.end,
    };
    vec![fixer.text("Remove this text", vec![TextEdit::delete(gone)])]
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
        check("plain", "door,,\n1,door,1\n0,0,1\n", &[]);
        check("plain", "«Level 2»\n#######\n#@...>#\n#######\n«The end»\n", &["stray-text"; 2]);
        check("plain", "abc\ndef\nghi\n", &[]);
        check("plain", "«```csv»\n1,0,1\n0,0,1\n«```»\n", &["stray-text"; 2]);
        check("level", "«1 Overworld»\n2 1\n__\n", &["stray-text"]);
        check("level", "«1-1»\n____\n_==_\n", &["stray-text"]);
        check_fix("level", "Title\r\n___\r\n", "Remove", "___\r\n");
    }

    #[test]
    fn a_comment_holds_no_cells() {
        check("level", "____\n_==_ «// ledge»\n«# top»\n____\n", &["stray-text"; 2]);
        check("maze", "O X _\n_ _ W «# the way out»\n", &["stray-text"]);
        check("maze", "O «#» _\n_ _ W\n", &["unknown-tile"]);
        check_fix("level", "____\n_==_ // ledge\n____\n", "Remove", "____\n_==_\n____\n");
        check_fix("level", "______\n# top\n======\n", "Remove", "______\n======\n");
    }

    #[test]
    fn code_around_an_array_is_not_stray() {
        check("maze", "import os\nm = [['O', '_'],\n['_', 'W']]\nprint(m)\n", &[]);
    }

    #[test]
    fn a_wrong_count_leaves_a_note_a_note() {
        check("grid", "2 3\nA B\nC D «E»\nF G\n\n«made for level two»\n", &["ragged-row", "stray-text"]);
    }

    #[test]
    fn a_row_of_typos_is_still_a_row() {
        check("level", "«####»\n____\n____\n", &["unknown-tile"]);
    }
}
