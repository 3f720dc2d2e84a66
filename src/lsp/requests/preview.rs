//! The plugins' private requests for drawing. `docs/private-protocol.md` describes them.

use indexmap::IndexSet;
use serde::Deserialize;
use serde_json::{Value, json};
use tower_lsp::jsonrpc::Result;

use crate::board::{Board, Cell, Row};
use crate::format::Border;
use crate::lsp::client::Work;
use crate::lsp::refusal;
use crate::lsp::session::Server;
use crate::lsp::snapshot::{Snapshot, Target};
use crate::play::{self, Effort, Question, game};
use crate::rules::{self, Diagnostic, Report};

const MOST_RUNS: usize = 50_000;
/// The picture of a larger board does not wait for its route.
const LARGEST_AWAITED: usize = 1 << 16;

fn snapshot(server: &Server, target: &Target) -> Option<Snapshot> {
    server.session.snapshot(target.uri.as_ref()?)
}

fn summary(snapshot: &Snapshot, board: &Board) -> Value {
    json!({
        "version": snapshot.version,
        "format": board.format.name,
        "board": board.index + 1,
        "boards": snapshot.document.boards.len(),
        "title": board.title,
        "width": board.width,
        "height": board.height,
        "movement": board.format.movement,
        "takesInput": board.format.has_movement() && !game::of_movement(board.format.movement).inputs().is_empty(),
        "walled": board.format.border != crate::format::Border::Any && board.width.min(board.height) > 2,
        "storesSolutions": crate::edit::solution::can_be_stored(board),
        "isPack": crate::edit::pack::is_in_pack(&snapshot.document, board),
    })
}

pub async fn cell(server: &Server, target: Target) -> Result<Value> {
    let Some(snapshot) = snapshot(server, &target) else { return Ok(Value::Null) };
    let board = snapshot.pick(&target)?;
    let cell = target.position.and_then(|position| {
        let offset = snapshot.positions().offset(position);
        snapshot.board_under(offset).and_then(|_| board.cell_at(offset))
    });
    let mut result = summary(&snapshot, board);
    result["cell"] = json!(cell.and_then(|cell| {
        let value = board.written(cell)?;
        Some(json!({ "x": cell.x, "y": cell.y, "value": board.text_of(value), "tile": board.tile(value).map(|tile| &tile.name) }))
    }));
    Ok(result)
}

pub async fn board(server: &Server, target: Target) -> Result<Value> {
    let Some(snapshot) = snapshot(server, &target) else { return Ok(Value::Null) };
    let index = snapshot.pick(&target)?.index;
    let report = snapshot.report().await.unwrap_or_default();
    let asked = snapshot.clone();
    let work = server.session.client.search(Work::Edit, move |budget| {
        let board = &snapshot.document.boards[index];
        let mut result = drawing(&snapshot, board, &report);
        let question = Question { effort: Effort::Editor, wants_route: board.area() <= LARGEST_AWAITED };
        let said = rules::statement(&snapshot.document, board, &snapshot.analysis(board), question, budget)?;
        result["verdict"] = json!({ "outcome": said.verdict(), "text": said.summary() });
        Ok(result)
    });
    Ok(asked.while_open(work).await?.unwrap_or_default())
}

fn drawing(snapshot: &Snapshot, board: &Board, report: &Report) -> Value {
    let legend = (0..board.format.tiles.len()).map(crate::board::Value::of_tile);
    let values: IndexSet<_> = legend.chain(board.rows.iter().flat_map(Row::counts).map(|(value, _)| value)).collect();
    let entry = |&value| {
        let tile = board.tile(value);
        let linked = tile.filter(|tile| !tile.role.partners().is_empty());
        let paintable = tile.is_some() || !board.format.has_legend();
        json!({ "value": board.text_of(value), "name": tile.map(|tile| &tile.name), "role": board.role(value), "color": board.colour(value).to_string(), "paintable": paintable,
            "direction": tile.and_then(|tile| tile.direction), "link": linked.map(|tile| &tile.link), "open": tile.is_some_and(|tile| tile.open) })
    };
    let runs = |row: &Row| -> Value {
        row.to_vec()
            .chunk_by(|a, b| a == b)
            .flat_map(|run| [values.get_index_of(&run[0]).unwrap_or(0), run.len()])
            .collect()
    };
    let mark = |found: &Diagnostic| {
        let cell = found.cell.filter(|_| found.board == board.index)?;
        let last = board
            .cell_at(found.span.end.saturating_sub(1).max(found.span.start))
            .filter(|last| last.y == cell.y)
            .unwrap_or(cell);
        Some(
            json!({ "x": cell.x, "y": cell.y, "length": (last.x - cell.x).max(0) + 1, "severity": found.severity, "message": found.message }),
        )
    };
    let mut result = summary(snapshot, board);
    result["palette"] = values.iter().map(entry).collect();
    result["rows"] = board.rows.iter().map(runs).collect();
    result["marks"] = report.diagnostics.iter().filter_map(mark).collect();
    result
}

#[derive(Deserialize)]
pub struct RangesParams {
    #[serde(flatten)]
    target: Target,
    cells: Vec<Cell>,
}

pub async fn ranges(server: &Server, RangesParams { target, cells }: RangesParams) -> Result<Value> {
    let Some(snapshot) = snapshot(server, &target) else { return Ok(Value::Null) };
    let board = snapshot.pick(&target)?;
    // A route wanders between rows, and finding a row's cells costs its length, so they are taken row by row.
    let mut order: Vec<usize> = (0..cells.len()).filter(|&at| board.written(cells[at]).is_some()).collect();
    order.sort_by_key(|&at| cells[at].y);
    let mut ranges = vec![None; cells.len()];
    for (&at, (_, span)) in order.iter().zip(board.with_spans(order.iter().map(|&at| cells[at]))) {
        ranges[at] = Some(snapshot.range(span));
    }
    Ok(json!({ "ranges": ranges }))
}

pub async fn reach(server: &Server, target: Target) -> Result<Value> {
    let Some(snapshot) = snapshot(server, &target) else { return Ok(Value::Null) };
    let board = snapshot.pick(&target)?.clone();
    play::require_movement(&board.format).map_err(refusal)?;
    let asked = snapshot.clone();
    let work = server.session.client.search(Work::Search, move |budget| {
        let analysis = snapshot.analysis(&board);
        let (area, grid) = (analysis.area(&board, budget)?, analysis.grid(&board));
        let is_cut_off = |cell: Cell| area.is_some_and(|area| area.is_cut_off(grid, cell));
        let runs = (0..board.rows.len()).flat_map(|y| cut_off_runs(&snapshot, &board, &is_cut_off, y));
        Ok(json!({ "unreachable": runs.take(MOST_RUNS).collect::<Value>() }))
    });
    Ok(asked.while_open(work).await?.unwrap_or_default())
}

fn cut_off_runs(snapshot: &Snapshot, board: &Board, is_cut_off: &dyn Fn(Cell) -> bool, y: usize) -> Vec<Value> {
    // The margin around an enclosed board is floor too, but nobody expects to get there.
    let margin = board.texts(y).take_while(|&text| text == " " && board.format.border == Border::Enclosed).count();
    let columns: Vec<usize> = (margin..board.rows[y].len()).filter(|&x| is_cut_off(Cell::at(x, y))).collect();
    let places = std::cell::LazyCell::new(|| board.places(y));
    let run = |run: &[usize]| json!({ "x": run[0], "y": y, "length": run.len(), "range": snapshot.range(places.run(run[0]..run[0] + run.len())) });
    columns.chunk_by(|a, b| a + 1 == *b).map(run).collect()
}
