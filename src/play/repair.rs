//! The smallest change that lets the player get somewhere.

use std::collections::VecDeque;
use std::ops::Range;

use rustc_hash::FxHashSet;

use super::area::{Area, Roaming};
use super::detours::WALL;
use super::jump::physics::Physics;
use super::terrain::{GOAL, OPEN, SOLID, Terrain};
use super::{Aims, Budget, Effort, Grid, Judgement, Question, Reach, Stopped, obstacles, platformer};
use crate::board::{Cell, Wall};
use crate::format::{Border, Direction, Movement, Role};

/// How many cells all the trial platforms together may search. A jumper has some dozens of states in each.
const TRIAL_CELLS: usize = 60_000;

/// How many of the goals a repair may lead to.
const MOST_TARGETS: usize = 1 << 16;

#[derive(Clone, Debug)]
pub enum Repair {
    /// These walls become floor.
    Open(Vec<Cell>),
    /// These walls between cells are taken down.
    Breach(Vec<Wall>),
    Platform {
        y: i64,
        columns: Range<i64>,
    },
}

/// A repair that leads the player to a missed item, or with `is_goal` to any goal.
pub fn find(lost: &Judgement, cell: Cell, is_goal: bool, budget: &Budget) -> Result<Option<Repair>, Stopped> {
    match &lost.finding.area {
        Some(Area::Flooded(reach)) => leading_to(reach, cell, is_goal, budget),
        Some(Area::Roamed(roaming)) if lost.grid.format.physics.is_some() => {
            let Some((physics, failure)) = lost.grid.format.physics.as_ref().zip(roaming.failure(cell)) else {
                return Ok(None);
            };
            let found = platformer::repair::platform(&lost.grid, physics, failure, budget)?;
            Ok(found.map(|(y, columns)| Repair::Platform { y, columns }))
        }
        Some(Area::Roamed(roaming)) => winning(&lost.grid, roaming, cell, is_goal, budget),
        None => Ok(None),
    }
}

/// Where tiles do things, a way is made around what stays shut, and only if the level can then be won.
fn winning(
    grid: &Grid,
    roaming: &Roaming,
    cell: Cell,
    is_goal: bool,
    budget: &Budget,
) -> Result<Option<Repair>, Stopped> {
    let Some(reach) = Reach::new(grid, budget)? else { return Ok(None) };
    let barriers = grid.tiles_where(|tile| obstacles::may_bar(tile.role) || tile.role == Role::Unmodelled);
    let shut: Vec<Cell> = barriers.filter(|&cell| !roaming.entered.contains(cell)).collect();
    let named = obstacles::explain(grid, &roaming.entered, cell).into_iter().flat_map(|why| why.related);
    let keys = named.map(|(cell, _)| cell).filter(|cell| !shut.contains(cell)).take(2);
    let reach = reach.without(&shut);
    for (target, is_goal) in keys.map(|key| (key, false)).chain([(cell, is_goal)]) {
        let Some(repair) = leading_to(&reach, target, is_goal, budget)? else { continue };
        let Some(repaired) = applied(grid, &repair) else { continue };
        if Judgement::of(&repaired, Question::verdict(Effort::Editor), None, budget)?.solution().is_win() {
            return Ok(Some(repair));
        }
    }
    Ok(None)
}

fn applied(grid: &Grid, repair: &Repair) -> Option<Grid> {
    let mut repaired = match repair {
        Repair::Open(cells) => grid.painted(cells, grid.format.floor()?)?,
        Repair::Breach(_) => return None,
        Repair::Platform { y, columns } => {
            grid.painted(&Vec::from_iter(columns.clone().map(|x| Cell { x, y: *y })), grid.format.platform()?)?
        }
    };
    repaired.checks_soft_locks = false;
    Some(repaired)
}

fn leading_to(reach: &Reach, cell: Cell, is_goal: bool, budget: &Budget) -> Result<Option<Repair>, Stopped> {
    let others = reach.aims.goals(&reach.grid).take(if is_goal { MOST_TARGETS } else { 0 });
    let targets: Vec<Cell> = [cell].into_iter().chain(others).collect();
    Ok(match reach.grid.format.movement {
        Movement::Jump => platform_to_add(reach, &targets, budget)?.map(|(y, columns)| Repair::Platform { y, columns }),
        _ if reach.grid.walls.is_some() => walls_to_breach(reach, &targets, budget)?.map(Repair::Breach),
        _ => walls_to_open(reach, &targets, budget)?.map(Repair::Open),
    })
}

/// The fewest walls to open so that a walker gets to one of `targets`. The required border stays.
fn walls_to_open(reach: &Reach, targets: &[Cell], budget: &Budget) -> Result<Option<Vec<Cell>>, Stopped> {
    let terrain = reach.terrain();
    let Some(start) = terrain.standing_room(reach.start) else { return Ok(None) };
    budget.spend(terrain.flags.len())?;
    let outside = outside(terrain, reach.grid.format.border);
    let can_open = |at: usize| terrain.is(at, SOLID) && !terrain.touching(at).iter().any(|&side| outside[side]);
    let mut is_target = vec![false; terrain.flags.len()];
    targets.iter().filter_map(|&target| terrain.index(target)).for_each(|at| is_target[at] = true);

    // A wall costs one and floor nothing, so the first visit to a cell is the cheapest if walls wait at the back.
    let mut parents = vec![0u32; terrain.flags.len()];
    parents[start] = start as u32;
    let mut queue = VecDeque::from([start as u32]);
    let mut count = 0;
    while let Some(at) = queue.pop_front().map(|at| at as usize) {
        if is_target[at] {
            let back = std::iter::successors(Some(at), |&at| (at != start).then(|| parents[at] as usize));
            return Ok(Some(back.filter(|&at| terrain.is(at, SOLID)).map(|at| terrain.cell(at)).collect()));
        }
        for next in terrain.sides(at).into_iter().filter(|_| terrain.is(at, OPEN | SOLID) || at == start) {
            match parents[next] {
                0 if terrain.is(next, OPEN | GOAL) => queue.push_front(next as u32),
                0 if can_open(next) => queue.push_back(next as u32),
                _ => continue,
            }
            parents[next] = at as u32;
        }
        count += 1;
        budget.tick(count)?;
    }
    Ok(None)
}

/// The same where the walls stand between the cells. The outer wall stays.
fn walls_to_breach(reach: &Reach, targets: &[Cell], budget: &Budget) -> Result<Option<Vec<Wall>>, Stopped> {
    let terrain = reach.terrain();
    let Some(start) = terrain.standing_room(reach.start) else { return Ok(None) };
    budget.spend(terrain.flags.len())?;
    let targets = FxHashSet::from_iter(targets.iter().filter_map(|&target| terrain.index(target)));
    let is_walled = |at: usize, side: Direction| terrain.beside(at, side.offset()) == WALL;
    // By terrain index: the room before, and the way from there.
    let mut parents: Vec<Option<(usize, Direction)>> = vec![None; terrain.flags.len()];
    let mut queue = VecDeque::from([(start, (start, Direction::Up))]);
    while let Some((at, parent)) = queue.pop_front() {
        if parents[at].is_some() {
            continue;
        }
        parents[at] = Some(parent);
        if targets.contains(&at) {
            let back = std::iter::successors(Some(at), |&at| Some(parents[at]?.0)).take_while(|&at| at != start);
            let crossed = back.filter_map(|at| parents[at]).filter(|&(from, side)| is_walled(from, side));
            return Ok(Some(crossed.map(|(from, side)| Wall { room: terrain.cell(from), side }).collect()));
        }
        for (side, next) in Direction::ALL.into_iter().zip(terrain.touching(at)) {
            if !terrain.is(next, OPEN | GOAL) || parents[next].is_some() || !(terrain.is(at, OPEN) || at == start) {
                continue;
            } else if is_walled(at, side) {
                queue.push_back((next, (at, side)));
            } else {
                queue.push_front((next, (at, side)));
            }
        }
    }
    Ok(None)
}

/// The cells that the border keeps out: a wall beside one of them is part of it.
fn outside(terrain: &Terrain, border: Border) -> Vec<bool> {
    let is_void = |at: usize| match border {
        Border::Any => false,
        Border::Wall => terrain.index(terrain.cell(at)).is_none(),
        Border::Enclosed => terrain.flags[at] == 0,
    };
    let mut outside: Vec<bool> = (0..terrain.flags.len()).map(is_void).collect();
    let leaks = |at: usize, outside: &[bool]| {
        !outside[at] && !terrain.is(at, SOLID) && terrain.sides(at).iter().any(|&side| outside[side])
    };
    let mut pending: Vec<usize> =
        (0..outside.len()).filter(|&at| border == Border::Enclosed && leaks(at, &outside)).collect();
    while let Some(at) = pending.pop() {
        if leaks(at, &outside) {
            outside[at] = true;
            pending.extend(terrain.sides(at));
        }
    }
    outside
}

/// A platform, as its row and columns, with which a jumper gets to one of `targets` and loses no other aim.
fn platform_to_add(reach: &Reach, targets: &[Cell], budget: &Budget) -> Result<Option<(i64, Range<i64>)>, Stopped> {
    let grid = &reach.grid;
    let (Some(start), Some(&aim)) = (reach.terrain().standing_room(reach.start), targets.first()) else {
        return Ok(None);
    };
    let is_free = |cell: Cell| grid.role_at(cell) == Role::Floor && cell != reach.start && !targets.contains(&cell);
    let mut terrain = reach.terrain().clone();
    let mut works = |y: i64, columns: &Range<i64>| {
        let cells: Vec<usize> = columns.clone().filter_map(|x| terrain.index(Cell { x, y })).collect();
        cells.iter().for_each(|&at| terrain.flags[at] = SOLID);
        budget.spend(terrain.flags.len())?;
        let steps = Physics::new(&terrain, &grid.format).steps_from(start, budget)?.unwrap_or_default();
        cells.iter().for_each(|&at| terrain.flags[at] = reach.terrain().flags[at]);
        let reaches =
            |&cell: &Cell| terrain.index(cell).is_some_and(|at| steps.get(at).is_some_and(|&steps| steps > 0));
        let keeps_items = Aims::items(grid).all(|item| reaches(&item) || !reach.reaches(item));
        let keeps_goal =
            !reach.aims.has_goal || reach.misses_goal() || reach.aims.goals(grid).any(|goal| reaches(&goal));
        Ok(targets.iter().any(reaches) && keeps_items && keeps_goal)
    };

    // A platform helps only under a cell that the player already passes.
    let footholds = (0..reach.terrain().flags.len() - reach.terrain().stride).filter(|&at| reach.reached.has(at));
    let mut footholds: Vec<Cell> =
        footholds.map(|at| reach.terrain().cell(at).plus((0, 1))).filter(|&cell| is_free(cell)).collect();
    footholds.sort_by_key(|&cell| cell.distance(aim));
    footholds.truncate((TRIAL_CELLS / reach.terrain().flags.len()).max(8));
    for &cell in &footholds {
        if works(cell.y, &(cell.x..cell.x + 1))? {
            return Ok(Some((cell.y, cell.x..cell.x + 1)));
        }
    }
    // Then bridges, as long as there is room for in one direction, and halved down to what it takes.
    for (cell, way) in footholds
        .into_iter()
        .flat_map(|cell| if aim.x < cell.x { [(cell, -1), (cell, 1)] } else { [(cell, 1), (cell, -1)] })
    {
        let bridge = |length: i64| if way > 0 { cell.x..cell.x + length } else { cell.x + 1 - length..cell.x + 1 };
        let (mut short, mut long) = (1, (0..).take_while(|&along| is_free(cell.plus((along * way, 0)))).count() as i64);
        if long == 1 || !works(cell.y, &bridge(long))? {
            continue;
        }
        while long - short > 1 {
            let middle = (short + long) / 2;
            if works(cell.y, &bridge(middle))? { long = middle } else { short = middle }
        }
        return Ok(Some((cell.y, bridge(long))));
    }
    Ok(None)
}
