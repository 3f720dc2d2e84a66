//! `tile-count`: too few or too many of a tile.

use super::fix::{Fix, Site};
use super::{Findings, unknown_tile};
use crate::board::{Board, Cell, Row};
use crate::edit::Edit;
use crate::format::{Code, Movement, Role, Tile};
use crate::text::wording::{count, listed, quoted};

/// Tiles that are counted together, and how many of them a board may hold.
struct Quota<'a> {
    tiles: Vec<&'a Tile>,
    found: usize,
    min: usize,
    max: usize,
    /// The counts in words, where "this tile, so many times" would not explain them.
    balance: Option<String>,
}

impl Quota<'_> {
    fn extras(&self, board: &Board) -> Vec<Cell> {
        let cells: Vec<Cell> =
            board.tiles_where(|tile| self.tiles.iter().any(|own| std::ptr::eq(*own, tile))).collect();
        cells[cells.len().saturating_sub(self.found.saturating_sub(self.max))..].to_vec()
    }
}

fn broken_quotas(board: &Board) -> Vec<Quota<'_>> {
    let (format, counts) = (&*board.format, board.tile_counts());
    let with = |wanted: fn(Role) -> bool| format.tiles.iter().filter(|tile| wanted(tile.role)).collect::<Vec<_>>();
    let total = |wanted: fn(Role) -> bool| {
        format.tiles.iter().zip(&counts).filter(|(tile, _)| wanted(tile.role)).map(|(_, count)| count).sum::<usize>()
    };
    let is_in_header = |tile: &Tile| {
        (tile.role == Role::Goal && board.header.goal.is_some())
            || (tile.role.is_start() && board.header.start.is_some())
    };

    let limited = format.tiles.iter().zip(&counts).filter(|(tile, _)| tile.min > 0 || tile.max.is_some());
    let mut quotas: Vec<Quota> = limited
        .map(|(tile, &found)| Quota {
            tiles: vec![tile],
            found,
            min: if is_in_header(tile) { 0 } else { tile.min },
            max: tile.max.unwrap_or(usize::MAX),
            balance: None,
        })
        .collect();
    if format.private.one_start {
        quotas.push(Quota { tiles: with(Role::is_start), found: total(Role::is_start), min: 1, max: 1, balance: None });
    }
    if format.movement == Movement::Push {
        let (boxes, targets) = (total(Role::is_box), total(Role::is_target));
        let balance = Some(format!(
            "The board has {} and {}. It needs as many of each, and at least one.",
            count(boxes, "box"),
            count(targets, "target")
        ));
        let tiles = if boxes > targets { with(|role| role == Role::Box) } else { with(|role| role == Role::Target) };
        quotas.push(Quota { tiles, found: boxes.max(targets), min: 1, max: boxes.min(targets), balance });
    }
    quotas.retain(|quota| quota.found > quota.max || (quota.found < quota.min && !is_mistyped(board, &quota.tiles)));
    quotas
}

/// Whether a missing tile is there after all, as a typo that has its own diagnostic.
fn is_mistyped(board: &Board, tiles: &[&Tile]) -> bool {
    let unknown = board.rows.iter().flat_map(Row::counts).filter(|&(value, _)| board.tile(value).is_none()).take(64);
    unknown
        .filter_map(|(value, _)| unknown_tile::likely_tile(&board.format, board.text_of(value)))
        .any(|likely| tiles.contains(&likely))
}

pub fn check(findings: &mut Findings) {
    let board = findings.board;
    if !board.format.private.one_start
        && board.format.movement != Movement::Push
        && board.format.tiles.iter().all(|tile| tile.min == 0 && tile.max.is_none())
    {
        return;
    }
    for quota in broken_quotas(board) {
        findings.add(Code::TileCount, || {
            let extra = quota.extras(board).first().copied();
            let what = match &quota.tiles[..] {
                [tile] => tile.label(),
                tiles => format!("start ({})", listed(tiles.iter().map(|tile| quoted(&tile.value)), "or")),
            };
            let expected = match (quota.min, quota.max) {
                (min, max) if min == max => format!("exactly {min}"),
                (min, _) if quota.found < min => format!("at least {min}"),
                (_, max) => format!("at most {max}"),
            };
            let message = quota.balance.clone().unwrap_or_else(|| match quota.found {
                0 => format!("The board has no {what}. It needs {expected}."),
                found => format!("The board has {found} of {what}. It needs {expected}."),
            });
            (
                extra.map_or_else(|| board.row_span(0), |cell| board.span_of(cell)),
                Some(extra.unwrap_or_default()),
                message,
            )
        });
    }
}

pub fn fixes(site: Site<'_>) -> Vec<Fix<'_>> {
    let board = site.board;
    let extras = broken_quotas(board)
        .iter()
        // Taking away the only box or target would not balance the board.
        .filter(|quota| quota.max >= quota.min)
        .map(|quota| quota.extras(board))
        .find(|extras| extras.first().is_some_and(|&first| board.span_of(first) == site.diagnostic.span));
    let (Some(cells), Some(floor)) = (extras, board.format.floor()) else { return Vec::new() };
    let title =
        if cells.len() == 1 { "Remove the extra one".into() } else { format!("Remove the {} extra ones", cells.len()) };
    // A start that stands on a target leaves the target behind.
    match board.format.first(Role::Target).filter(|_| board.role_at(cells[0]) == Role::StartOnTarget) {
        Some(target) => vec![
            site.edit("Remove the extra one", Edit::Paint { cells: cells[..1].to_vec(), value: target.value.clone() }),
        ],
        None => vec![site.plan(title, move |plan| {
            let value = plan.value(&floor.value)?;
            cells.iter().try_for_each(|cell| plan.put(cell.y as usize, cell.x as usize..cell.x as usize + 1, value))
        })],
    }
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::{CUB, check, check_fix, document};
    use crate::rules::{diagnose_once, fixes};

    #[test]
    fn too_few_and_too_many() {
        check("so_long", "«1111»\n1CE1\n1111\n", &["tile-count: The board has no 'P' (start). It needs exactly 1."]);
        check("maze", "O_«O»\nO_W\n", &["tile-count: The board has 3 of 'O' (start). It needs at most 1."]);
        check(
            "cub3d",
            &format!("{CUB}1111\n1N«S»1\n1111\n"),
            &["tile-count: The board has 2 of start ('N', 'S', 'E' or 'W'). It needs exactly 1."],
        );
        check_fix("maze", "O_O\nO_W\n", "Remove the 2 extra", "O__\n__W\n");
    }

    #[test]
    fn boxes_are_counted_against_targets() {
        check(
            "sokoban",
            "#######\n#@$«$»*.#\n#######\n",
            &["tile-count: The board has 3 boxes and 2 targets. It needs as many of each, and at least one."],
        );
        check_fix("sokoban", "######\n#@$..#\n######\n", "Remove the extra", "######\n#@$. #\n######\n");
        let lone_box = document("sokoban", "#####\n#@$ #\n#####\n");
        assert_eq!(fixes(&lone_box, &diagnose_once(&lone_box, 9, None).diagnostics[0], None).len(), 0);
    }
}
