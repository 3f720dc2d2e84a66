//! `tight-jump`: the board can be won, but not by a player who is weaker by the format's `margin`.

use super::Findings;
use crate::format::Code;
use crate::play::{Judgement, Stopped, platformer};

pub fn check(findings: &mut Findings, judgement: &Judgement) -> Result<(), Stopped> {
    let (board, grid, context) = (findings.board, &judgement.grid, findings.context);
    let margin = board.format.physics.as_ref().and_then(|physics| physics.margin);
    let Some(margin) = margin.filter(|_| findings.wants(Code::TightJump) && judgement.solution().is_win()) else {
        return Ok(());
    };
    let Some(failures) = platformer::tight_jump(grid, context.effort, context.budget)? else { return Ok(()) };
    let weaker = format!("With run and jump {}% lower", (margin * 1000.0).round() / 10.0);
    let (cell, message) = match failures.first() {
        Some(jump) => {
            (jump.from, format!("The jump from {} to {} is tight. {weaker}, it {}.", jump.from, jump.to, jump.fault))
        }
        None => (grid.start, format!("{weaker}, this level cannot be won.")),
    };
    findings.add(Code::TightJump, || (board.span_of(cell), Some(cell), message));
    Ok(())
}
