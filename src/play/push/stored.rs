//! Whether the moves stored below a board win.

use crate::board::{Board, Cell, StoredMoves, run_length};
use crate::format::Movement;
use crate::play::step::Outcome;
use crate::play::{Budget, Ending, Game, Move, Solution, Stopped, Verdict};
use crate::text::wording::count;
use crate::text::{Lines, Span, shifted, span_within};

/// How many moves one character of a stored solution may stand for, so that replaying stays linear in the file.
const MOVES_PER_BYTE: usize = 64;
const MOST_MOVES: usize = Budget::MEMORY / 32;

pub enum Replay {
    Wins(Vec<Cell>),
    Fails(Span, String),
    /// Reverse play, several players, or more moves than are worth making.
    NotJudged,
}

/// `fresh` is a game with no move made.
pub fn replay(fresh: &Game, stored: &StoredMoves, budget: &Budget) -> Result<Replay, Stopped> {
    let board = fresh.board;
    let span = board.text.lines_span(stored.lines.clone());
    let text = board.text.text_at(span.clone());
    let place = |symbol: &str| shifted(span_within(&text, symbol), span.start);
    match run_length::length(&text) {
        _ if text.contains(['[', '{']) => return Ok(Replay::NotJudged),
        None => return Ok(Replay::Fails(span, "These moves have a count or a bracket with nothing to repeat.".into())),
        Some(length) if length > ((text.len() + 16) * MOVES_PER_BYTE).min(MOST_MOVES) => return Ok(Replay::NotJudged),
        Some(length) => budget.spend(length)?,
    }
    let mut game = fresh.clone();
    let mut path = vec![game.player()];
    let (mut last, mut failure) = (span.clone(), None);
    run_length::expand(&text, &mut |symbol| {
        let Some(step) = symbol
            .chars()
            .next()
            .and_then(Move::of_letter)
            .filter(|_| game.ending == Ending::Unfinished && failure.is_none())
        else {
            return;
        };
        last = place(symbol);
        match game.advance(step, &mut drop) {
            Outcome::Moved(_) => path.push(game.player()),
            _ => {
                failure = Some(format!(
                    "Move {} of this solution, {}, is blocked: the player is at {}.",
                    path.len(),
                    step.name(),
                    game.player()
                ))
            }
        }
    });
    if game.ending == Ending::Won {
        return Ok(Replay::Wins(path));
    }

    let unfinished = || {
        format!(
            "This solution ends after {}, with {} off a target.",
            count(path.len() - 1, "move"),
            count(game.bare_targets(), "box")
        )
    };
    Ok(Replay::Fails(last, failure.unwrap_or_else(unfinished)))
}

/// The shortest stored moves that win.
pub fn stored_solution(board: &Board, budget: &Budget) -> Result<Solution, Stopped> {
    budget.spend(board.area())?;
    let Ok(game) = Game::new(board) else { return Ok(Solution::too_large()) };
    if game.ending == Ending::Won {
        return Ok(Solution::along(vec![game.player()], Movement::Push, true));
    }
    let mut shortest: Option<Vec<Cell>> = None;
    for stored in &board.stored_moves {
        if let Replay::Wins(path) = replay(&game, stored, budget)? {
            shortest = shortest.filter(|shortest| shortest.len() <= path.len()).or(Some(path));
        }
    }
    let reason = match board.stored_moves.len() {
        0 => "gridls does not search for pushes, and no solution is stored below this board.",
        _ => "gridls does not search for pushes, and none of the moves stored below this board wins.",
    };
    Ok(shortest.map_or_else(
        || Solution::without_route(Verdict::Unknown, reason),
        |path| Solution::along(path, Movement::Push, false),
    ))
}
