//! Over each board: its size, whether it can be won, Play and Show Route.

use serde_json::json;
use tower_lsp::jsonrpc::Result;
use tower_lsp::lsp_types::{CodeLens, Command};

use crate::board::Board;
use crate::edit::solution::can_be_stored;
use crate::format::Movement;

use crate::lsp::client::{Client, Work};
use crate::lsp::snapshot::Snapshot;
use crate::play::{Budget, NOT_JUDGED, Stopped, Verdict};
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
        if board.format.has_aim() && !board.is_for_teams() {
            let (outcome, verdict) = verdict(snapshot, board, budget)?.unzip();
            verdict.into_iter().for_each(|verdict| add(verdict, ""));
            add("Play".into(), "gridls.playback");
            let is_hard = outcome.flatten() == Some(Verdict::Unknown) && board.format.movement == Movement::Push;
            add(if is_hard { "Solve" } else { "Show Route" }.into(), "gridls.solve");
            if outcome.flatten() == Some(Verdict::Solved) && board.stored_moves.is_empty() && can_be_stored(board) {
                add("Store Solution".into(), "gridls.storeSolution");
            }
        }
    }
    Ok(lenses)
}

/// `None` where there is nothing to win.
pub fn verdict(
    snapshot: &Snapshot,
    board: &Board,
    budget: &Budget,
) -> std::result::Result<Option<(Option<Verdict>, String)>, Stopped> {
    let analysis = snapshot.analysis(board);
    if !board.format.has_aim() || board.is_for_teams() {
        return Ok(None);
    }
    if analysis.is_judged() {
        let solution = analysis.solution(board, budget)?;
        return Ok(solution.summary().map(|summary| (Some(solution.outcome), summary)));
    }
    Ok(match analysis.stale_solution(budget)? {
        Some(stale) => stale.summary().map(|summary| (None, summary + " (stale)")),
        None => Some((None, NOT_JUDGED.into())),
    })
}
