//! Whether the moves stored below a board win.

use crate::board::{Board, Cell, StoredMoves, run_length};
use crate::format::Movement;
use crate::play::step::Outcome;
use crate::play::{Budget, Ending, Game, Move, Solution, StepOutcome, Stopped};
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
pub fn stored_solution(board: &Board, budget: &Budget) -> Result<Option<Solution>, Stopped> {
    let Some(game) = (!board.stored_moves.is_empty()).then(|| Game::new(board).ok()).flatten() else { return Ok(None) };
    let mut shortest: Option<Vec<Cell>> = None;
    for stored in board.stored_moves.iter().filter(|_| game.ending == Ending::Unfinished) {
        if let Replay::Wins(path) = replay(&game, stored, budget)? {
            shortest = shortest.filter(|shortest| shortest.len() <= path.len()).or(Some(path));
        }
    }
    Ok(shortest.map(|path| Solution::along(path, Movement::Push, false)))
}

/// A letter for each move up to the win, in upper case for a push. Blocked moves are left out. `None` if they do not win.
pub fn lurd(board: &Board, moves: impl IntoIterator<Item = Move>) -> Option<String> {
    let (mut game, mut letters) = (Game::new(board).ok()?, String::new());
    for way in moves {
        if game.ending != Ending::Unfinished {
            break;
        }
        let (step, letter) = (game.step(Ok(way)), &way.name()[..1]);
        if matches!(step.outcome, StepOutcome::Moved | StepOutcome::Won) {
            letters += &if step.pushed.is_some() { letter.into() } else { letter.to_lowercase() };
        }
    }
    (game.ending == Ending::Won).then_some(letters)
}
