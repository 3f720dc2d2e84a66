//! Pushing boxes: which are stuck for good, and whether stored moves win.

use rustc_hash::FxHashSet;

use super::{Ending, Game, Move, Solution, StepOutcome, Verdict};
use crate::board::{Board, Cell, StoredMoves, run_length};
use crate::format::{Movement, Role};
use crate::text::wording::count;
use crate::text::{Lines, Span, shifted, span_within};

/// How many moves one character of a stored solution may stand for, so that replaying stays linear in the file.
const MOVES_PER_BYTE: usize = 64;

/// The boxes off a target that can never reach one.
pub fn dead_boxes(board: &Board) -> Vec<Cell> {
    let is_open = |cell: Cell| !matches!(board.role_at(cell), Role::Wall | Role::Platform | Role::Void | Role::Hazard);
    // Pull a box away from every target: wherever it gets, it could have been pushed from.
    let mut pending: Vec<Cell> = board.tiles_where(|tile| tile.role.is_target()).collect();
    let mut alive: FxHashSet<Cell> = pending.iter().copied().collect();
    while let Some(cell) = pending.pop() {
        for side in Cell::SIDES {
            let from = cell.plus(side);
            if is_open(from) && is_open(from.plus(side)) && alive.insert(from) {
                pending.push(from);
            }
        }
    }
    let is_stuck = |cell: Cell| !is_open(cell) || board.role_at(cell).is_box();
    let is_frozen = |cell: Cell| {
        [(-1, -1), (-1, 1), (1, -1), (1, 1)]
            .iter()
            .any(|&(dx, dy)| [(dx, 0), (0, dy), (dx, dy)].iter().all(|&offset| is_stuck(cell.plus(offset))))
    };
    board.tiles_where(|tile| tile.role == Role::Box).filter(|&cell| !alive.contains(&cell) || is_frozen(cell)).collect()
}

pub enum Replay {
    Wins(Vec<Cell>),
    Fails(Span, String),
    /// Reverse play, several players, or more moves than are worth making.
    NotJudged,
}

pub fn replay(board: &Board, stored: &StoredMoves) -> Replay {
    let span = board.text.lines_span(stored.lines.clone());
    let text = board.text.text_at(span.clone());
    let place = |symbol: &str| shifted(span_within(&text, symbol), span.start);
    match run_length::length(&text) {
        _ if text.contains(['[', '{']) => return Replay::NotJudged,
        None => return Replay::Fails(span, "These moves have a count or a bracket with nothing to repeat.".into()),
        Some(length) if length > (text.len() + 16) * MOVES_PER_BYTE => return Replay::NotJudged,
        Some(_) => {}
    }
    let mut game = Game::new(board);
    let mut path = vec![game.player];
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
        match game.step(Ok(step)).outcome {
            StepOutcome::Moved | StepOutcome::Won => path.push(game.player),
            _ => {
                failure = Some(format!(
                    "Move {} of this solution, {}, is blocked: the player is at {}.",
                    path.len(),
                    step.name(),
                    game.player
                ))
            }
        }
    });
    if game.ending == Ending::Won {
        return Replay::Wins(path);
    }
    let stray = game.boxes.iter().filter(|&&cell| !board.role_at(cell).is_target()).count();
    let unfinished = || {
        format!(
            "This solution ends after {}, with {} off a target.",
            count(path.len() - 1, "move"),
            count(stray, "box")
        )
    };
    Replay::Fails(last, failure.unwrap_or_else(unfinished))
}

/// The shortest stored moves that win.
pub fn stored_solution(board: &Board) -> Solution {
    let game = Game::new(board);
    if game.ending == Ending::Won {
        return Solution::along(vec![game.player], Movement::Push, true);
    }
    let wins = board.stored_moves.iter().filter_map(|stored| match replay(board, stored) {
        Replay::Wins(path) => Some(path),
        _ => None,
    });
    let reason = match board.stored_moves.len() {
        0 => "gridls does not search for pushes, and no solution is stored below this board.",
        _ => "gridls does not search for pushes, and none of the moves stored below this board wins.",
    };
    wins.min_by_key(Vec::len).map_or_else(
        || Solution::without_route(Verdict::Unknown, reason),
        |path| Solution::along(path, Movement::Push, false),
    )
}
