//! What a quick fix is. Each is made through the checks of `edit`, and only when it is asked for.

use super::Diagnostic;
use super::analysis::Analysis;
use crate::board::{Board, Cell, Document, Value};
use crate::edit::{Edit, Edited, Plan, PlannedCell, Refusal};
use crate::play::{Budget, Stopped};
use crate::text::TextEdit;

type Outcome = Result<Vec<TextEdit>, Refusal>;
type Planning<'a> = dyn Fn(&mut Plan) -> Result<(), Refusal> + 'a;
type Searching<'a> = dyn Fn(&Analysis, &Budget) -> Result<Outcome, Stopped> + 'a;

pub struct Fix<'a> {
    pub title: String,
    /// It takes away a tile other than the empty one, so it is never the preferred fix.
    pub drops_tiles: bool,
    fixer: Fixer<'a>,
    making: Making<'a>,
}

enum Making<'a> {
    Edit(Edit),
    Plan(Box<Planning<'a>>),
    AroundCells(Vec<TextEdit>),
    Search(Box<Searching<'a>>),
}

impl Fix<'_> {
    pub(super) fn dropping_tiles(self, drops_tiles: bool) -> Self {
        Self { drops_tiles, ..self }
    }

    /// Whether it is sure to be accepted on a board that is predictable.
    pub fn is_certain(&self) -> bool {
        match &self.making {
            Making::Edit(edit) => edit.is_certain(self.fixer.board),
            Making::Plan(_) => true,
            Making::AroundCells(_) | Making::Search(_) => false,
        }
    }

    /// Whether it may write every cell that the board declares.
    pub fn is_of_whole_board(&self) -> bool {
        matches!(self.making, Making::Edit(_))
    }

    pub fn is_search(&self) -> bool {
        matches!(self.making, Making::Search(_))
    }

    pub fn edits(&self, analysis: &Analysis, budget: &Budget) -> Result<Outcome, Stopped> {
        let Fixer { document, board, .. } = self.fixer;
        let edited = match &self.making {
            Making::Edit(edit) => edit.apply(document, board),
            Making::Plan(change) => Plan::new(board).and_then(|mut plan| {
                change(&mut plan)?;
                Edited::of_plan(&plan, document)
            }),
            Making::AroundCells(edits) => Edited::around_cells(document, edits.clone()),
            Making::Search(search) => return search(analysis, budget),
        };
        Ok(edited.map(Edited::edits))
    }
}

/// A diagnostic in its surroundings, from which a rule makes its fixes.
#[derive(Clone, Copy)]
pub(super) struct Fixer<'a> {
    pub document: &'a Document,
    pub board: &'a Board,
    pub diagnostic: &'a Diagnostic,
    pub typed: Option<usize>,
}

impl<'a> Fixer<'a> {
    /// The diagnostic's cell, as indices.
    pub fn place(&self) -> Option<(usize, usize)> {
        self.diagnostic.cell.map(|Cell { x, y }| (x as usize, y as usize))
    }

    /// Whether any of these is a tile other than the empty one. With no legend, every value is a tile.
    pub fn has_tiles(&self, values: &[Value]) -> bool {
        let (board, format) = (self.board, &self.board.format);
        let is_tile = |value: Value| board.tile(value).is_some() || !format.has_legend();
        values.iter().any(|&value| is_tile(value) && ![format.empty(), Some(" ")].contains(&Some(board.text_of(value))))
    }

    fn fix(self, title: impl Into<String>, making: Making<'a>) -> Fix<'a> {
        Fix { title: title.into(), drops_tiles: false, fixer: self, making }
    }

    pub fn edit(self, title: impl Into<String>, edit: Edit) -> Fix<'a> {
        self.fix(title, Making::Edit(edit))
    }

    /// For changes that no named edit makes, such as those to cells outside the board.
    pub fn plan(self, title: impl Into<String>, change: impl Fn(&mut Plan) -> Result<(), Refusal> + 'a) -> Fix<'a> {
        self.fix(title, Making::Plan(Box::new(change)))
    }

    pub fn row(self, title: impl Into<String>, y: usize, change: impl Fn(&mut Vec<PlannedCell>) + 'a) -> Fix<'a> {
        self.plan(title, move |plan| {
            change(plan.cells_mut(y));
            Ok(())
        })
    }

    /// For changes to the text around the cells.
    pub fn text(self, title: impl Into<String>, edits: Vec<TextEdit>) -> Fix<'a> {
        self.fix(title, Making::AroundCells(edits))
    }

    /// For a fix that must be looked for, or takes several edits.
    pub fn search(
        self,
        title: impl Into<String>,
        search: impl Fn(&Analysis, &Budget) -> Result<Outcome, Stopped> + 'a,
    ) -> Fix<'a> {
        self.fix(title, Making::Search(Box::new(search)))
    }
}
