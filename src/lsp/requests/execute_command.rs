//! `workspace/executeCommand`.

use std::time::Duration;

use serde::Deserialize;
use tower_lsp::lsp_types::request::CodeLensRefresh;

use serde_json::{Value, json};
use tower_lsp::jsonrpc::{Error, Result};
use tower_lsp::lsp_types::ExecuteCommandParams;

use super::arguments::keys;
use super::{code_action, find};
use crate::board::{Board, Cell};
use crate::edit::catalogue::CATALOGUE;
use crate::edit::export::{Language, export, export_strings};
use crate::edit::region::{Region, joined};
use crate::edit::{Edit, Edited, value_at};

use crate::format::Movement;
use crate::lsp::client::{Client, Work};
use crate::lsp::session::Session;
use crate::lsp::snapshot::{Snapshot, Target};
use crate::lsp::{apply, refusal};
use crate::play::push::{self, Effort, Fewest};
use crate::play::{self, Budget, Ending, Game, Move, Solution, Stopped};
use crate::rules::Analysis;
use crate::text::TextEdit;
use crate::text::wording::{printable, quoted, suggestion};

const OTHERS: [&str; 8] =
    ["storeSolution", "getValue", "getRegion", "findValue", "playback", "solve", "copyAs", "internal.applyAction"];
/// How many moves or cells a message lists.
const MOST_LISTED: usize = 40;

pub fn names() -> Vec<String> {
    let edits = CATALOGUE.iter().map(|entry| entry.command.clone());
    edits.chain(OTHERS.iter().map(|name| format!("gridls.{name}"))).collect()
}

enum Command {
    Edit(Edit),
    Get(Cell),
    Find(String),
    Playback(Option<String>, Option<Cell>),
    Solve(Effort, Option<Fewest>),
    Store(Option<String>),
    Copy { language: Language, strings: bool },
    Region(Region),
}

fn parse(name: &str, mut argument: Value) -> Result<Command> {
    #[derive(Deserialize)]
    struct Find {
        value: String,
    }
    #[derive(Deserialize)]
    struct Playback {
        moves: Option<String>,
        /// The cell of a soft-lock, to play the way into it.
        trap: Option<Cell>,
    }
    #[derive(Deserialize)]
    struct Solve {
        time: Option<f64>,
        fewest: Option<Fewest>,
    }
    #[derive(Deserialize)]
    struct Copy {
        language: Language,
        #[serde(default)]
        strings: bool,
    }
    #[derive(Deserialize)]
    struct Within<T> {
        region: T,
    }
    Ok(match name.strip_prefix("gridls.").unwrap_or_default() {
        "getValue" => Command::Get(keys(&argument)?),
        "findValue" => Command::Find(keys::<Find>(&argument)?.value),
        "playback" => keys(&argument).map(|Playback { moves, trap }| Command::Playback(moves, trap))?,
        "solve" => {
            let Solve { time, fewest } = keys(&argument)?;
            let time = time
                .map(Duration::try_from_secs_f64)
                .transpose()
                .map_err(|_| Error::invalid_params("'time' is a number of seconds, 0 or more."))?;
            Command::Solve(time.map_or(Effort::ASKED, Effort::Time), fewest)
        }
        "storeSolution" => Command::Store(keys::<Playback>(&argument)?.moves),
        "copyAs" => keys(&argument).map(|Copy { language, strings }| Command::Copy { language, strings })?,
        "getRegion" => Command::Region(keys::<Within<Region>>(&argument)?.region),
        edit if CATALOGUE.iter().any(|entry| entry.command == name) => {
            argument["edit"] = edit.into();
            Command::Edit(keys::<Edit>(&argument)?.within(keys::<Within<Option<Region>>>(&argument)?.region))
        }
        _ => {
            return Err(Error::invalid_params(format!(
                "There is no command {}. {}",
                quoted(name),
                suggestion(name, names().iter().map(String::as_str))
            )));
        }
    })
}

pub async fn execute(session: &std::sync::Arc<Session>, params: ExecuteCommandParams) -> Result<Value> {
    let argument = match <[Value; 1]>::try_from(params.arguments) {
        Ok([argument]) if argument.is_object() => argument,
        Err(arguments) if arguments.is_empty() => json!({}),
        _ => {
            return Err(Error::invalid_params("A command takes one argument, an object such as {\"x\": 1, \"y\": 2}."));
        }
    };
    let client = &session.client;
    if params.command == code_action::APPLY_COMMAND {
        return code_action::apply_deferred(session, &argument).await.map(|()| Value::Null);
    }
    let (target, command) = (keys::<Target>(&argument)?, parse(&params.command, argument)?);
    target.uri.iter().filter(|uri| session.snapshot(uri).is_none()).for_each(|uri| session.guess_in(uri));
    let snapshot = session.require(target.uri.as_ref())?;
    let board = snapshot.pick(&target)?;
    if let Some(message) = board.too_large() {
        return Err(refusal(message));
    }
    let (result, message) = match command {
        Command::Edit(edit) => return apply(client, &snapshot, board, edit).await.map(|()| Value::Null),
        Command::Get(cell) => {
            let value = value_at(board, cell).map_err(refusal)?;
            (json!({ "value": value }), format!("Value is: {}", printable(value)))
        }
        Command::Find(text) => {
            let found = find::value(&snapshot, board, &text);
            let message = listing(
                found["message"].as_str().unwrap_or_default(),
                ": ",
                board.find(&text).map(|cell| cell.to_string()),
            );
            (found, message)
        }
        Command::Playback(moves, trap) => {
            play::require_movement(board).map_err(refusal)?;
            let (analysis, board) = (snapshot.analysis(board), board.clone());
            let work =
                client.work(Work::Search, move |budget| playback(&board, &analysis, moves.as_deref(), trap, budget));
            snapshot.while_open(work).await?.ok_or_else(Error::request_cancelled)?.map_err(refusal)?
        }
        Command::Store(moves) => {
            let lurd = match moves {
                Some(moves) => push::lurd(board, Move::parse(&moves, board.format.movement).flatten())
                    .ok_or("These moves do not win, so they are not stored.".into()),
                None => {
                    let search = snapshot.while_current(solution(client, &snapshot, board, Effort::ASKED, None));
                    let found = snapshot.while_open(search).await?.ok_or_else(Error::request_cancelled)?;
                    found.lurd.clone().ok_or_else(|| format!("There are no pushes to store. {}", found.message))
                }
            };
            return apply(client, &snapshot, board, Edit::StoreSolution { lurd: lurd.map_err(refusal)? })
                .await
                .map(|()| Value::Null);
        }
        Command::Solve(effort, fewest) => {
            play::require_movement(board).map_err(refusal)?;
            play::require_fewest(board, fewest).map_err(|reason| refusal(String::from(reason)))?;
            let search = solution(client, &snapshot, board, effort, fewest);
            let solution = snapshot.while_open(search).await?.ok_or_else(Error::request_cancelled)?;
            (json!(*solution), listing(&solution.message, " Route: ", solution.directions()))
        }
        Command::Region(region) => {
            let rows = region.rows(board).map_err(refusal)?;
            let text: String = rows.iter().map(|row| joined(board, row) + "\n").collect();
            (json!({ "rows": rows, "text": text }), text)
        }
        Command::Copy { language, strings } => {
            let text = if strings { export_strings(board, language) } else { export(board, language) };
            (json!({ "text": text }), text)
        }
    };
    client.show_result(&message);
    Ok(result)
}

/// The playback and its message, or why there is none.
fn playback(
    board: &Board,
    analysis: &Analysis,
    moves: Option<&str>,
    trap: Option<Cell>,
    budget: &Budget,
) -> std::result::Result<std::result::Result<(Value, String), String>, Stopped> {
    budget.spend(board.area() + moves.map_or(0, str::len))?;
    let mut game = match Game::new(board) {
        Ok(game) => game,
        Err(reason) => return Ok(Err(reason)),
    };
    let played = match (moves, trap) {
        (Some(moves), _) => game.play(moves),
        (None, Some(cell)) => {
            let trap = analysis.judgement(board, budget)?.traps.iter().find(|trap| trap.cell == cell);
            trap.ok_or_else(|| format!("There is no soft-lock at {cell}."))
                .and_then(|trap| game.play_route(&trap.route))
        }
        (None, None) => game.play_route(&*analysis.solve_further(board, Effort::ASKED, None, budget)?),
    };
    let Ok(playback) = played else { return Ok(played.map(|_| Default::default())) };
    let (mut result, mut message) = (json!(playback), playback.message.clone());
    if playback.outcome == Ending::Unfinished {
        let winnable = match board.format.movement {
            _ if trap.is_some() => Some(false),
            // A plain walker can always turn back.
            Movement::FourWay | Movement::EightWay if !play::has_mechanics(board) => analysis
                .search(board, budget)?
                .filter(|search| !search.reach.aims.is_empty())
                .map(|search| !search.reach.misses_goal() && search.reach.missed_items().next().is_none()),
            _ => game.can_still_be_won(budget)?,
        };
        result["winnable"] = json!(winnable);
        message += if winnable == Some(false) { " The game can no longer be won." } else { "" };
    }
    Ok(Ok((result, listing(&message, " Moves: ", playback.steps.iter().map(|step| printable(&step.word).into())))))
}

fn listing(sentence: &str, joint: &str, mut items: impl Iterator<Item = String>) -> String {
    let mut listed: Vec<String> = items.by_ref().take(MOST_LISTED).collect();
    listed.extend(items.next().map(|_| "…".into()));
    if listed.is_empty() { sentence.into() } else { format!("{sentence}{joint}{}", listed.join(" ")) }
}

async fn solution(
    client: &Client,
    snapshot: &Snapshot,
    board: &Board,
    effort: Effort,
    fewest: Option<Fewest>,
) -> Result<std::sync::Arc<Solution>> {
    let (analysis, document, index) = (snapshot.analysis(board), snapshot.document.clone(), board.index);
    let search = client
        .search(Work::Search, move |budget| analysis.solve_further(&document.boards[index], effort, fewest, budget));
    let solution = search.await?;
    if board.format.movement == Movement::Push || play::has_mechanics(board) {
        // The editor's answer is of no use, and asking has been done by the time that this is dropped.
        drop(client.can().refreshes_lenses.then(|| client.ask::<CodeLensRefresh>(())));
    }
    Ok(solution)
}

/// Works out an edit, off the main thread unless the board is small.
pub async fn prepare_edit(client: &Client, snapshot: &Snapshot, board: &Board, edit: Edit) -> Result<Vec<TextEdit>> {
    let added = if let Edit::Resize { width, height, .. } | Edit::AddBoard { width, height } = edit {
        width.saturating_mul(height).clamp(0, i32::MAX.into()) as usize
    } else {
        0
    };
    let cost = match &edit {
        // Only the rows that a stroke touches are written and read again.
        Edit::Paint { cells, .. } if crate::edit::is_predictable(board) => {
            (cells.len() * board.width + board.rows.len()).min(snapshot.edit_cost(board))
        }
        _ => snapshot.edit_cost(board) + added,
    };
    let (document, index) = (snapshot.document.clone(), board.index);
    let work = client.work(Work::Edit, move |budget| {
        budget.spend(cost)?;
        Ok(edit.apply(&document, &document.boards[index]).map(Edited::edits).map_err(refusal))
    });
    snapshot.while_current(work).await?
}

pub async fn apply(client: &Client, snapshot: &Snapshot, board: &Board, edit: Edit) -> Result<()> {
    let label = edit.label();
    let edits = prepare_edit(client, snapshot, board, edit).await?;
    if edits.is_empty() { Ok(()) } else { apply::send(client, snapshot, &label, edits).await }
}
