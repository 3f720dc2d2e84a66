//! `workspace/executeCommand`.

use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};
use tower_lsp::jsonrpc::{Error, Result};
use tower_lsp::lsp_types::ExecuteCommandParams;

use super::arguments::keys;
use super::{code_action, find, searching};
use crate::board::{Board, Cell};
use crate::edit::catalogue::CATALOGUE;
use crate::edit::export::{Language, export, export_strings};
use crate::edit::region::{Region, joined};
use crate::edit::stroke::Tool;
use crate::edit::{Edit, Edited, value_at};
use crate::lsp::client::{Client, Work};
use crate::lsp::session::Session;
use crate::lsp::snapshot::{Snapshot, Target};
use crate::lsp::{apply, refusal};
use crate::play::Effort;
use crate::play::push::Fewest;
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

#[derive(Deserialize)]
struct Within<T> {
    region: T,
}

/// `argument` is an object.
pub fn parse_edit(command: &str, mut argument: Value) -> Result<Edit> {
    argument["edit"] = command.strip_prefix("gridls.").into();
    Ok(keys::<Edit>(&argument)?.within(keys::<Within<Option<Region>>>(&argument)?.region))
}

fn parse(name: &str, argument: Value) -> Result<Command> {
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
        _ if CATALOGUE.iter().any(|entry| entry.command == name) => Command::Edit(parse_edit(name, argument)?),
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
        Command::Playback(moves, trap) => searching::playback(session, &snapshot, board, moves, trap).await?,
        Command::Store(moves) => {
            let lurd = searching::moves_to_store(session, &snapshot, board, moves).await?;
            return apply(client, &snapshot, board, Edit::StoreSolution { lurd }).await.map(|()| Value::Null);
        }
        Command::Solve(effort, fewest) => {
            let statement = searching::solve(session, &snapshot, board, effort, fewest).await?;
            let mut result = json!(statement);
            if let Some(flight) = statement.solution.flight.as_ref().filter(|_| snapshot.can.prompts) {
                result["flight"] = json!({ "arcs": flight.arcs, "body": flight.body });
            }
            (result, listing(&statement.message(), " Route: ", statement.solution.directions().into_iter()))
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

pub fn listing(sentence: &str, joint: &str, mut items: impl Iterator<Item = String>) -> String {
    let mut listed: Vec<String> = items.by_ref().take(MOST_LISTED).collect();
    listed.extend(items.next().map(|_| "…".into()));
    if listed.is_empty() { sentence.into() } else { format!("{sentence}{joint}{}", listed.join(" ")) }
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
        Edit::Stroke(stroke) if stroke.tool == Tool::Brush && crate::edit::is_predictable(board) => {
            (stroke.cells(board).len() * board.width + board.rows.len()).min(snapshot.edit_cost(board))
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
