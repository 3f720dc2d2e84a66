//! The plugins' private requests for editing. `docs/private-protocol.md` describes them.

use std::sync::Arc;

use ropey::Rope;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use tower_lsp::jsonrpc::{Error, Result};

use super::arguments::keys;
use super::execute_command::{apply, parse_edit, prepare_edit};
use crate::board::{Board, Cell, Document};
use crate::edit::catalogue::{CATALOGUE, Entry};
use crate::edit::{Edit, Region, Stroke};
use crate::lsp::session::{Server, Session};
use crate::lsp::snapshot::{Snapshot, Target, refuse_if_changed};
use crate::lsp::{apply, refusal};
use crate::text;

const ONE_CELL: &str = "One cell is selected, and it looks the same every way round. Select more, or nothing.";

/// What to show after an edit.
#[derive(Serialize)]
pub struct Focus {
    /// From 1.
    board: usize,
    /// Where the cells went that were moved or pasted.
    region: Option<Region>,
}

/// Cells that have been moved or pasted, and not yet dropped. Each further move starts again from the text as it was
/// before, so what they pass over comes back.
#[derive(Clone)]
pub struct Float {
    before: Arc<Document>,
    board: usize,
    edit: Edit,
    region: Region,
    after: Rope,
}

#[derive(Serialize)]
pub struct Catalogue {
    edits: &'static [Entry],
}

pub async fn catalogue(_: &Server, _: Value) -> Result<Catalogue> {
    Ok(Catalogue { edits: &CATALOGUE })
}

#[derive(Deserialize)]
pub struct TraceParams {
    #[serde(flatten)]
    target: Target,
    #[serde(flatten)]
    stroke: Stroke,
}

#[derive(Serialize)]
pub struct Trace {
    cells: Vec<Cell>,
}

pub async fn trace(server: &Server, TraceParams { target, stroke }: TraceParams) -> Result<Trace> {
    let snapshot = server.session.require(target.uri.as_ref())?;
    Ok(Trace { cells: stroke.cells(snapshot.pick(&target)?) })
}

pub async fn edit(server: &Server, params: Value) -> Result<Focus> {
    #[derive(Deserialize)]
    #[serde(rename_all = "camelCase")]
    struct Options {
        command: String,
        #[serde(default)]
        is_floating: bool,
    }
    if !params.is_object() {
        return Err(Error::invalid_params("An edit takes an object."));
    }
    let (session, target, options) = (&server.session, keys::<Target>(&params)?, keys::<Options>(&params)?);
    let snapshot = session.require(target.uri.as_ref())?;
    let board = snapshot.pick(&target)?;
    let edit = match parse_edit(&options.command, params)? {
        Edit::StoreSolution { .. } => {
            return Err(refusal("Use the command gridls.storeSolution, which checks the moves."));
        }
        edit => fitted_to(board, edit)?,
    };
    let focus = Focus { board: edit.board_after(&snapshot.document, board) + 1, region: landing_place(&edit) };
    let made = match focus.region {
        Some(region) => float(session, &snapshot, board, edit, region, options.is_floating).await,
        None => apply(&session.client, &snapshot, board, edit).await,
    };
    made.map(|()| focus).map_err(refuse_if_changed)
}

/// A selection of the whole board means the board, whose shape a turn may change. The outer wall is kept whole.
fn fitted_to(board: &Board, edit: Edit) -> Result<Edit> {
    let whole = Region::whole(board);
    let is_turn = |edit: &Edit| matches!(edit, Edit::FlipX | Edit::FlipY | Edit::Rotate | Edit::Transpose);
    match edit {
        Edit::Within { region, inner } if region == whole => Ok(*inner),
        Edit::Within { region, inner } if (region.width, region.height) == (1, 1) && is_turn(&inner) => {
            Err(refusal(ONE_CELL))
        }
        Edit::InsertRow { y, .. } => Ok(Edit::InsertRow { y, keep_border: true }),
        Edit::InsertColumn { x, .. } => Ok(Edit::InsertColumn { x, keep_border: true }),
        edit => Ok(edit),
    }
}

fn landing_place(edit: &Edit) -> Option<Region> {
    match *edit {
        Edit::Move { width, height, to_x, to_y, .. } => Some(Region { x: to_x, y: to_y, width, height }),
        Edit::Paste { x, y, ref rows, .. } => {
            Some(Region { x, y, width: rows.iter().map(Vec::len).max()? as i64, height: rows.len() as i64 })
        }
        _ => None,
    }
}

/// Makes an edit that lands on `region`, and keeps what is needed to move those cells again.
async fn float(
    session: &Session,
    snapshot: &Snapshot,
    board: &Board,
    edit: Edit,
    region: Region,
    is_floating: bool,
) -> Result<()> {
    let (label, text) = (edit.label(), &snapshot.document.text);
    let held = session.lock().documents.get(&snapshot.uri).and_then(|open| open.float.clone());
    let goes_on = |held: &Float| {
        let is_same_place = |x, y, width, height| held.region == Region { x, y, width, height };
        is_floating
            && matches!(edit, Edit::Move { x, y, width, height, .. } if is_same_place(x, y, width, height))
            && held.board == board.index
            && held.after == *text
    };
    let (before, mut edit) = match held.filter(goes_on) {
        Some(held) => (held.before, held.edit),
        None => (snapshot.document.clone(), edit),
    };
    if let Edit::Move { to_x: x, to_y: y, .. } | Edit::Paste { x, y, .. } = &mut edit {
        (*x, *y) = (region.x, region.y);
    }
    let earlier = Snapshot { document: before.clone(), ..snapshot.clone() };
    let edits = prepare_edit(&session.client, &earlier, &before.boards[board.index], edit.clone()).await?;
    let after = before.edited(&edits).text;
    if after != *text {
        apply::send(&session.client, snapshot, &label, vec![text::difference(text, &after.to_string())]).await?;
    }
    if let Some(open) = session.lock().documents.get_mut(&snapshot.uri) {
        open.float = Some(Float { before, board: board.index, edit, region, after });
    }
    Ok(())
}
