//! The plugins' private requests for playing key by key. `docs/private-protocol.md` describes them.

use std::sync::Arc;

use serde::Deserialize;
use serde_json::{Value, json};
use tower_lsp::jsonrpc::Result;
use tower_lsp::lsp_types::Url;

use super::searching::{can_be_won, while_open};
use crate::lsp::refusal;
use crate::lsp::session::Server;
use crate::lsp::snapshot::Target;
use crate::play::{self, Live, Move, Play, game};

const OVER: &str = "This game is over, because the level has changed. Start it again.";

/// A document has one at a time.
pub struct HeldGame {
    live: Live,
    /// The revision of the document, and the index of the board in it.
    revision: u64,
    board: usize,
}

#[derive(Deserialize)]
pub struct GameParams {
    uri: Url,
    #[serde(default)]
    input: String,
}

pub async fn start(server: &Server, target: Target) -> Result<Value> {
    let session = &server.session;
    let snapshot = session.require(target.uri.as_ref())?;
    let board = snapshot.pick(&target)?;
    play::require_movement(&board.format).map_err(refusal)?;
    let grid = snapshot.analysis(board).grid(board).clone();
    play::require_inputs(&grid).map_err(refusal)?;
    let inputs = game::of(&grid).inputs();
    let begun = while_open(session, &snapshot, move |budget| budget.spend(grid.area()).map(|()| Play::new(&grid)));
    let mut game = begun.await?.map_err(refusal)?;
    let mut result = json!(game.play("").map_err(refusal)?);
    result["inputs"] = json!(inputs);
    if let Some(open) = session.lock().documents.get_mut(&snapshot.uri) {
        open.game = Some(HeldGame { live: Live::new(game), revision: snapshot.revision.id, board: board.index });
    }
    Ok(result)
}

/// It does not wait, so keys are played in the order in which they were sent.
fn with_game<T>(server: &Server, uri: &Url, act: impl FnOnce(&mut HeldGame) -> T) -> Result<T> {
    let mut state = server.session.lock();
    let open = state.documents.get_mut(uri).ok_or_else(|| refusal(OVER))?;
    let revision = open.revision.id;
    open.game.take_if(|game| game.revision != revision);
    open.game.as_mut().map(act).ok_or_else(|| refusal(OVER))
}

pub async fn input(server: &Server, GameParams { uri, input }: GameParams) -> Result<Value> {
    with_game(server, &uri, |HeldGame { live, .. }| {
        let step = live.input(Move::parse(&input, live.play.grid().format.movement).next().unwrap_or(Err("")));
        json!({ "step": step, "outcome": live.play.ending })
    })
}

pub async fn undo(server: &Server, GameParams { uri, .. }: GameParams) -> Result<Value> {
    with_game(server, &uri, |HeldGame { live, .. }| json!({ "changes": live.undo(), "outcome": live.play.ending }))
}

/// This takes a search, so it is asked apart from the keys, which never wait for it.
pub async fn winnable(server: &Server, GameParams { uri, .. }: GameParams) -> Result<Value> {
    let snapshot = server.session.require(Some(&uri))?;
    let (position, index, revision) =
        with_game(server, &uri, |game| (game.live.play.position(), game.board, game.revision))?;
    if revision != snapshot.revision.id {
        return Err(refusal(OVER));
    }
    let (analysis, document) = (snapshot.analysis(&snapshot.document.boards[index]), Arc::clone(&snapshot.document));
    let search = move |budget: &_| can_be_won(&position, &analysis, &document.boards[index], budget);
    Ok(json!({ "winnable": while_open(&server.session, &snapshot, search).await? }))
}
