//! Over each board: its size, whether it can be won, Play and Show Route.

use serde_json::json;
use tower_lsp::jsonrpc::Result;
use tower_lsp::lsp_types::{CodeLens, Command};

use crate::board::Board;
use crate::edit::solution::can_be_stored;
use crate::lsp::client::{Client, Work};
use crate::lsp::snapshot::Snapshot;
use crate::play::{Budget, Effort, Question, Statement, Stopped, Verdict};
use crate::rules;
use crate::text::Lines;

/// What one board's lenses cost, in the units of a budget.
pub const LENS_COST: usize = 512;

pub async fn lenses(client: &Client, snapshot: &Snapshot) -> Result<Vec<CodeLens>> {
    snapshot.report().await?;
    let searched = snapshot.clone();
    snapshot.while_current(client.work(Work::Search, move |budget| all(&searched, budget))).await
}

fn all(snapshot: &Snapshot, budget: &Budget) -> std::result::Result<Vec<CodeLens>, Stopped> {
    budget.spend(snapshot.document.boards.len() * LENS_COST)?;
    let mut lenses = Vec::new();
    for board in snapshot.document.boards.iter().filter(|board| !board.rows.is_empty()) {
        budget.check()?;
        let top = board.header.size_span().map_or(board.rows[0].line(), |span| board.text.byte_to_line(span.start));
        // The first row of a walled maze is below its top wall.
        let top = if board.walls.is_some() { top.saturating_sub(1) } else { top };
        let top = if board.literal.is_some() { board.lines.start } else { top };
        let mut range = snapshot.range(board.text.line_span(top));
        let mut add = |title: String, command: &str| {
            let arguments =
                (!command.is_empty()).then(|| vec![json!({ "uri": snapshot.uri, "board": board.index + 1 })]);
            lenses.push(CodeLens { range, command: Some(Command::new(title, command.into(), arguments)), data: None });
            // Neovim orders the lenses of a line by where they start, and shuffles those that start alike.
            range.start.character += 1;
            range.end = range.end.max(range.start);
        };
        add(format!("{}×{}", board.width, board.height), "");
        let statement = statement(snapshot, board, budget)?;
        // VS Code would draw `$(name)` in a tile's name as an icon.
        add(statement.summary().replace("$(", "$ ("), "");
        if board.format.has_aim() && !board.is_for_teams() {
            add("Play".into(), "gridls.playback");
            add(if statement.solution.is_cut_short { "Solve" } else { "Show Route" }.into(), "gridls.solve");
            if statement.verdict() == Verdict::Solved && board.stored_moves.is_empty() && can_be_stored(board) {
                add("Store Solution".into(), "gridls.storeSolution");
            }
        }
    }
    Ok(lenses)
}

pub fn statement(snapshot: &Snapshot, board: &Board, budget: &Budget) -> std::result::Result<Statement, Stopped> {
    rules::statement(&snapshot.document, board, &snapshot.analysis(board), Question::route(Effort::Editor), budget)
}
