//! Where the player can get.

use std::sync::Arc;

use super::explore::Seen;
use super::obstacles::Explanation;
use super::platformer::{self, Failure};
use super::world::World;
use super::{Aims, Budget, Grid, Reach, Stopped, obstacles, open_areas, positions};
use crate::board::{Cell, CellSet};
use crate::format::{Footing, Role};

#[derive(Clone, Debug)]
pub enum Area {
    /// On a board with no mechanics. It knows distances too.
    Flooded(Arc<Reach>),
    Roamed(Arc<Roaming>),
}

#[derive(Debug)]
pub struct Roaming {
    pub entered: CellSet,
    pub reaches_goal: bool,
    /// Under physics, the jumps that fail on the way to what is missed.
    pub failures: Vec<Failure>,
}

impl Area {
    /// `None` where it is not certain.
    pub fn of(grid: &Grid, budget: &Budget) -> Result<Option<Self>, Stopped> {
        let mut grid = grid.without_idle_tiles();
        if grid.format.is_startless()
            && let Some(largest) = open_areas(&grid, budget)?.first()
        {
            grid = grid.starting_at(largest.first);
        }
        let grid = &grid;
        Ok(if grid.is_for_teams {
            None
        } else if grid.format.physics.is_some() {
            platformer::roam(grid, budget)?.map(|roaming| Area::Roamed(Arc::new(roaming)))
        } else if grid.has_mechanics() {
            positions::roam(grid, budget)?.map(|roaming| Area::Roamed(Arc::new(roaming)))
        } else {
            Reach::new(grid, budget)?.map(|reach| Area::Flooded(Arc::new(reach)))
        })
    }

    pub fn reach(&self) -> Option<&Arc<Reach>> {
        if let Area::Flooded(reach) = self { Some(reach) } else { None }
    }

    /// Whether a cell is open, and the player can never enter it.
    pub fn is_cut_off(&self, grid: &Grid, cell: Cell) -> bool {
        match self {
            Area::Flooded(reach) => reach.is_cut_off(cell),
            Area::Roamed(roaming) => {
                let role = grid.role_at(cell);
                role.footing() == Footing::Open && role != Role::Pit && !roaming.entered.contains(cell)
            }
        }
    }

    /// Whether the goal or a required item is out of reach.
    pub fn misses_an_aim(&self, grid: &Grid) -> bool {
        match self {
            Area::Flooded(reach) => reach.misses_goal() || reach.missed_items().next().is_some(),
            Area::Roamed(roaming) => !roaming.reaches_goal || roaming.missed_items(grid).next().is_some(),
        }
    }
}

impl Roaming {
    pub(super) fn of(world: &World, seen: &Seen) -> Self {
        let mut entered = CellSet::new(&world.grid.rows);
        for (at, _) in (0..).zip(&seen.entered).filter(|&(_, &is_entered)| is_entered) {
            entered.insert(world.cell(at));
        }
        Self { entered, reaches_goal: seen.goal || !world.has_goal, failures: Vec::new() }
    }

    pub fn missed_goal(&self, grid: &Grid) -> Option<Cell> {
        if self.reaches_goal {
            return None;
        }
        let is_goal = |cell: &Cell| grid.tile_at(*cell).is_none_or(|tile| !tile.required);
        self.failures.iter().map(|failure| failure.aim).find(is_goal).or_else(|| Aims::of(grid).goals(grid).next())
    }

    pub fn failure(&self, aim: Cell) -> Option<&Failure> {
        self.failures.iter().find(|failure| failure.aim == aim)
    }

    /// What keeps the player from a goal or an item that is missed.
    pub fn explain(&self, grid: &Grid, aim: Cell) -> Option<Explanation> {
        let Some(failure) = self.failure(aim) else { return obstacles::explain(grid, &self.entered, aim) };
        let related = [(failure.from, "The jump starts here"), (failure.to, "It must get here")];
        let related = related.map(|(cell, note)| (cell, format!("{note}, at {cell}."))).into();
        Some(Explanation { sentence: failure.sentence(), related })
    }

    pub fn missed_items<'a>(&'a self, grid: &'a Grid) -> impl Iterator<Item = Cell> + 'a {
        Aims::vital_items(grid).filter(|&item| !self.entered.contains(item))
    }

    /// The cell closest to `target` that the player gets to.
    pub fn nearest(&self, grid: &Grid, target: Cell) -> Option<Cell> {
        let cells = (0..).zip(grid.rows.iter()).flat_map(|(y, row)| (0..row.len()).map(move |x| Cell::at(x, y)));
        cells.filter(|&cell| self.entered.contains(cell)).min_by_key(|cell| cell.distance(target))
    }

    /// What is out of reach, in words.
    pub(super) fn why_lost(&self, grid: &Grid) -> Option<String> {
        let (cell, sentence) = match self.missed_items(grid).next() {
            Some(item) => (item, format!("The item at {item} cannot be reached.")),
            None if self.reaches_goal => return Aims::shortfall(grid, |item| self.entered.contains(item)),
            None => (self.missed_goal(grid)?, "The goal cannot be reached.".into()),
        };
        Some(match self.explain(grid, cell) {
            Some(why) => format!("{sentence} {}", why.sentence),
            None => sentence,
        })
    }
}
