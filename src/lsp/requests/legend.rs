//! From a tile to its line in `gridls.toml`: going there, and changing it.

use std::collections::HashMap;

use ropey::Rope;
use serde::Deserialize;
use serde_json::json;
use tower_lsp::jsonrpc::Result;
use tower_lsp::lsp_types::{
    CodeAction, CodeActionKind, CodeActionParams, Command, Location, Position, TextEdit, Url, WorkspaceEdit,
};

use crate::board::{Board, Value};
use crate::format::Role;
use crate::format::config::amend::{Amended, Answer};
use crate::format::config::place_of_tile;
use crate::lsp::position::Positions;
use crate::lsp::refusal;
use crate::lsp::session::{Server, Session};
use crate::lsp::snapshot::{Snapshot, Target};
use crate::setup::questions::{self, Question};
use crate::text::difference;
use crate::text::wording::quoted;

/// A board with no legend would lose every other value by being given one tile.
pub fn config_of(snapshot: &Snapshot, board: &Board) -> Option<Url> {
    if !board.format.has_legend() || board.format.is_guess() {
        return None;
    }
    Url::from_file_path(snapshot.project.file.as_ref()?).ok()
}

/// The project's `gridls.toml`, as the editor has it.
struct ConfigText {
    uri: Url,
    text: String,
}

impl ConfigText {
    fn of(session: &Session, snapshot: &Snapshot) -> Option<Self> {
        let (file, state) = (snapshot.project.file.as_ref()?, session.lock());
        Some(match state.documents.iter().find(|(_, open)| open.path.as_ref() == Some(file)) {
            Some((uri, open)) => Self { uri: uri.clone(), text: open.text.to_string() },
            None => Self { uri: Url::from_file_path(file).ok()?, text: snapshot.project.text.clone() },
        })
    }
}

/// The board at a position, and the value of the cell there.
fn tile_at(snapshot: &Snapshot, position: Position) -> Option<(&Board, Value)> {
    let offset = snapshot.positions().offset(position);
    let board = snapshot.board_under(offset)?;
    Some((board, board.written(board.cell_at(offset)?)?))
}

pub fn definition(session: &Session, snapshot: &Snapshot, position: Position) -> Option<Vec<Location>> {
    let ((board, value), config) = (tile_at(snapshot, position)?, ConfigText::of(session, snapshot)?);
    let span = place_of_tile(&config.text, &board.format.name, board.text_of(value))?;
    let positions =
        Positions { text: &Rope::from_str(&config.text), encoding: snapshot.can.encoding, line_starts: None };
    Some(vec![Location::new(config.uri, positions.range(span))])
}

fn amended(board: &Board, text: &str, answer: &Answer) -> std::result::Result<String, String> {
    let mut amended = Amended::parse(text)?;
    amended.answer(&board.format, answer)?;
    Ok(amended.text())
}

fn edits(snapshot: &Snapshot, old: &str, new: &str) -> Vec<TextEdit> {
    let text = &Rope::from_str(old);
    Positions { text, encoding: snapshot.can.encoding, line_starts: None }.edits(vec![difference(text, new)])
}

/// On a tile that is unknown or unmodelled. A plugin asks for the role, and any other client gets an action for each.
pub fn actions(session: &Session, snapshot: &Snapshot, params: &CodeActionParams) -> Option<Vec<CodeAction>> {
    let (board, value) = tile_at(snapshot, params.range.start)?;
    if board.tile(value).is_some_and(|tile| tile.role != Role::Unmodelled) || !snapshot.can.action_literals {
        return None;
    }
    config_of(snapshot, board)?;
    let (value, kind) = (board.text_of(value), Some(CodeActionKind::QUICKFIX));
    if snapshot.can.prompts {
        let title = format!("Give {} a role…", quoted(value));
        let argument = json!({ "uri": snapshot.uri, "board": board.index + 1, "value": value });
        let command = Some(Command::new(title.clone(), "gridls.chooseRole".into(), Some(vec![argument])));
        return Some(vec![CodeAction { title, kind, command, ..CodeAction::default() }]);
    }
    let config = ConfigText::of(session, snapshot)?;
    let action = |choice: questions::Choice| {
        let changes = edits(snapshot, &config.text, &amended(board, &config.text, &choice.answer).ok()?);
        let edit = Some(WorkspaceEdit::new(HashMap::from([(config.uri.clone(), changes)])));
        let title = format!("Give {} the role {} in gridls.toml", quoted(value), choice.name);
        Some(CodeAction { title, kind: kind.clone(), edit, ..CodeAction::default() })
    };
    questions::of_tile(&board.format, value).choices.into_iter().map(action).collect()
}

#[derive(Deserialize)]
pub struct QuestionParams {
    #[serde(flatten)]
    target: Target,
    /// Without it, the question is the first that is open.
    value: Option<String>,
    #[serde(default)]
    asked: Vec<String>,
}

pub async fn question(
    server: &Server,
    QuestionParams { target, value, asked }: QuestionParams,
) -> Result<Option<Question>> {
    crate::lsp::config_watch::reload(&server.session);
    let snapshot = server.session.require(target.uri.as_ref())?;
    let board = snapshot.pick(&target)?;
    Ok(config_of(&snapshot, board).and_then(|_| match value {
        Some(value) => Some(questions::of_tile(&board.format, &value)),
        None => questions::next(&board.format, &asked),
    }))
}

#[derive(Deserialize)]
pub struct AnswerParams {
    #[serde(flatten)]
    target: Target,
    /// Of `gridls.toml`, as the plugin has it.
    text: String,
    answer: Answer,
}

/// The edits of `gridls.toml` that write an answer down. The plugin makes them, and saves the file.
pub async fn answer(server: &Server, AnswerParams { target, text, answer }: AnswerParams) -> Result<Vec<TextEdit>> {
    let snapshot = server.session.require(target.uri.as_ref())?;
    let new = amended(snapshot.pick(&target)?, &text, &answer).map_err(refusal)?;
    snapshot.project.accepts(&new).map_err(refusal)?;
    Ok(edits(&snapshot, &text, &new))
}
