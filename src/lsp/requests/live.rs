//! The plugins' private requests for playing key by key. `docs/private-protocol.md` describes them.

use std::sync::Arc;

use serde::Deserialize;
use serde_json::{Value, json};
use tower_lsp::jsonrpc::Result;
use tower_lsp::lsp_types::Url;

use super::searching::{can_be_won, while_open};
use crate::board::Cell;
use crate::lsp::refusal;
use crate::lsp::session::Server;
use crate::lsp::snapshot::Target;
use crate::play::platformer::Platformer;
use crate::play::{self, Grid, Live, Move, Play, Playback, game};

const OVER: &str = "This game is over, because the level has changed. Start it again.";

/// A document has one at a time.
pub struct HeldGame {
    game: Game,
    /// The revision of the document, and the index of the board in it.
    revision: u64,
    board: usize,
}

enum Game {
    ByMoves(Live),
    ByFrames(Box<Platformer>),
}

#[derive(Deserialize)]
pub struct StartParams {
    #[serde(flatten)]
    target: Target,
    /// In place of the board's start.
    from: Option<Cell>,
}

#[derive(Deserialize)]
pub struct GameParams {
    uri: Url,
    #[serde(default)]
    input: String,
}

pub async fn start(server: &Server, StartParams { target, from }: StartParams) -> Result<Value> {
    let session = &server.session;
    let snapshot = session.require(target.uri.as_ref())?;
    let board = snapshot.pick(&target)?;
    play::require_movement(&board.format).map_err(refusal)?;
    let grid = snapshot.analysis(board).grid(board).clone();
    let grid = from.map_or(grid.clone(), |cell| grid.starting_at(cell));
    play::require_inputs(&grid).map_err(refusal)?;
    let begun = while_open(session, &snapshot, move |budget| budget.spend(grid.area()).map(|()| begin(&grid)));
    let (game, playback) = begun.await?.map_err(refusal)?;
    let mut result = json!(playback);
    result["inputs"] = json!(game::inputs(&board.format));
    if let Some(open) = session.lock().documents.get_mut(&snapshot.uri) {
        open.game = Some(HeldGame { game, revision: snapshot.revision.id, board: board.index });
    }
    Ok(result)
}

fn begin(grid: &Grid) -> std::result::Result<(Game, Playback), String> {
    if let Some(physics) = &grid.format.physics {
        let mut game = Platformer::new(grid, physics)?;
        let playback = game.play("", false);
        return Ok((Game::ByFrames(Box::new(game)), playback));
    }
    let mut game = Play::new(grid)?;
    let playback = game.play("")?;
    Ok((Game::ByMoves(Live::new(game)), playback))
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
    with_game(server, &uri, |held| match &mut held.game {
        Game::ByMoves(live) => {
            let step = live.input(Move::parse(&input, live.play.grid().format.movement).next().unwrap_or(Err("")));
            json!({ "step": step, "outcome": live.play.ending })
        }
        Game::ByFrames(game) => json!({ "step": game.step(&input), "outcome": game.ending() }),
    })
}

pub async fn undo(server: &Server, GameParams { uri, .. }: GameParams) -> Result<Value> {
    with_game(server, &uri, |held| match &mut held.game {
        Game::ByMoves(live) => json!({ "changes": live.undo(), "outcome": live.play.ending }),
        Game::ByFrames(game) => json!({ "changes": null, "outcome": game.ending() }),
    })
}

/// This takes a search, so it is asked apart from the keys, which never wait for it.
pub async fn winnable(server: &Server, GameParams { uri, .. }: GameParams) -> Result<Value> {
    let snapshot = server.session.require(Some(&uri))?;
    let place = |held: &mut HeldGame| match &held.game {
        Game::ByMoves(live) => Some((live.play.position(), held.board, held.revision)),
        Game::ByFrames(_) => None,
    };
    let Some((position, index, revision)) = with_game(server, &uri, place)? else {
        return Ok(json!({ "winnable": null }));
    };
    if revision != snapshot.revision.id {
        return Err(refusal(OVER));
    }
    let (analysis, document) = (snapshot.analysis(&snapshot.document.boards[index]), Arc::clone(&snapshot.document));
    let search = move |budget: &_| can_be_won(&position, &analysis, &document.boards[index], budget);
    Ok(json!({ "winnable": while_open(&server.session, &snapshot, search).await? }))
}
