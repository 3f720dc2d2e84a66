//! `bad-solution`: moves titled as a solution do not replay to a win.

use super::Findings;
use crate::format::Code;
use crate::play::push::{Replay, replay};
use crate::play::{Budget, Game, Stopped};

pub fn check(findings: &mut Findings, budget: &Budget) -> Result<(), Stopped> {
    let board = findings.board;
    let fresh = std::cell::LazyCell::new(|| Game::new(board));
    for stored in board.stored_moves.iter().filter(|stored| stored.is_solution) {
        let Ok(fresh) = &*fresh else { break };
        if let Replay::Fails(span, message) = replay(fresh, stored, budget)? {
            findings.add(Code::BadSolution, || (span, None, message));
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::check;

    #[test]
    fn the_move_that_fails_is_marked() {
        let with = |notes: &str| format!("#######\n#@ $ .#\n#######\n\n{notes}\n");
        check("sokoban", &with("Solution 3/2\nr\n2R"), &[]);
        check(
            "sokoban",
            &with("Best solution\nr«u»RR"),
            &["bad-solution: Move 2 of this solution, Up, is blocked: the player is at (2, 1)."],
        );
        check(
            "sokoban",
            &with("Solution\nr«R»"),
            &["bad-solution: This solution ends after 2 moves, with 1 box off a target."],
        );
        check("sokoban", &with("Saved game\nrR"), &[]);
        check("sokoban", &with("Solution\n[]lL"), &[]);
    }
}
