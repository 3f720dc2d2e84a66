//! Whether the moves stored below a board win.

use crate::board::run_length;
use crate::play::step::Outcome;
use crate::play::{Budget, Ending, Grid, Move, Play, Solution, Stopped, replayed};
use crate::text::wording::count;
use crate::text::{Span, span_within};

/// How many moves one character of a stored solution may stand for, so that replaying stays linear in the file.
const MOVES_PER_BYTE: usize = 64;
const MOST_MOVES: usize = Budget::MEMORY / 32;

pub enum Replay {
    Wins(Vec<Move>),
    Fails(Span, String),
    /// Reverse play, several players, or more moves than are worth making.
    NotJudged,
}

/// `fresh` is a game with no move made. A span is within `text`.
pub fn replay(fresh: &Play, text: &str, budget: &Budget) -> Result<Replay, Stopped> {
    let span = 0..text.len();
    match run_length::length(text) {
        _ if text.contains(['[', '{']) => return Ok(Replay::NotJudged),
        None => return Ok(Replay::Fails(span, "These moves have a count or a bracket with nothing to repeat.".into())),
        Some(length) if length > ((text.len() + 16) * MOVES_PER_BYTE).min(MOST_MOVES) => return Ok(Replay::NotJudged),
        Some(length) => budget.spend(length)?,
    }
    let mut game = fresh.clone();
    let mut moves = Vec::new();
    let (mut last, mut failure) = (span.clone(), None);
    run_length::expand(text, &mut |symbol| {
        let Some(step) = symbol
            .chars()
            .next()
            .and_then(Move::of_letter)
            .filter(|_| game.ending == Ending::Unfinished && failure.is_none())
        else {
            return;
        };
        last = span_within(text, symbol);
        match game.advance(step, &mut drop) {
            Outcome::Moved(_) => moves.push(step),
            _ => {
                failure = Some(format!(
                    "Move {} of this solution, {}, is blocked: the player is at {}.",
                    moves.len() + 1,
                    step.name(),
                    game.player()
                ))
            }
        }
    });
    if game.ending == Ending::Won {
        return Ok(Replay::Wins(moves));
    }

    let unfinished = || {
        format!(
            "This solution ends after {}, with {} off a target.",
            count(moves.len(), "move"),
            count(game.bare_targets(), "box")
        )
    };
    Ok(Replay::Fails(last, failure.unwrap_or_else(unfinished)))
}

/// The shortest stored moves that win.
pub fn stored_solution(grid: &Grid, budget: &Budget) -> Result<Option<Solution>, Stopped> {
    if grid.stored_moves.is_empty() || crate::play::game::of(grid).inputs().is_empty() {
        return Ok(None);
    }
    budget.spend(grid.area())?;
    let Some(fresh) = Play::new(grid).ok().filter(|fresh| fresh.ending == Ending::Unfinished) else { return Ok(None) };
    let mut shortest: Option<Vec<Move>> = None;
    for text in grid.stored_moves.iter() {
        if let Replay::Wins(moves) = replay(&fresh, text, budget)? {
            shortest = shortest.filter(|shortest| shortest.len() <= moves.len()).or(Some(moves));
        }
    }
    Ok(shortest.and_then(|moves| replayed(grid, moves)))
}
