//! `unreachable-goal` and `unreachable-item`: the player cannot get there.

use super::fix::{Fix, Site};
use super::{Context, Findings, MOST_SHOWN};
use crate::board::{Board, Cell};
use crate::edit::{Edit, Refusal};
use crate::format::{Code, Movement};
use crate::play::{Cancelled, Survey, Watch, repair};
use crate::text::wording::{clipped, count};

/// How many of several goals are measured, to point at the one that is nearly reached.
const MOST_MEASURED: usize = 32;

pub fn check(findings: &mut Findings, context: &Context) -> Result<(), Cancelled> {
    let board = findings.board;
    let is_wanted = findings.wants(Code::UnreachableGoal) || findings.wants(Code::UnreachableItem);
    if !is_wanted || !board.format.has_aim() || board.format.movement == Movement::Push {
        return Ok(());
    }
    let Some(survey) = context.surveys.get(board, context.watch)? else { return Ok(()) };
    if survey.misses_goal() {
        let open = survey.aims.goals.iter().filter(|&&goal| survey.is_cut_off(goal)).take(MOST_MEASURED);
        let nearest = open
            .map(|&goal| (goal, survey.nearest(goal)))
            .min_by_key(|&(goal, near)| near.map(|near| near.distance(goal)));
        let (goal, near) = nearest.unwrap_or_else(|| (survey.aims.goals[0], survey.nearest(survey.aims.goals[0])));
        add(findings, Code::UnreachableGoal, goal, board.span_of(goal), near);
    }
    for (index, (item, span)) in board.with_spans(survey.missed_items()).enumerate() {
        // Measuring takes a look at the whole board, which is too much for each of a million items.
        let near = (index < MOST_SHOWN).then(|| survey.nearest(item)).flatten();
        add(findings, Code::UnreachableItem, item, span, near);
    }
    Ok(())
}

fn add(findings: &mut Findings, code: Code, cell: Cell, span: crate::text::Span, near: Option<Cell>) {
    let board = findings.board;
    let added = findings.add(code, || {
        let tile = board
            .get(cell)
            .and_then(|value| board.tile(value))
            .filter(|tile| code == Code::UnreachableItem || tile.role == crate::format::Role::Goal);
        let name = tile.map_or("goal".into(), |tile| clipped(&tile.name));
        let how_near = near
            .map(|near| format!(" The player gets as near as {near}, {} away.", count(near.distance(cell), "cell")));
        let message = format!("The {name} at {cell} cannot be reached.{}", how_near.unwrap_or_default());
        match &board.header.goal {
            Some((_, written)) if !board.contains(cell) => (written.clone(), None, message),
            _ => (span, Some(cell), message),
        }
    });
    if let (Some(diagnostic), Some(near)) = (added, near) {
        diagnostic.related = Some(Box::new((board.span_of(near), format!("The player gets as far as here, {near}."))));
    }
}

fn repaired(board: &Board, code: Code, cell: Cell, watch: &Watch) -> Result<Option<Edit>, Cancelled> {
    let Some(survey) = Survey::new(board, watch)? else { return Ok(None) };
    let others = survey.aims.goals.iter().copied().filter(|_| code == Code::UnreachableGoal);
    let targets: Vec<Cell> = [cell].into_iter().chain(others).collect();
    Ok(if board.format.movement == Movement::Jump {
        repair::platform_to_add(&survey, &targets, watch)?.map(|(y, columns)| Edit::Platform {
            x: columns.start,
            y,
            length: columns.end - columns.start,
        })
    } else {
        repair::walls_to_open(&survey, &targets, watch)?
            .zip(board.format.floor())
            .map(|(cells, floor)| Edit::Paint { cells, value: floor.value.clone() })
    })
}

pub fn fixes(Site { document, board, diagnostic, .. }: Site<'_>) -> Vec<Fix<'_>> {
    let Some(cell) = diagnostic.cell.filter(|_| board.format.wall().is_some()) else { return Vec::new() };
    let what = if diagnostic.code == Code::UnreachableGoal { "goal" } else { "item" };
    let (title, failure) = match board.format.movement {
        Movement::Jump => {
            (format!("Add a platform that leads to the {what}"), "No single platform was found that leads there.")
        }
        _ => (format!("Open the fewest walls to the {what}"), "Opening walls cannot connect it."),
    };
    vec![Fix::new(title, move |watch| {
        let edit = repaired(board, diagnostic.code, cell, watch)
            .map_err(|Cancelled| Refusal("The search was cancelled.".into()))?;
        Ok(edit.ok_or_else(|| Refusal(failure.into()))?.apply(document, board)?.edits)
    })]
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::{check, check_fix};

    const JUMP: &str = "extends = 'level'\nmovement = 'jump'\njump = { height = 1, distance = 1 }";

    #[test]
    fn the_message_says_how_near_the_player_gets() {
        check(
            "maze",
            "__XX«W»\n_XXXX\n",
            &[
                "unreachable-goal: The goal at (4, 0) cannot be reached. The player gets as near as (1, 0), 3 cells away.",
            ],
        );
        check("maze", "_XXXW\n__X«W»X\n", &["unreachable-goal"]);
        check("so_long", "1111111\n1PE1«C»«C»1\n1111111\n", &["unreachable-item"; 2]);
    }

    #[test]
    fn only_a_sound_board_is_judged() {
        check("maze", "_XW\n_X«?»\n", &["unknown-tile"]);
    }

    #[test]
    fn the_fewest_walls_are_opened_and_never_the_border() {
        check_fix("maze", "_XXW\n_XX_\n__X_\n", "Open the fewest", "_XXW\n_XX_\n____\n");
        check_fix("so_long", "1111111\n1PC11E1\n1111111\n", "Open the fewest", "1111111\n1PC00E1\n1111111\n");
    }

    #[test]
    fn the_bottom_edge_is_ground_unless_falling_loses() {
        check(JUMP, "___P\n=__=\n", &[]);
        check(&format!("{JUMP}\nfalling-loses = true"), "___«P»\n=__=\n", &["unreachable-item"]);
    }

    #[test]
    fn a_jumper_gets_a_platform() {
        check(JUMP, "__«P»\n___\n___\n", &["unreachable-item"]);
        check_fix(JUMP, "__P\n___\n___\n", "Add a platform", "__P\n___\n__=\n");
    }
}
