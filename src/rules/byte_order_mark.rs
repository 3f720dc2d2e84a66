//! `byte-order-mark`: the file starts with three bytes that editors hide, and that a simple game reads as cells.

use super::fix::{Fix, Fixer};
use super::{Disk, Findings};
use crate::format::Code;
use crate::text::{Lines, TextEdit, has_bom};

pub fn check(findings: &mut Findings) {
    let disk = findings.context.disk;
    let board = findings.board;
    if board.format.minds_bom()
        && board.index == 0
        && board.literal.is_none()
        && (has_bom(&board.text) || disk.is_some_and(Disk::starts_with_bom))
    {
        let message =
            "The file starts with a byte order mark, which a game may read as cells. Save it as UTF-8 without one.";
        findings.add(Code::ByteOrderMark, || (board.text.line_span(0), None, message.into()));
    }
}

/// Most editors keep the mark out of the text, where no edit can reach it.
pub fn fixes(fixer: Fixer<'_>) -> Vec<Fix<'_>> {
    let mark = 0..fixer.board.text.line_start(0);
    Vec::from_iter((!mark.is_empty()).then(|| fixer.text("Remove the byte order mark", vec![TextEdit::delete(mark)])))
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::{check, check_fix};

    #[test]
    fn only_a_fussy_format_minds() {
        check("so_long", "\u{feff}«11111»\n1PCE1\n11111\n", &["byte-order-mark"]);
        check("maze", "\u{feff}O_W\n", &[]);
        check_fix("pacman", "\u{feff}%%%%\n%P.%\n%%%%\n", "Remove", "%%%%\n%P.%\n%%%%\n");
    }
}
