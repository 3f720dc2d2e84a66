//! `unreachable-floor`: open cells that the player can never enter.

use super::Findings;
use crate::board::{Cell, CellSet};
use crate::format::{Code, Role};
use crate::play::{Judgement, OpenArea, Stopped, open_areas};
use crate::text::wording::count;

/// With no start to go by, the largest area is taken for the map.
pub fn check_startless(findings: &mut Findings) -> Result<(), Stopped> {
    let board = findings.board;
    if !findings.wants(Code::UnreachableFloor) || !board.format.is_startless() {
        return Ok(());
    }
    for OpenArea { first, size } in open_areas(findings.grid(), findings.context.budget)?.into_iter().skip(1) {
        let message = || format!("This area of {}, from {first}, is sealed off from the largest.", count(size, "cell"));
        findings.add(Code::UnreachableFloor, || (board.span_of(first), Some(first), message()));
    }
    Ok(())
}

pub fn check(findings: &mut Findings, judgement: &Judgement) -> Result<(), Stopped> {
    let (board, budget) = (findings.board, findings.context.budget);
    if !findings.wants(Code::UnreachableFloor) || board.format.is_startless() {
        return Ok(());
    }
    let Some(area) = findings.analysis.area(board, budget)? else { return Ok(()) };
    let is_cut_off = |cell: Cell| area.is_cut_off(&judgement.grid, cell);
    budget.spend(board.area())?;
    let mut seen = CellSet::new(&board.rows);
    for first in board.cells_where(|_| true).filter(|&cell| is_cut_off(cell)) {
        let (mut pending, mut size, mut is_margin) =
            (std::collections::VecDeque::from_iter(seen.insert(first).then_some(first)), 0, false);
        while let Some(cell) = pending.pop_front() {
            size += 1;
            is_margin |= judgement.grid.neighbours(cell).any(|next| board.role_at(next) == Role::Void);
            pending
                .extend(judgement.grid.neighbours(cell).filter(|&next: &Cell| is_cut_off(next) && seen.insert(next)));
        }
        // The spaces around an enclosed board are floor too, but nobody expects to get there.
        if size > 0 && !(is_margin && board.format.margin_is_floor() && board.format.ragged) {
            findings.add(Code::UnreachableFloor, || {
                (
                    board.span_of(first),
                    Some(first),
                    format!("The player can never enter this area of {}, from {first}.", count(size, "cell")),
                )
            });
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::{DUNGEON, check};

    #[test]
    fn each_area_is_reported_once_where_the_rule_is_on() {
        let on = format!("rules = {{ unreachable-floor = 'hint' }}\n{DUNGEON}");
        check(
            &on,
            "@>#«.».#«.»",
            &["unreachable-floor: The player can never enter this area of 2 cells, from (3, 0).", "unreachable-floor"],
        );
        check(&on, "@«w».\n>##", &["unreachable-floor"]);
        check(DUNGEON, "@>#..", &[]);
    }
}
