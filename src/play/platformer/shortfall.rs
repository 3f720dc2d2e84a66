//! Finding the jump that fails, and by how much. A stronger player shows the way, and the real one is measured on it.

use super::course::Course;
use super::grain::Grain;
use super::run::Run;
use super::search::Search;
use super::span::Span;
use super::start::{centre_cell, nearest_cell};
use super::survey::Survey;
use super::verdict::adds_anything;
use super::winning::{Finish, Hunt};
use super::work::{Halt, Work};
use crate::board::Cell;
use crate::format::Physics;

/// By how much `run` and `jump` are multiplied, in turn.
const BOOSTS: [f64; 3] = [1.12, 1.45, 2.2];

/// A jump that the player needs, and cannot make.
#[derive(Clone, Debug)]
pub struct Failure {
    /// The goal or item that it leads to.
    pub aim: Cell,
    /// The cells that the player's feet are in, or that the aim is in.
    pub from: Cell,
    pub to: Cell,
    /// Such as "is 6 pixels short".
    pub fault: String,
}

impl Failure {
    pub fn sentence(&self) -> String {
        format!("The jump from {} to {} {}.", self.from, self.to, self.fault)
    }
}

/// Where the body's corner must get to.
struct Target {
    cell: Cell,
    range: Span,
    lowest: i64,
    /// A body that is high enough moves sideways once more before it lands.
    reach: i64,
}

/// The best jump at a target.
#[derive(Clone, Copy)]
struct Miss {
    from: Cell,
    short: i64,
    low: i64,
}

impl Miss {
    /// Height is harder to gain than distance.
    fn weight(&self) -> (i64, i64) {
        (self.short + 2 * self.low, self.short)
    }

    fn fault(&self, physics: &Physics) -> String {
        match (self.short, self.low) {
            (0, 0) => "needs finer steering than the player has".into(),
            (short, 0) => format!("is {} short", physics.length(short)),
            (0 | 1, low) => format!("is {} too low", physics.length(low)),
            (short, low) => format!("is {} short, and {} too low", physics.length(short), physics.length(low)),
        }
    }
}

/// For a group of things, any of which would do. `None` where no stronger jump helps.
pub fn find(
    course: &Course,
    physics: &Physics,
    survey: &Survey,
    aims: &[u32],
    work: &Work,
) -> Result<Option<Failure>, Halt> {
    let is_goal = course.items.binary_search(&aims[0]).is_err();
    let grains = [Grain::HASTY, Grain::QUICK].into_iter().filter(|&grain| adds_anything(grain, course, physics));
    for (boost, grain) in BOOSTS.into_iter().flat_map(|boost| grains.clone().map(move |grain| (boost, grain))) {
        let strong = &physics.scaled(boost);
        let (hunt, mut run) = (Hunt { course, physics: strong, grain, work }, Run::new(course, strong));
        let found =
            if is_goal { hunt.leg(&run, &[], 0, Finish::AtGoal)? } else { hunt.leg(&run, &[aims], 1, Finish::AtOnce)? };
        let Some(keys) = found else { continue };
        let (mut take_off, mut landing) = (run.clone(), None);
        run.play(course, strong, keys, |run| {
            if run.pose.stands && survey.stands_at(run.corner()) {
                (take_off, landing) = (run.clone(), None);
            } else if run.pose.stands && landing.is_none() && !survey_nearly_has(survey, run, strong.run) {
                landing = Some(run.corner());
            }
        });
        let distance = |&id: &u32| course.thing(id).cell.distance(centre_cell(physics, run.corner()));
        let aim = course.thing(aims.iter().copied().min_by_key(distance).unwrap_or(aims[0]));
        let at_aim = Target { cell: aim.cell, range: aim.range, lowest: aim.heights.hi, reach: 0 };
        let ledge_at = |corner: [i64; 2]| ledge(course, physics, corner, take_off.x);
        let targets = match landing.and_then(ledge_at) {
            Some(ledge) => vec![ledge],
            // It was touched in flight, but the ledge that it lies on may be nearer.
            None => {
                let on_aim = [aim.cell.x * physics.tile[0], (aim.cell.y + 1) * physics.tile[1] - physics.body[1]];
                [at_aim].into_iter().chain(ledge_at(on_aim)).collect()
            }
        };
        take_off.pose.vx = 0;
        let mut misses = Vec::new();
        for target in &targets {
            misses.push((measure(course, physics, &take_off, target, work)?, target.cell));
        }
        let nearest = misses.into_iter().min_by_key(|(miss, _)| miss.weight());
        return Ok(nearest.map(|(miss, to)| Failure {
            aim: aim.cell,
            from: miss.from,
            to,
            fault: miss.fault(physics),
        }));
    }
    Ok(None)
}

/// An exact survey may have stopped just short of a ledge's end.
fn survey_nearly_has(survey: &Survey, run: &Run, distance: i64) -> bool {
    survey
        .ground
        .get(&run.pose.y)
        .is_some_and(|ground| !ground.overlapping(Span::at(run.x).widened(distance)).is_empty())
}

/// The cell above the floor at `x`, for a body that stands at the height `y`.
fn feet(course: &Course, physics: &Physics, x: i64, y: i64) -> Cell {
    let row = (y + physics.body[1] - 1).div_euclid(physics.tile[1]);
    nearest_cell(&course.grid, Cell { x: x.div_euclid(physics.tile[0]), y: row })
}

/// The ledge that a body stands on, with its cell that is nearest to `x`.
fn ledge(course: &Course, physics: &Physics, corner: [i64; 2], x: i64) -> Option<Target> {
    let row = (corner[1] + physics.body[1]).div_euclid(physics.tile[1]);
    let mut range = course.blocks_under(row, Span::at(corner[0])).next()?.range;
    // A wall may stand on the same floor.
    for wall in course.row(row - 1).iter().filter(|block| block.stuff.is_solid(0)) {
        if wall.range.hi < corner[0] {
            range.lo = range.lo.max(wall.range.hi + 1);
        } else if wall.range.lo > corner[0] {
            range.hi = range.hi.min(wall.range.lo - 1);
        }
    }
    let nearest = x.min(range.hi).max(range.lo + physics.body[0] - 1);
    Some(Target { cell: feet(course, physics, nearest, corner[1]), range, lowest: corner[1], reach: physics.run })
}

/// Tries every jump from the player's ledge.
fn measure(course: &Course, physics: &Physics, from: &Run, target: &Target, work: &Work) -> Result<Miss, Halt> {
    let mut search = Search::new(course, physics, Grain::TIGHT, &[], work).starting(from.pose, from.x);
    let mut edge = from.x + physics.body[0] / 2;
    let mut best = Miss { from: target.cell, short: i64::MAX, low: 0 };
    while let Some(node) = search.advance()?.filter(|node| node.wave == 0 || !node.pose.is_grounded()) {
        if node.pose.stands && node.span.contains(from.x) {
            let (first, last) = (node.span.lo + physics.body[0] - 1, node.span.hi);
            edge = (target.cell.x * physics.tile[0]).min(last).max(first);
        }
        let short = ((target.range.lo - node.span.hi).max(node.span.lo - target.range.hi) - target.reach).max(0);
        let low = (node.pose.y - target.lowest).max(0);
        best = std::cmp::min_by_key(best, Miss { short, low, ..best }, Miss::weight);
    }
    Ok(Miss { from: feet(course, physics, edge, from.pose.y), ..best })
}
