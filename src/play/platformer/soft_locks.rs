//! Places where the player can come to stand, and then neither win nor lose.

use rustc_hash::FxHashMap;

use super::course::Course;
use super::grain::Grain;
use super::replay::route;
use super::run::Run;
use super::search::{Node, Search};
use super::span::Spans;
use super::start::{centre_cell, nearest_cell};
use super::survey::Survey;
use super::winning::Hunt;
use super::work::{Halt, Work};
use crate::format::Physics;
use crate::play::soft_locks::{MOST_LISTED, SoftLock};

/// Ground, by the height of the body's top and by the keys that are held.
#[derive(Default)]
struct Ground(FxHashMap<(i64, u64), Spans>);

impl Ground {
    fn add(&mut self, node: &Node) {
        self.0.entry((node.pose.y, node.pose.bag)).or_default().insert(node.span, 1);
    }

    fn meets(&self, Node { pose, span, .. }: &Node) -> bool {
        pose.stands && self.0.get(&(pose.y, pose.bag)).is_some_and(|ground| !ground.overlapping(*span).is_empty())
    }
}

/// Each has real keys that lead into it, and a loose search that shows no way out. The board can be won.
pub fn find(course: &Course, physics: &Physics, work: &Work, found: &mut Vec<SoftLock>) -> Result<(), Halt> {
    let (start, hunt) = (Run::new(course, physics), Hunt { course, physics, grain: Grain::ROUGH, work });
    // Under inertia, real keys cost far more to follow than the loose search that nearly always clears every ledge.
    if physics.has_inertia() && !physics.has_many_arcs() && !may_have_any(hunt, &start)? {
        return Ok(());
    }
    let mut search = Search::new(course, physics, Grain::QUICK, &[], work).starting(start.pose, start.x);
    let (mut alive, mut dead) = (Ground::default(), Ground::default());
    while let Some(node) = search.advance()?.filter(|_| found.len() < MOST_LISTED) {
        if !node.pose.stands || node.pose.vx != 0 || alive.meets(&node) || dead.meets(&node) {
            continue;
        }
        // Most ledges lead straight back, and that can be seen without the keys that lead to them.
        if way_out_of(&node, hunt, &start, &alive)? {
            alive.add(&node);
            continue;
        }
        let (keys, mut run, mut trapped) = (search.keys_to(&node), start.clone(), Vec::new());
        work.spend(keys.len())?;
        run.play(course, physics, keys.iter().copied(), |_| {});
        if run.is_over() || way_out(hunt, &run, &alive, &mut trapped)? {
            alive.add(&node);
            continue;
        }
        trapped.iter().for_each(|node| dead.add(node));
        let cell = nearest_cell(&course.grid, centre_cell(physics, run.corner()));
        found.push(SoftLock { cell, route: route(course, physics, &keys) });
    }
    Ok(())
}

/// Whether any ground that the player may get to has no way out.
fn may_have_any(hunt: Hunt, start: &Run) -> Result<bool, Halt> {
    let mut search = Search::new(hunt.course, hunt.physics, hunt.grain, &[], hunt.work).starting(start.pose, start.x);
    let mut alive = Ground::default();
    while let Some(node) = search.advance()? {
        if node.pose.stands && !alive.meets(&node) {
            if !way_out_of(&node, hunt, start, &alive)? {
                return Ok(true);
            }
            alive.add(&node);
        }
    }
    Ok(false)
}

/// As if the game began on the node's ground.
fn way_out_of(node: &Node, hunt: Hunt, start: &Run, alive: &Ground) -> Result<bool, Halt> {
    let mut there = start.clone();
    (there.pose, there.x) = (node.pose, node.span.lo);
    way_out(hunt, &there, alive, &mut Vec::new())
}

/// Whether the player may still win or lose. `ground` gets where they can stand.
fn way_out(hunt: Hunt, from: &Run, alive: &Ground, ground: &mut Vec<Node>) -> Result<bool, Halt> {
    let mut has_way_out = false;
    Survey::of(hunt, from, |survey, node| {
        if node.pose.stands {
            ground.push(*node);
        }
        has_way_out =
            survey.can_lose || survey.unmodelled.is_some() || survey.has_every_aim(hunt.course) || alive.meets(node);
        has_way_out
    })?;
    Ok(has_way_out)
}
