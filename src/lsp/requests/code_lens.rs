//! Over each board: its size, whether it can be won, Play and Show Route.

use serde_json::json;
use tower_lsp::jsonrpc::Result;
use tower_lsp::lsp_types::{CodeLens, Command};

use crate::board::Board;
use crate::format::Movement;
use crate::lsp::client::{Client, Work};
use crate::lsp::snapshot::Snapshot;
use crate::play::{Budget, Solution, Stopped, Verdict};
use crate::text::Lines;

/// What one board's lenses cost, in the units of a budget.
const LENS_COST: usize = 512;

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
            verdict(snapshot, board, budget)?.into_iter().for_each(|verdict| add(verdict, ""));
            add("Play".into(), "gridls.playback");
            add("Show Route".into(), "gridls.solve");
        }
    }
    Ok(lenses)
}

fn verdict(snapshot: &Snapshot, board: &Board, budget: &Budget) -> std::result::Result<Option<String>, Stopped> {
    const NO_ROUTE: &str = "everything can be reached, but no route was found";
    let analysis = snapshot.analysis(board);
    let (search, mark) = match analysis.is_judged() {
        true if board.format.movement == Movement::Push => {
            return Ok(Some(worded(&*analysis.solution(board, budget)?, "no stored solution")));
        }
        true => (analysis.search(board, budget)?, ""),
        false => (analysis.latest_search(), " (stale)"),
    };
    Ok(match search {
        Some(search) if search.reach.aims.is_empty() => None,
        Some(search) => Some(worded(&*search.solution(budget)?, NO_ROUTE) + mark),
        None => Some(
            if analysis.is_judged() { "too large to judge" } else { "not judged until the errors are mended" }.into(),
        ),
    })
}

fn worded(solution: &Solution, unknown: &str) -> String {
    match solution.outcome {
        Verdict::Solved => {
            format!("winnable in {}{}", solution.length(), if solution.optimal { "" } else { " or fewer" })
        }
        Verdict::Unsolvable => "not winnable".into(),
        Verdict::Unknown => unknown.into(),
    }
}
