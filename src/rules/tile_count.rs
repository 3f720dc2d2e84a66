//! `tile-count`: too few or too many of a tile.

use super::fix::{Fix, Fixer};
use super::{Findings, unknown_tile};
use crate::board::{Board, Cell, Row};
use crate::edit::Plan;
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
    fn extras<'a>(&'a self, board: &'a Board) -> impl Iterator<Item = Cell> + 'a {
        let counts = self.tiles.iter().map(|tile| board.count_text(&tile.value));
        let allowed = counts.sum::<usize>().saturating_sub(self.found.saturating_sub(self.max));
        board.tiles_where(|tile| self.tiles.iter().any(|own| std::ptr::eq(*own, tile))).skip(allowed)
    }
}

fn broken_quotas(board: &Board) -> Vec<Quota<'_>> {
    let (format, counts) = (&*board.format, board.tile_counts());
    let with = |wanted: fn(Role) -> bool| format.tiles.iter().filter(|tile| wanted(tile.role)).collect::<Vec<_>>();
    let total = |wanted: fn(Role) -> bool| {
        format.tiles.iter().zip(&counts).filter(|(tile, _)| wanted(tile.role)).map(|(_, count)| count).sum::<usize>()
    };
    let is_in_header = |tile: &Tile| {
        (tile.role == Role::Goal && board.given_goal().is_some())
            || (tile.role.is_start() && (board.given_start().is_some() || board.is_for_teams()))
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
    quotas.retain(|quota| {
        quota.found > quota.max
            || (quota.found < quota.min && !(board.reports(Code::UnknownTile) && is_mistyped(board, &quota.tiles)))
    });
    quotas
}

/// A tile for each quota that adding tiles would meet.
pub(super) fn lacking(board: &Board) -> Vec<&Tile> {
    let mut lacking = Vec::new();
    for quota in broken_quotas(board) {
        if quota.balance.is_some() {
            let has_spare_boxes = quota.tiles.iter().any(|tile| tile.role == Role::Box);
            if !has_spare_boxes {
                lacking.extend(board.format.first(Role::Box));
            }
            if has_spare_boxes || quota.found == 0 {
                lacking.extend(board.format.first(Role::Target));
            }
        } else if quota.found == 0 {
            lacking.extend(quota.tiles.first());
        }
    }
    lacking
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
            let extra = quota.extras(board).next();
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
            let cell = extra.unwrap_or_default();
            (board.span_of(cell), Some(cell), message)
        });
    }
}

pub fn fixes(fixer: Fixer<'_>) -> Vec<Fix<'_>> {
    let board = fixer.board;
    let is_this_one = |quota: &Quota| {
        // Taking away the only box or target would not balance the board.
        quota.max >= quota.min
            && quota.extras(board).next().is_some_and(|first| board.span_of(first) == fixer.diagnostic.span)
    };
    let (Some(quota), Some(floor)) = (broken_quotas(board).into_iter().find(is_this_one), board.format.floor()) else {
        return Vec::new();
    };
    // A start that stands on a target leaves the target behind.
    let left_behind = move |cell: Cell| {
        board.format.first(Role::Target).filter(|_| board.role_at(cell) == Role::StartOnTarget).unwrap_or(floor)
    };
    let title = match quota.found - quota.max {
        1 => "Remove the extra one".into(),
        extras => format!("Remove the {extras} extra ones"),
    };
    let remove = move |plan: &mut Plan| {
        quota.extras(board).try_for_each(|cell| {
            let value = plan.value(&left_behind(cell).value)?;
            plan.put(cell.y as usize, cell.x as usize..cell.x as usize + 1, value)
        })
    };
    vec![fixer.plan(title, remove).dropping_tiles(true)]
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::{CUB, check, check_fix, document};
    use crate::rules::{diagnose_once, fixes};

    #[test]
    fn too_few_and_too_many() {
        check("so_long", "«1»111\n1CE1\n1111\n", &["tile-count: The board has no 'P' (start). It needs exactly 1."]);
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
