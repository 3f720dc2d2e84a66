//! `merge-conflict`: a merge was not finished, so the file holds two versions of some lines.

use std::ops::Range;

use super::report::Findings;
use crate::board::{Board, Document};
use crate::format::Code;
use crate::text::{Lines, Span};

pub fn check(findings: &mut Findings, lines: &Range<usize>) {
    let message = format!(
        "A merge is not finished: lines {} to {} hold two versions. Keep one, and remove the lines of <<<<<<<, ======= and >>>>>>>.",
        lines.start + 1,
        lines.end
    );
    let span = findings.board.text.line_span(lines.start);
    findings.add(Code::MergeConflict, || (span, None, message));
}

/// The conflicts that are reported in place of what their markers cause.
fn reported(document: &Document) -> &[Range<usize>] {
    if document.format.reports(Code::MergeConflict) { &document.faults.conflicts } else { &[] }
}

fn touches(document: &Document, lines: Range<usize>) -> bool {
    let conflicts = reported(document);
    let next = conflicts.get(conflicts.partition_point(|conflict| conflict.end <= lines.start));
    next.is_some_and(|conflict| conflict.start < lines.end)
}

/// Whether a conflict is in the board or beside it, so that its rows may be of either version.
pub fn breaks(document: &Document, board: &Board) -> bool {
    let lines = match (board.rows.first(), board.rows.last()) {
        _ if board.literal.is_some() => board.lines.clone(),
        (Some(first), Some(last)) if document.boards.len() > 1 => first.line().saturating_sub(1)..last.line() + 2,
        _ => board.lines.clone(),
    };
    touches(document, lines)
}

pub fn explains(document: &Document, span: &Span) -> bool {
    let text = &document.text;
    !reported(document).is_empty() && touches(document, text.byte_to_line(span.start)..text.byte_to_line(span.end) + 1)
}

#[cfg(test)]
mod tests {
    use crate::edit::Edit;
    use crate::rules::testing::{check, check_fix_all, document};

    const LEVEL: &str = "____\n«<<<<<<< HEAD»\n_p\n=======\n__P_\n>>>>>>> topic\n====\n";

    #[test]
    fn a_conflict_is_reported_in_place_of_what_its_markers_cause() {
        check("level", LEVEL, &["merge-conflict"]);
        check("level", "___P___\n=======\n_______\n", &[]);
    }

    #[test]
    fn the_other_boards_of_a_pack_are_still_checked() {
        let pack = "#####\n#@$.#\n##«?»##\n\n«<<<<<<< a»\n####\n#@$#\n=======\n#@.#\n>>>>>>> b\n####\n";
        check("sokoban", pack, &["unknown-tile", "merge-conflict"]);
    }

    #[test]
    fn nothing_is_written_until_the_merge_is_finished() {
        let text = LEVEL.replace(['«', '»'], "");
        check_fix_all("level", &text, &text);
        let document = document("level", &text);
        let refusal = Edit::Item { x: 0, y: 0 }.apply(&document, &document.boards[0]).err().unwrap();
        assert_eq!(refusal.0, "The merge that starts on line 2 is not finished. Keep one version first.");
    }
}
