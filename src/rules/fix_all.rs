//! Applying all the safe fixes at once.

use rustc_hash::FxHashSet;

use super::diagnose_once;
use super::table::{RULES, SafeFix};
use crate::board::Document;
use crate::edit::Edited;
use crate::format::Severity;
use crate::text::TextEdit;

/// How many short rows are tried one at a time, when padding them all makes a new error.
const MOST_TRIALS: usize = 32;
/// With more errors than this, no row is padded: telling the new ones from the old would take too much memory.
const MOST_ERRORS: usize = 200_000;

/// The edits that cannot lose anything: letter case, stray white space, and padding that makes no new error.
///
/// `only` is the index of the one board to fix.
pub fn fix_all(document: &Document, only: Option<usize>) -> Vec<TextEdit> {
    let boards = || {
        document.boards.iter().filter(|board| only.is_none_or(|index| index == board.index) && !board.format.is_guess())
    };
    let mut edits = Vec::new();
    let mut pads = Vec::new();
    for board in boards() {
        for rule in RULES.iter().filter(|rule| rule.codes.iter().any(|&code| board.reports(code))) {
            match rule.safe_fix {
                Some(SafeFix::Always(fix)) => edits.extend(fix(document, board)),
                Some(SafeFix::IfHarmless(fix)) => pads.extend(fix(document, board)),
                None => {}
            }
        }
    }
    let checked = |edits: Vec<TextEdit>| {
        if edits.is_empty() {
            return edits;
        }
        Edited::around_cells(document, ordered(edits)).map(Edited::edits).unwrap_or_default()
    };
    if pads.is_empty() {
        return checked(edits);
    }
    // An error is the same one if it has the same code and cell: its span moves with the edits.
    let errors = |document: &Document| -> FxHashSet<_> {
        let report = diagnose_once(document, MOST_ERRORS, None);
        report
            .diagnostics
            .into_iter()
            .filter(|found| found.severity == Severity::Error)
            .map(|found| (found.code, found.board, found.cell))
            .collect()
    };
    let known = errors(document);
    if known.len() >= MOST_ERRORS {
        return checked(edits);
    }
    let try_adding = |edits: &mut Vec<TextEdit>, pads: &[TextEdit]| {
        let trial = ordered([pads, edits].concat());
        let is_harmless = errors(&document.edited(&trial)).is_subset(&known);
        if is_harmless {
            *edits = trial;
        }
        is_harmless
    };
    if !try_adding(&mut edits, &pads) && pads.len() > 1 {
        pads.chunks(pads.len().div_ceil(MOST_TRIALS)).for_each(|pads| _ = try_adding(&mut edits, pads));
    }
    checked(edits)
}

fn ordered(mut edits: Vec<TextEdit>) -> Vec<TextEdit> {
    edits.sort_by_key(|edit| (edit.span.start, edit.span.end));
    edits
}
