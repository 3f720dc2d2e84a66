//! Everywhere that the player may get to. What a loose or an exact survey misses, no keys reach.

use rustc_hash::FxHashMap;

use super::course::{Course, Effect};
use super::frame::End;
use super::run::Run;
use super::search::{Node, Search};
use super::span::{Span, Spans};
use super::start::overlapped;
use super::winning::Hunt;
use super::work::Halt;
use crate::board::{Cell, CellSet};
use crate::format::Physics;
use crate::play::Roaming;

pub struct Survey {
    /// By thing.
    is_touched: Vec<bool>,
    /// How many required items have been touched, or had been taken.
    items: usize,
    has_goal: bool,
    pub can_lose: bool,
    pub unmodelled: Option<Cell>,
    /// By the height of the body's top.
    pub ground: FxHashMap<i64, Spans>,
    /// For each row, where the body's left is while it overlaps that row.
    passed: Vec<Spans>,
}

impl Survey {
    /// It ends early as soon as `is_enough` says so.
    pub fn of(hunt: Hunt, from: &Run, mut is_enough: impl FnMut(&Self, &Node) -> bool) -> Result<Self, Halt> {
        let Hunt { course, physics, grain, work } = hunt;
        work.spend((course.things.len() + course.grid.height) / 16)?;
        let mut survey = Self {
            is_touched: vec![false; course.things.len()],
            items: from.items,
            has_goal: !course.aims.has_goal,
            can_lose: false,
            unmodelled: None,
            ground: FxHashMap::default(),
            passed: vec![Spans::default(); course.grid.height],
        };
        from.taken.iter().for_each(|&id| survey.is_touched[id as usize] = true);
        let mut search = Search::new(course, physics, grain, &[], work).starting(from.pose, from.x);
        while let Some(node) = search.advance()? {
            survey.pass(&node, physics);
            search.frame.touches.iter().for_each(|&(id, _)| survey.touch(course, id));
            for (end, _) in &search.frame.ends {
                match *end {
                    End::Unmodelled(id) => survey.unmodelled = survey.unmodelled.or(Some(course.thing(id).cell)),
                    End::Fell | End::Hazard(_) => survey.can_lose = true,
                }
            }
            if is_enough(&survey, &node) {
                break;
            }
        }
        Ok(survey)
    }

    fn pass(&mut self, Node { pose, span, .. }: &Node, physics: &Physics) {
        if pose.stands {
            self.ground.entry(pose.y).or_default().insert(*span, physics.run);
        }
        for row in overlapped(pose.y, pose.slack + physics.body[1], physics.tile[1]) {
            if let Some(row) = self.passed.get_mut(row as usize).filter(|row| !row.covers(*span)) {
                row.insert(*span, physics.body[0]);
            }
        }
    }

    fn touch(&mut self, course: &Course, id: u32) {
        if !std::mem::replace(&mut self.is_touched[id as usize], true) {
            self.has_goal |= course.thing(id).effect == Effect::Goal;
            self.items += usize::from(course.items.binary_search(&id).is_ok());
        }
    }

    /// Whether enough has been touched for a win, though perhaps not in one run.
    pub fn has_every_aim(&self, course: &Course) -> bool {
        self.has_goal && self.items >= course.aims.needed
    }

    pub fn stands_at(&self, [x, y]: [i64; 2]) -> bool {
        self.ground.get(&y).is_some_and(|ground| ground.covers(Span::at(x)))
    }

    /// The things that a win needs, and that were not touched. Any one of a group will do.
    pub fn missed(&self, course: &Course) -> Vec<Vec<u32>> {
        let goals = (0..course.things.len() as u32).filter(|&id| course.thing(id).effect == Effect::Goal);
        let mut missed = if self.has_goal { Vec::new() } else { vec![goals.collect()] };
        if self.items < course.aims.needed {
            missed.extend(course.items.iter().filter(|&&item| !self.is_touched[item as usize]).map(|&item| vec![item]));
        }
        missed
    }

    pub fn roaming(&self, course: &Course, physics: &Physics) -> Roaming {
        let (mut entered, mut items) = (CellSet::new(&course.grid.rows), CellSet::new(&course.grid.rows));
        // What counts for an item is its hitbox, and not its cell.
        for (thing, &is_touched) in course.things.iter().zip(&self.is_touched) {
            if is_touched {
                entered.insert(thing.cell);
            } else if matches!(thing.effect, Effect::Taken(_)) {
                items.insert(thing.cell);
            }
        }
        for (y, row) in (0..).zip(&self.passed) {
            for span in row.overlapping(course.sides) {
                let cells =
                    overlapped(span.lo, span.hi - span.lo + physics.body[0], physics.tile[0]).map(|x| Cell { x, y });
                cells
                    .filter(|&cell| course.grid.get(cell).is_some() && !items.contains(cell))
                    .for_each(|cell| _ = entered.insert(cell));
            }
        }
        Roaming { entered, reaches_goal: self.has_goal, failures: Vec::new() }
    }
}
