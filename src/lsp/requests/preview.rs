//! The plugins' private requests for drawing. `docs/private-protocol.md` describes them.

use indexmap::IndexSet;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tower_lsp::jsonrpc::Result;
use tower_lsp::lsp_types::{Position, Url};

use super::selection;
use crate::board::{self, Appearance, Board, Cell, Row};
use crate::edit::{Region, pack, solution};
use crate::format::{Border, Direction, Movement, Role, Severity};
use crate::lsp::client::Work;
use crate::lsp::refusal;
use crate::lsp::session::Server;
use crate::lsp::snapshot::{Snapshot, Target};
use crate::play::{self, Effort, Question, Unmarked, Verdict, game};
use crate::rules::{self, Diagnostic, Needs};
use crate::text::wording::capitalised;

const MOST_RUNS: usize = 50_000;
/// The verdict of a larger board does not wait for its route.
const LARGEST_AWAITED: usize = 1 << 16;

fn snapshot(server: &Server, target: &Target) -> Option<Snapshot> {
    server.session.snapshot(target.uri.as_ref()?)
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Summary {
    version: i32,
    format: String,
    board: usize,
    boards: usize,
    key: String,
    title: Option<String>,
    width: usize,
    height: usize,
    movement: Movement,
    takes_input: bool,
    has_physics: bool,
    has_border: bool,
    has_walls: bool,
    /// Whether the left and right edges are joined, and the top and bottom.
    wraps: (bool, bool),
    stores_solutions: bool,
    is_pack: bool,
    is_guess: bool,
    /// The `gridls.toml` in which its tiles can be changed.
    config: Option<Url>,
}

fn summary(snapshot: &Snapshot, board: &Board) -> Summary {
    let format = &board.format;
    Summary {
        version: snapshot.version,
        format: format.name.clone(),
        board: board.index + 1,
        boards: snapshot.document.boards.len(),
        key: board.key.to_string(),
        title: board.title.clone(),
        width: board.width,
        height: board.height,
        movement: format.movement,
        takes_input: format.has_movement() && !game::inputs(format).is_empty(),
        has_physics: format.physics.is_some(),
        has_border: format.border != Border::Any && board.width.min(board.height) > 2,
        has_walls: board.walls.is_some(),
        wraps: format.wraps(),
        stores_solutions: solution::can_be_stored(board),
        is_pack: pack::is_in_pack(&snapshot.document, board),
        is_guess: format.is_guess(),
        config: super::legend::config_of(snapshot, board),
    }
}

#[derive(Deserialize)]
pub struct PlaceParams {
    #[serde(flatten)]
    target: Target,
    /// In place of a position.
    cell: Option<Cell>,
    /// Of a selection that starts at the position.
    end: Option<Position>,
}

#[derive(Serialize)]
pub struct Place {
    #[serde(flatten)]
    summary: Summary,
    cell: Option<CellInfo>,
    selection: Option<Region>,
}

#[derive(Serialize)]
struct CellInfo {
    #[serde(flatten)]
    at: Cell,
    value: String,
    tile: Option<String>,
}

pub async fn cell(server: &Server, PlaceParams { target, cell, end }: PlaceParams) -> Result<Option<Place>> {
    let Some(snapshot) = snapshot(server, &target) else { return Ok(None) };
    let mut board = snapshot.pick(&target)?;
    let offset = target.position.map(|position| snapshot.positions().offset(position));
    let mut area = None;
    if let Some(selected) = offset.zip(end).map(|(start, end)| start..snapshot.positions().offset(end)) {
        // A selection may start in the notes below the board before.
        let with_area = |board| Some((board, selection::area(board, &selected)?));
        let found = with_area(board).or_else(|| with_area(snapshot.board_at(selected.end)));
        (board, area) = found.map_or((board, None), |(board, area)| (board, Some(area)));
    }
    let under_cursor = offset.filter(|&offset| snapshot.board_under(offset).is_some()).and_then(|at| board.cell_at(at));
    let cell = cell.or(area.map(|area| area.anchor)).or(under_cursor).and_then(|at| {
        let value = board.written(at)?;
        Some(CellInfo { at, value: board.text_of(value).into(), tile: board.tile(value).map(|tile| tile.name.clone()) })
    });
    Ok(Some(Place { summary: summary(&snapshot, board), cell, selection: area.map(selection::Area::region) }))
}

#[derive(Serialize)]
pub struct Drawing {
    #[serde(flatten)]
    summary: Summary,
    palette: Vec<Swatch>,
    /// Run-length pairs: a place in the palette, and a count.
    rows: Vec<Vec<usize>>,
    empty: Option<String>,
    /// For each line of a walled maze, a `1` for each wall along it and a `0` for each gap.
    walls: Vec<String>,
    unmarked: Unmarked,
}

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
struct Swatch {
    value: String,
    name: Option<String>,
    role: Role,
    color: String,
    image: Option<Picture>,
    paintable: bool,
    is_scenery: bool,
    direction: Option<Direction>,
    link: Option<String>,
    open: bool,
}

#[derive(Serialize)]
struct Picture {
    /// For `images`.
    key: String,
    color: String,
}

pub async fn board(server: &Server, target: Target) -> Result<Option<Drawing>> {
    let Some(snapshot) = snapshot(server, &target) else { return Ok(None) };
    let board = snapshot.pick(&target)?.clone();
    snapshot.load_art().await;
    let work = server.session.client.work(Work::Edit, move |budget| {
        budget.spend(board.area())?;
        Ok(Some(drawing(&snapshot, &board)))
    });
    work.await
}

fn drawing(snapshot: &Snapshot, board: &Board) -> Drawing {
    let appearance = Appearance::of(board);
    let legend = (0..board.format.tiles.len()).map(board::Value::of_tile);
    let values: IndexSet<_> = legend.chain(board.rows.iter().flat_map(Row::counts).map(|(value, _)| value)).collect();
    let swatch = |&value| {
        let tile = board.tile(value);
        Swatch {
            value: board.text_of(value).into(),
            name: tile.map(|tile| tile.name.clone()),
            role: appearance.role(value),
            color: appearance.colour(value).to_string(),
            image: snapshot
                .sprite(board, value)
                .map(|sprite| Picture { key: sprite.key.to_string(), color: sprite.main_colour.to_string() }),
            paintable: tile.is_some() || !board.format.has_legend(),
            is_scenery: appearance.is_scenery(value),
            direction: tile.and_then(|tile| tile.direction),
            link: tile.filter(|tile| !tile.role.partners().is_empty()).map(|tile| tile.link.clone()),
            open: tile.is_some_and(|tile| tile.open),
        }
    };
    let mut palette: Vec<Swatch> = values.iter().map(swatch).collect();
    let place_of = |value: board::Value| values.get_index_of(&value).unwrap_or(0);
    let mut rows: Vec<Vec<usize>> =
        board.rows.iter().map(|row| row.cells().iter().map(|&value| place_of(value)).collect()).collect();
    for cell in appearance.outside().cells() {
        rows[cell.y as usize][cell.x as usize] = values.len();
        let (name, color) = (Some("outside".into()), Role::Void.colour().to_string());
        palette.truncate(values.len());
        palette.push(Swatch { value: " ".into(), name, role: Role::Void, color, ..Swatch::default() });
    }
    let runs = |row: Vec<usize>| row.chunk_by(|a, b| a == b).flat_map(|run| [run[0], run.len()]).collect();
    let empty = board.format.empty().map(String::from);
    let digits = |walls: &[bool]| walls.iter().map(|&is_wall| if is_wall { '1' } else { '0' }).collect();
    let walls =
        board.walls.iter().flat_map(|walls| (0..walls.line_count()).map(|line| digits(walls.along(line)))).collect();
    let unmarked = Unmarked::of(snapshot.analysis(board).grid(board));
    Drawing {
        summary: summary(snapshot, board),
        palette,
        rows: rows.into_iter().map(runs).collect(),
        empty,
        walls,
        unmarked,
    }
}

#[derive(Serialize)]
pub struct Findings {
    key: String,
    marks: Vec<Mark>,
    verdict: Said,
}

#[derive(Serialize)]
struct Mark {
    #[serde(flatten)]
    at: Cell,
    length: i64,
    severity: Severity,
    message: String,
}

#[derive(Serialize)]
struct Said {
    /// A verdict, `unfinished` for a board that lacks a piece, or `broken` for one with errors.
    outcome: Value,
    text: String,
    /// Why it cannot be won.
    detail: Option<String>,
}

pub async fn findings(server: &Server, target: Target) -> Result<Option<Findings>> {
    let Some(snapshot) = snapshot(server, &target) else { return Ok(None) };
    let board = snapshot.pick(&target)?.clone();
    // Only a file's one board names other files, and its report is the one that asks the disk for them.
    if snapshot.document.boards.len() == 1 && snapshot.report().await.is_err() {
        return Ok(None);
    }
    let asked = snapshot.clone();
    let work = server.session.client.search(Work::Edit, move |budget| {
        let analysis = snapshot.analysis(&board);
        let context = rules::Context { limit: rules::MOST_SHOWN, disk: None, effort: Effort::Editor, budget };
        let report = rules::diagnose_board(&snapshot.document, &board, &analysis, &context)?;
        let question = Question { effort: Effort::Editor, wants_route: board.area() <= LARGEST_AWAITED };
        let said = rules::statement(&snapshot.document, &board, &analysis, question, budget)?;
        let needs = Needs::of(&board, analysis.grid(&board));
        let verdict = match needs.advice().filter(|_| said.reason.is_some()) {
            Some(advice) => Said { outcome: json!("unfinished"), text: capitalised(&advice) + ".", detail: None },
            None => Said {
                outcome: if said.reason == Some(play::Reason::HasErrors) {
                    json!("broken")
                } else {
                    json!(said.verdict())
                },
                text: capitalised(&said.summary()),
                detail: (said.verdict() == Verdict::Unsolvable).then(|| said.message()),
            },
        };
        let on_board = report.diagnostics.iter().filter(|found| !needs.explains(found));
        let marks = on_board.filter_map(|found| mark(&board, found)).collect();
        Ok(Findings { key: board.key.to_string(), marks, verdict })
    });
    asked.while_open(work).await
}

fn mark(board: &Board, found: &Diagnostic) -> Option<Mark> {
    let at = found.cell?;
    let last = board.cell_at(found.span.end.saturating_sub(1).max(found.span.start)).filter(|last| last.y == at.y);
    let length = (last.unwrap_or(at).x - at.x).max(0) + 1;
    Some(Mark { at, length, severity: found.severity, message: found.message.clone() })
}

#[derive(Serialize)]
pub struct Member {
    key: String,
    title: Option<String>,
    /// Of its rows: the first, and the one after the last.
    lines: [usize; 2],
}

pub async fn pack(server: &Server, target: Target) -> Result<Vec<Member>> {
    let member = |board: &Board| {
        let line = |row: Option<&Row>| row.map_or(board.lines.start, Row::line);
        let lines = [line(board.rows.first()), line(board.rows.last()) + 1];
        Member { key: board.key.to_string(), title: board.title.clone(), lines }
    };
    Ok(snapshot(server, &target).map_or(Vec::new(), |snapshot| snapshot.document.boards.iter().map(member).collect()))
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
        // With no player yet, all of a new board would be out of reach.
        let area = area.filter(|_| Needs::of(&board, grid).is_empty());
        let outside = Appearance::of(&board).outside();
        let is_cut_off = |cell: Cell| area.is_some_and(|area| area.is_cut_off(grid, cell)) && !outside.contains(cell);
        let runs = (0..board.rows.len()).flat_map(|y| cut_off_runs(&snapshot, &board, &is_cut_off, y));
        Ok(json!({ "unreachable": runs.take(MOST_RUNS).collect::<Value>() }))
    });
    Ok(asked.while_open(work).await?.unwrap_or_default())
}

fn cut_off_runs(snapshot: &Snapshot, board: &Board, is_cut_off: &dyn Fn(Cell) -> bool, y: usize) -> Vec<Value> {
    let columns: Vec<usize> = (0..board.rows[y].len()).filter(|&x| is_cut_off(Cell::at(x, y))).collect();
    let places = std::cell::LazyCell::new(|| board.places(y));
    let run = |run: &[usize]| json!({ "x": run[0], "y": y, "length": run.len(), "range": snapshot.range(places.run(run[0]..run[0] + run.len())) });
    columns.chunk_by(|a, b| a + 1 == *b).map(run).collect()
}
