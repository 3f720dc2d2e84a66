//! The commands that search a board: solving it, playing it back, and finding a win to store.

use std::sync::Arc;

use serde_json::{Value, json};
use tower_lsp::jsonrpc::{Error, Result};

use super::execute_command::listing;
use crate::board::{Board, Cell};
use crate::edit::solution::{NO_PLACE, can_be_stored};
use crate::lsp::client::Work;
use crate::lsp::session::Session;
use crate::lsp::snapshot::Snapshot;
use crate::lsp::{diagnostics, refusal};
use crate::play::platformer::Platformer;
use crate::play::push::Fewest;
use crate::play::{
    self, Budget, Effort, Ending, Grid, Judgement, Move, Play, Playback, Position, Question, Solution, Statement,
    Stopped,
};
use crate::rules::{self, Analysis};
use crate::text::wording::printable;

/// What a playback under physics is taken to cost, in the units of a budget.
const FRAMES_COST: usize = 1 << 20;

/// Runs work that ends when the document is closed.
pub async fn while_open<T: Send + 'static>(
    session: &Session,
    snapshot: &Snapshot,
    job: impl Fn(&Budget) -> std::result::Result<T, Stopped> + Send + 'static,
) -> Result<T> {
    snapshot.while_open(session.client.work(Work::Search, job)).await?.ok_or_else(Error::request_cancelled)
}

/// The board's judgement, carried further. If that changes anything, its diagnostics, lens and preview follow.
async fn judgement(
    session: &Arc<Session>,
    snapshot: &Snapshot,
    board: &Board,
    effort: Effort,
) -> Result<Arc<Judgement>> {
    let (analysis, searched) = (snapshot.analysis(board), board.clone());
    let found =
        while_open(session, snapshot, move |budget| analysis.judgement(&searched, Question::route(effort), budget))
            .await?;
    tokio::spawn(diagnostics::follow_search(session.clone(), snapshot.clone(), board.index));
    Ok(found)
}

pub async fn solve(
    session: &Arc<Session>,
    snapshot: &Snapshot,
    board: &Board,
    effort: Effort,
    fewest: Option<Fewest>,
) -> Result<Statement> {
    play::require_movement(&board.format).map_err(refusal)?;
    let grid = snapshot.analysis(board).grid(board).clone();
    play::require_fewest(&grid, fewest).map_err(|reason| refusal(String::from(reason)))?;
    // The board is judged first in any case, so that the lens knows whatever this finds.
    let judgement = judgement(session, snapshot, board, effort).await?;
    let statement = match fewest {
        Some(fewest) if judgement.solution().is_win() => {
            while_open(session, snapshot, move |budget| play::fewest(&grid, fewest, effort, budget)).await?
        }
        _ => judgement.statement(),
    };
    let (document, index) = (snapshot.document.clone(), board.index);
    let is_sound = move |_: &Budget| Ok(rules::is_sound(&document, &document.boards[index], None));
    let is_sound = session.client.search(Work::Check, is_sound).await?;
    Ok(if is_sound { statement } else { statement.with_errors() })
}

/// The letters of the given moves, or else of a win that is searched for.
pub async fn moves_to_store(
    session: &Arc<Session>,
    snapshot: &Snapshot,
    board: &Board,
    moves: Option<String>,
) -> Result<String> {
    if !can_be_stored(board) {
        return Err(refusal(NO_PLACE));
    }
    let Some(moves) = moves else {
        let found =
            snapshot.while_open(snapshot.while_current(judgement(session, snapshot, board, Effort::ASKED))).await?;
        let found = found.ok_or_else(Error::request_cancelled)?;
        let solution = found.solution();
        return solution.lurd.clone().ok_or_else(|| refusal(format!("There is no win to store. {}", solution.message)));
    };
    let win =
        play::replayed(snapshot.analysis(board).grid(board), Move::parse(&moves, board.format.movement).flatten());
    win.and_then(|win| win.lurd).ok_or_else(|| refusal("These moves do not win, so they are not stored."))
}

/// The playback of some moves, of the way into a soft-lock, or else of the solution; and its message.
pub async fn playback(
    session: &Arc<Session>,
    snapshot: &Snapshot,
    board: &Board,
    moves: Option<String>,
    soft_lock: Option<Cell>,
) -> Result<(Value, String)> {
    play::require_movement(&board.format).map_err(refusal)?;
    play::require_start(snapshot.analysis(board).grid(board)).map_err(refusal)?;
    let script = match (moves, soft_lock) {
        (Some(moves), _) => Script::Moves(moves),
        (None, Some(cell)) => Script::SoftLock(judgement(session, snapshot, board, Effort::Editor).await?, cell),
        (None, None) => Script::Solution(judgement(session, snapshot, board, Effort::ASKED).await?),
    };
    let (analysis, board) = (snapshot.analysis(board), board.clone());
    // A plugin draws each frame.
    let by_frame = snapshot.can.prompts;
    let work = while_open(session, snapshot, move |budget| {
        budget.spend(board.area() + script.length(&board))?;
        let (playback, position) = match script.play(analysis.grid(&board), by_frame) {
            Ok(played) => played,
            Err(reason) => return Ok(Err(reason)),
        };
        let (mut result, mut message) = (json!(playback), playback.message.clone());
        if playback.outcome == Ending::Unfinished {
            let winnable = match position {
                _ if soft_lock.is_some() => Some(false),
                Some(position) => can_be_won(&position, &analysis, &board, budget)?,
                None => None,
            };
            result["winnable"] = json!(winnable);
            if winnable == Some(false) {
                message += " The game can no longer be won.";
            }
        }
        Ok(Ok((result, listing(&message, " Moves: ", playback.steps.iter().map(|step| printable(&step.word).into())))))
    });
    work.await?.map_err(refusal)
}

/// Whether a game of this board can still be won. `None` where a short search does not tell.
pub fn can_be_won(
    position: &Position,
    analysis: &Analysis,
    board: &Board,
    budget: &Budget,
) -> std::result::Result<Option<bool>, Stopped> {
    if !analysis.grid(board).can_undo_every_move() {
        return position.can_be_won(budget);
    }
    let judgement = analysis.judgement(board, Question::verdict(Effort::Editor), budget)?;
    Ok(if judgement.is_lost() { Some(false) } else { judgement.solution().is_win().then_some(true) })
}

enum Script {
    Moves(String),
    SoftLock(Arc<Judgement>, Cell),
    Solution(Arc<Judgement>),
}

impl Script {
    fn length(&self, board: &Board) -> usize {
        match self {
            // A few letters may stand for very many frames.
            _ if board.format.physics.is_some() => FRAMES_COST,
            Script::Moves(moves) => moves.len(),
            Script::SoftLock(..) => 0,
            Script::Solution(judgement) => judgement.solution().path.len(),
        }
    }

    /// Where the game then stands is not known under physics.
    fn play(&self, grid: &Grid, by_frame: bool) -> std::result::Result<(Playback, Option<Position>), String> {
        if let Some(physics) = &grid.format.physics {
            let mut game = Platformer::new(grid, physics)?;
            return match self {
                Script::Moves(moves) => Ok((game.play(moves, by_frame), None)),
                _ => Ok((game.play_route(self.route()?, by_frame)?, None)),
            };
        }
        let mut game = Play::new(grid)?;
        let playback =
            if let Script::Moves(moves) = self { game.play(moves)? } else { game.play_route(self.route()?)? };
        Ok((playback, Some(game.position())))
    }

    fn route(&self) -> std::result::Result<&Solution, String> {
        match self {
            Script::Moves(_) => Err("Typed moves are no route.".into()),
            Script::SoftLock(judgement, cell) => {
                let found = judgement.soft_locks().iter().find(|soft_lock| soft_lock.cell == *cell);
                Ok(&found.ok_or_else(|| format!("There is no soft-lock at {cell}."))?.route)
            }
            Script::Solution(judgement) => Ok(judgement.solution()),
        }
    }
}
