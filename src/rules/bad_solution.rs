//! `bad-solution`: moves titled as a solution do not replay to a win.

use super::Findings;
use crate::format::Code;
use crate::play::push::{Replay, replay};
use crate::play::{Judgement, Play, Stopped};
use crate::text::{Lines, shifted};

pub fn check(findings: &mut Findings, judgement: &Judgement) -> Result<(), Stopped> {
    let board = findings.board;
    let fresh = std::cell::LazyCell::new(|| Play::new(&judgement.grid));
    for stored in board.stored_moves.iter().filter(|stored| stored.is_solution) {
        let Ok(fresh) = &*fresh else { break };
        let moves = board.text.lines_span(stored.lines.clone());
        if let Replay::Fails(span, message) =
            replay(fresh, &board.text.text_at(moves.clone()), findings.context.budget)?
        {
            findings.add(Code::BadSolution, || (shifted(span, moves.start), None, message));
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
