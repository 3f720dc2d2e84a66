//! Quick fixes, and applying all the safe ones at once.

use rustc_hash::FxHashSet;

use super::{Diagnostic, diagnose_once, ragged_row, stray_whitespace, tile_case};
use crate::board::{Board, Cell, Document, Value};
use crate::edit::{Edit, Plan, Refusal};
use crate::format::{Code, Severity};
use crate::play::Watch;
use crate::text::TextEdit;

/// How many short rows are tried one at a time, when padding them all makes a new error.
const MOST_TRIALS: usize = 32;

type Outcome = Result<Vec<TextEdit>, Refusal>;

/// A fix's edits are worked out only on request: some take a search, or rewrite the board.
pub struct Fix<'a> {
    pub title: String,
    make: Box<dyn Fn(&Watch) -> Outcome + 'a>,
}

impl<'a> Fix<'a> {
    pub(super) fn new(title: impl Into<String>, make: impl Fn(&Watch) -> Outcome + 'a) -> Self {
        Self { title: title.into(), make: Box::new(make) }
    }

    pub(super) fn text(title: impl Into<String>, edits: Vec<TextEdit>) -> Self {
        Self::new(title, move |_| Ok(edits.clone()))
    }

    pub fn edits(&self, watch: &Watch) -> Outcome {
        (self.make)(watch)
    }
}

/// A diagnostic in its surroundings.
#[derive(Clone, Copy)]
pub(super) struct Site<'a> {
    pub document: &'a Document,
    pub board: &'a Board,
    pub diagnostic: &'a Diagnostic,
    pub typed: Option<usize>,
}

impl<'a> Site<'a> {
    /// The diagnostic's cell, as indices.
    pub fn place(&self) -> Option<(usize, usize)> {
        self.diagnostic.cell.map(|Cell { x, y }| (x as usize, y as usize))
    }

    pub fn edit(self, title: impl Into<String>, edit: Edit) -> Fix<'a> {
        Fix::new(title, move |_| Ok(edit.apply(self.document, self.board)?.edits))
    }

    /// For changes that no named edit makes, such as those to cells outside the board.
    pub fn plan(self, title: impl Into<String>, change: impl Fn(&mut Plan) -> Result<(), Refusal> + 'a) -> Fix<'a> {
        Fix::new(title, move |_| {
            let mut plan = Plan::new(self.board)?;
            change(&mut plan)?;
            Ok(plan.finish(self.document)?.edits)
        })
    }

    pub fn row(self, title: impl Into<String>, y: usize, change: impl Fn(&mut Vec<Value>) + 'a) -> Fix<'a> {
        self.plan(title, move |plan| {
            change(plan.cells_mut(y));
            Ok(())
        })
    }
}

/// The edits that cannot lose anything: letter case, stray white space, and padding that makes no new error.
///
/// `only` is the index of the one board to fix.
pub fn fix_all(document: &Document, only: Option<usize>) -> Vec<TextEdit> {
    let boards = || document.boards.iter().filter(|board| only.is_none_or(|index| index == board.index));
    let is_on = |code| document.format.severity(code) != Severity::Off;
    let mut edits = Vec::new();
    for board in boards() {
        edits.extend(is_on(Code::TileCase).then(|| tile_case::corrections(board)).into_iter().flatten());
        edits.extend(is_on(Code::StrayWhitespace).then(|| stray_whitespace::removals(board)).into_iter().flatten());
    }
    let pads: Vec<TextEdit> =
        boards().filter(|_| is_on(Code::RaggedRow)).flat_map(|board| ragged_row::safe_pads(document, board)).collect();
    if pads.is_empty() {
        return ordered(edits);
    }
    // An error is the same one if it has the same code and cell: its span moves with the edits.
    let errors = |document: &Document| -> FxHashSet<_> {
        let report = diagnose_once(document, usize::MAX, None);
        report
            .diagnostics
            .into_iter()
            .filter(|found| found.severity == Severity::Error)
            .map(|found| (found.code, found.board, found.cell))
            .collect()
    };
    let known = errors(document);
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
    ordered(edits)
}

fn ordered(mut edits: Vec<TextEdit>) -> Vec<TextEdit> {
    edits.sort_by_key(|edit| (edit.span.start, edit.span.end));
    edits
}
