//! Over each board: its size, whether it can be won, Play and Show Route.

use serde_json::json;
use tower_lsp::jsonrpc::Result;
use tower_lsp::lsp_types::{CodeLens, Command};

use crate::board::Board;
use crate::format::Movement;
use crate::lsp::client::{Client, Work};
use crate::lsp::snapshot::{Snapshot, is_small};
use crate::play::{self, Cancelled, Solution, Verdict, Watch};
use crate::rules::Report;
use crate::text::Lines;

pub async fn lenses(client: &Client, snapshot: &Snapshot) -> Result<Vec<CodeLens>> {
    let report = snapshot.report().await?;
    // With a cancelled watch, only a verdict that is already known comes back.
    let no_search = Watch::default();
    no_search.cancel();
    if let Some(Ok(lenses)) = (is_small(&snapshot.document) || snapshot.document.boards.len() == 1)
        .then(|| all(snapshot, &report, &no_search))
    {
        return Ok(lenses);
    }
    let searched = snapshot.clone();
    snapshot.while_current(client.search(Work::Search, move |watch| all(&searched, &report, watch))).await
}

fn all(snapshot: &Snapshot, report: &Report, watch: &Watch) -> std::result::Result<Vec<CodeLens>, Cancelled> {
    let mut lenses = Vec::new();
    for board in snapshot.document.boards.iter().filter(|board| !board.rows.is_empty()) {
        let top = board.header.size_span().map_or(board.rows[0].line(), |span| board.text.byte_to_line(span.start));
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
        if board.format.has_aim() {
            verdict(snapshot, report, board, watch)?.into_iter().for_each(|verdict| add(verdict, ""));
            add("Play".into(), "gridls.playback");
            add("Show Route".into(), "gridls.solve");
        }
    }
    Ok(lenses)
}

fn verdict(
    snapshot: &Snapshot,
    report: &Report,
    board: &Board,
    watch: &Watch,
) -> std::result::Result<Option<String>, Cancelled> {
    let not_judged = || "not judged until the errors are mended".to_string();
    if board.format.movement == Movement::Push {
        watch.check()?;
        return Ok(Some(if report.is_judged(board) {
            worded(&play::solve(board, watch)?, "no stored solution")
        } else {
            not_judged()
        }));
    }
    let (survey, mark) = match report.is_judged(board) {
        true => (snapshot.surveys.get(board, watch)?, ""),
        false => (snapshot.surveys.latest(), " (stale)"),
    };
    Ok(match survey {
        Some(survey) if survey.aims.is_empty() => None,
        Some(survey) => {
            Some(worded(survey.solution(watch)?, "everything can be reached, but no route was found") + mark)
        }
        None => Some(if report.is_judged(board) { "too large to judge".into() } else { not_judged() }),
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
