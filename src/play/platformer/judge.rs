//! What the rest of gridls asks of a platformer.

use std::sync::Arc;

use super::course::Course;
use super::grain::Grain;
use super::keys::Keys;
use super::run::Run;
use super::shortfall::{self, Failure};
use super::survey::Survey;
use super::verdict::{ALL, COARSE, Decision, decide};
use super::winning::Hunt;
use super::work::{Work, unless_given_up};
use super::{replay, soft_locks, start};
use crate::board::Cell;
use crate::format::{Physics, Role};
use crate::play::game::Judge;
use crate::play::judgement::{Finding, unless_late};
use crate::play::soft_locks::SoftLocks;
use crate::play::{Area, Budget, Effort, Grid, Reason, Roaming, Solution, Stopped};
use crate::text::wording::{listed, quoted};

/// A verdict that would change with `run` and `jump` this much higher or lower may be too close to call.
const CLOSE: f64 = 0.04;
const MOST_LEEWAY: u8 = 50;
/// For how many missed aims the jump that fails is looked for.
const MOST_EXPLAINED: usize = 3;

pub struct Platforming;

fn physics_of(grid: &Grid) -> &Physics {
    grid.format.physics.as_ref().expect("only a format with physics has this judge")
}

/// Or else the solution of a board that cannot be played.
fn course_of(grid: &Grid, to: Option<Cell>, budget: &Budget) -> Result<Result<Course, Box<Solution>>, Stopped> {
    budget.spend(grid.area())?;
    Ok(match start::start(grid, physics_of(grid)) {
        Err(reason) => Err(Box::new(Solution::lost(&reason))),
        Ok(_) => Course::new(grid, physics_of(grid), to).map_err(|_| Box::new(Solution::too_large())),
    })
}

impl Judge for Platforming {
    fn decide(&self, grid: &Grid, effort: Effort, _: Option<&Finding>, budget: &Budget) -> Result<Finding, Stopped> {
        let (course, physics) = match course_of(grid, None, budget)? {
            Ok(course) if course.aims.is_empty() => return Ok(Solution::nothing_to_win().into()),
            Ok(course) => (course, physics_of(grid)),
            Err(solution) => return Ok((*solution).into()),
        };
        let mut finding = find(&course, physics, effort, budget)?;
        if finding.solution.is_win() && grid.checks_soft_locks {
            let mut found = Vec::new();
            // With a move that is not modelled, no place is sure to be a trap.
            let is_complete = why_never_lost(grid, physics).is_none() && {
                let search =
                    || unless_given_up(soft_locks::find(&course, physics, &Work::new(effort, budget), &mut found));
                unless_late(budget, search)?.flatten().is_some()
            };
            finding.soft_locks = Some(Arc::new(SoftLocks { found, is_partial: !is_complete, shortest_win: None }));
        }
        Ok(finding)
    }

    /// The same win, with its leeway.
    fn best_win(
        &self,
        grid: &Grid,
        won: &Finding,
        effort: Effort,
        budget: &Budget,
    ) -> Result<Option<Solution>, Stopped> {
        let Ok(course) = course_of(grid, None, budget)? else { return Ok(None) };
        let (mut enough, mut too_much) = (0, MOST_LEEWAY + 1);
        while too_much - enough > 1 {
            let percent = (enough + too_much) / 2;
            let weaker = physics_of(grid).scaled(1.0 - f64::from(percent) / 100.0);
            match decide(&course, &weaker, COARSE, effort.min(Effort::Editor), budget)? {
                Decision::Won(_) => enough = percent,
                Decision::Lost(_) | Decision::Open { .. } => too_much = percent,
            }
        }
        let mut win = (*won.solution).clone();
        win.flight.iter_mut().for_each(|flight| flight.leeway = Some(enough));
        Ok(Some(win))
    }
}

fn find(course: &Course, physics: &Physics, effort: Effort, budget: &Budget) -> Result<Finding, Stopped> {
    let survey = match decide(course, physics, ALL, effort, budget)? {
        Decision::Won(keys) => return Ok(checked_win(course, physics, &keys).into()),
        Decision::Lost(survey) => survey,
        Decision::Open { is_cut_short } => return Ok(undecided(course, physics, is_cut_short, effort, budget)?.into()),
    };
    let grid = &course.grid;
    if let Some(cell) = survey.unmodelled {
        return Ok(Solution::unmodelled(grid, cell).into());
    }
    if let Some(moves) = why_never_lost(grid, physics) {
        let message =
            format!("No win was found by running and jumping, and gridls cannot know where {moves} would lead.");
        return Ok(
            Solution::undecided(Reason::Unmodelled, &format!("not decided: it may need {moves}"), &message).into()
        );
    }
    let roaming = Roaming {
        failures: failures(course, physics, &survey, MOST_EXPLAINED, budget)?,
        ..survey.roaming(course, physics)
    };
    let reason = match roaming.why_lost(grid) {
        _ if course.is_a_route => roaming.failures.first().map(Failure::sentence).unwrap_or_default(),
        Some(reason) => reason,
        None => "Everything can be reached, but no one run wins.".into(),
    };
    Ok(Finding { area: Some(Area::Roamed(Arc::new(roaming))), ..Solution::lost(&reason).into() })
}

fn checked_win(course: &Course, physics: &Physics, keys: &[Keys]) -> Solution {
    match replay::played(course, physics, keys) {
        (win, true) => win,
        (route, false) => Solution::failed_replay(&route),
    }
}

/// The moves that the player has, and a search does not.
fn why_never_lost(grid: &Grid, physics: &Physics) -> Option<String> {
    let mut moves = Vec::from_iter(physics.unmodelled.iter().map(|name| quoted(name)));
    if grid.has_tile(|tile| tile.role == Role::Enemy && tile.launch.is_some()) {
        moves.push("a bounce off an enemy".into());
    }
    (!moves.is_empty()).then(|| listed(moves, "or"))
}

fn undecided(
    course: &Course,
    physics: &Physics,
    is_cut_short: bool,
    effort: Effort,
    budget: &Budget,
) -> Result<Solution, Stopped> {
    let with = |change: f64| decide(course, &physics.scaled(1.0 + change), &ALL[..ALL.len() - 1], effort, budget);
    if matches!(with(CLOSE)?, Decision::Won(_)) && matches!(with(-CLOSE)?, Decision::Lost(_)) {
        let advice = "not decided: a jump is too close to call; make it a little easier";
        let message =
            "It is too close to call. With run and jump 4% higher it can be won, and with them 4% lower it cannot.";
        return Ok(Solution::undecided(Reason::TooClose, advice, message));
    }
    Ok(if is_cut_short && effort < Effort::Report { Solution::cut_short() } else { Solution::too_large() })
}

fn failures(
    course: &Course,
    physics: &Physics,
    survey: &Survey,
    most: usize,
    budget: &Budget,
) -> Result<Vec<Failure>, Stopped> {
    let (mut found, work) = (Vec::new(), Work::new(Effort::Editor, budget));
    for aims in survey.missed(course).iter().filter(|aims| !aims.is_empty()).take(most) {
        let search = || unless_given_up(shortfall::find(course, physics, survey, aims, &work));
        found.extend(unless_late(budget, search)?.flatten().flatten());
    }
    Ok(found)
}

/// The way to a cell.
pub fn route(grid: &Grid, to: Cell, no_way: &str, effort: Effort, budget: &Budget) -> Result<Solution, Stopped> {
    let found = match course_of(grid, Some(to), budget)? {
        Ok(course) => find(&course, physics_of(grid), effort, budget)?,
        Err(solution) => return Ok(*solution),
    };
    let solution = Arc::unwrap_or_clone(found.solution);
    Ok(if found.area.is_some() {
        Solution::lost(format!("{no_way} {}", solution.message).trim_end())
    } else {
        solution
    })
}

/// Everywhere that the player may get. `None` where that is not certain.
pub fn roam(grid: &Grid, budget: &Budget) -> Result<Option<Roaming>, Stopped> {
    let physics = physics_of(grid);
    let Some(course) = &course_of(grid, None, budget)?.ok().filter(|_| why_never_lost(grid, physics).is_none()) else {
        return Ok(None);
    };
    let hunt = Hunt { course, physics, grain: Grain::TIGHT, work: &Work::new(Effort::Editor, budget) };
    let survey = unless_given_up(Survey::of(hunt, &Run::new(course, physics), |_, _| false))?;
    Ok(survey.filter(|survey| survey.unmodelled.is_none()).map(|survey| survey.roaming(course, physics)))
}

/// `Some` where the board is lost to a player who is weaker by the format's margin. It holds the jump that then fails, if one is found.
pub fn tight_jump(grid: &Grid, effort: Effort, budget: &Budget) -> Result<Option<Vec<Failure>>, Stopped> {
    let physics = physics_of(grid);
    let Some(margin) = physics.margin.filter(|_| why_never_lost(grid, physics).is_none()) else { return Ok(None) };
    let (Ok(course), weaker) = (course_of(grid, None, budget)?, physics.scaled(1.0 - margin)) else { return Ok(None) };
    match decide(&course, &weaker, ALL, effort, budget)? {
        Decision::Lost(survey) if survey.unmodelled.is_none() => {
            Ok(Some(failures(&course, &weaker, &survey, 1, budget)?))
        }
        _ => Ok(None),
    }
}
