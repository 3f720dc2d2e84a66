//! `stranded-start`: a start other than the first has no way to win.

use super::Findings;
use crate::format::Code;
use crate::play::{Aims, Judgement, Stopped, stranded_starts};

pub fn check(findings: &mut Findings, judgement: &Judgement) -> Result<(), Stopped> {
    let (board, grid) = (findings.board, &judgement.grid);
    if !findings.wants(Code::StrandedStart) {
        return Ok(());
    }
    let aim = std::cell::LazyCell::new(|| if Aims::of(grid).has_goal { "a goal" } else { "a required item" });
    for (cell, span) in board.with_spans(stranded_starts(grid, findings.context.budget)?) {
        findings.add(Code::StrandedStart, || {
            (
                span,
                Some(cell),
                format!("A player who starts at {cell} has no way to {}, even with every door open.", *aim),
            )
        });
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::{DUNGEON, check};

    #[test]
    fn walls_and_arrows_strand_a_start() {
        check(
            DUNGEON,
            "@>#«@»",
            &["stranded-start: A player who starts at (3, 0) has no way to a goal, even with every door open."],
        );
        check(
            DUNGEON,
            "@$#«@»",
            &[
                "stranded-start: A player who starts at (3, 0) has no way to a required item, even with every door open.",
            ],
        );
        check(DUNGEON, "@>e«@»", &["stranded-start"]);
    }

    #[test]
    fn a_door_a_teleporter_or_an_unknown_tile_may_be_the_way() {
        for board in ["@r>R@", "@1>#1@", "@>#?@", "@.#@"] {
            check(DUNGEON, board, &[]);
        }
    }

    #[test]
    fn a_jumper_is_stranded_in_a_shaft() {
        let jump = "movement = 'jump'\njump = { height = 1, distance = 1 }\ncells = 'chars'\n\
            tiles = { '.' = {}, '#' = { role = 'wall' }, '@' = { role = 'start' }, '>' = { role = 'goal' } }";
        check(jump, "@>.\n##.\n##«@»", &["stranded-start"]);
        check(jump, "@>.\n##@", &[]);
    }
}
