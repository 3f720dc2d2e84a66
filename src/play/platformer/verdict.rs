//! Deciding a board: coarse searches first, and finer ones until there are keys that win or a proof that none do.

use super::course::Course;
use super::grain::Grain;
use super::keys::Keys;
use super::run::Run;
use super::survey::Survey;
use super::winning::{Attempt, Hunt, MOST_FOLLOWED};
use super::work::{Halt, Work};
use crate::format::{Physics, Role};
use crate::play::{Budget, Effort, Stopped};

/// For trying many boards, of which any one that is won will do.
pub const QUICKEST: &[Grain] = &[Grain::ROUGH, Grain::HASTY, Grain::QUICK];
/// Enough for nearly every board, and quick where it is not.
pub const COARSE: &[Grain] = &[Grain::ROUGH, Grain::HASTY, Grain::QUICK, Grain::CAREFUL];
pub const ALL: &[Grain] =
    &[Grain::ROUGH, Grain::HASTY, Grain::QUICK, Grain::TIGHT, Grain::CAREFUL, Grain::TIGHTEST, Grain::Exact];

pub enum Decision {
    Won(Vec<Keys>),
    /// No keys win without touching an unmodelled tile. The survey is complete.
    Lost(Box<Survey>),
    /// With whether a search that may do more might decide it.
    Open {
        is_cut_short: bool,
    },
}

pub fn decide(
    course: &Course,
    physics: &Physics,
    grains: &[Grain],
    effort: Effort,
    budget: &Budget,
) -> Result<Decision, Stopped> {
    let (mut suspects, mut is_cut_short) = (None, false);
    let mut grains = Vec::from_iter(grains.iter().copied().filter(|&grain| adds_anything(grain, course, physics)));
    if physics.has_many_arcs() {
        // Even a rough proof must follow every arc, so a simple win is far cheaper to look for first.
        grains.sort_by_key(|&grain| grain != Grain::HASTY);
    }
    for grain in grains {
        let hunt = Hunt { course, physics, grain, work: &Work::new(effort, budget) };
        match try_grain(hunt, &mut suspects) {
            Ok(Some(decision)) => return Ok(decision),
            Ok(None) | Err(Halt::OutOfMemory) => {}
            Err(Halt::OutOfWork) => is_cut_short = true,
            Err(Halt::Stopped) => return Err(Stopped),
        }
    }
    Ok(Decision::Open { is_cut_short })
}

/// Whether a grain could tell more than those before it.
pub fn adds_anything(grain: Grain, course: &Course, physics: &Physics) -> bool {
    match grain {
        Grain::HASTY => physics.has_many_arcs() || physics.has_inertia(),
        Grain::TIGHT => {
            physics.has_many_arcs() || course.grid.has_tile(|tile| tile.role == Role::Ladder) || course.aims.count() > 1
        }
        Grain::TIGHTEST => physics.has_inertia(),
        _ => true,
    }
}

/// `suspects` is from the latest try at a win, if there has been one.
fn try_grain(hunt: Hunt, suspects: &mut Option<Vec<u32>>) -> Result<Option<Decision>, Halt> {
    if hunt.grain.finds_wins() {
        match hunt.win()? {
            Attempt::Won(keys) => return Ok(Some(Decision::Won(keys))),
            Attempt::Stuck(items) => *suspects = Some(items),
        }
    }
    if !hunt.grain.proves_losses() {
        return Ok(None);
    }
    let (course, start) = (hunt.course, Run::new(hunt.course, hunt.physics));
    let survey = Survey::of(hunt, &start, |survey, _| survey.has_every_aim(course))?;
    if !survey.has_every_aim(course) {
        return Ok(Some(Decision::Lost(Box::new(survey))));
    }
    let Some(suspects) = suspects.as_ref().filter(|_| course.aims.count() > 1) else { return Ok(None) };
    // If even a few of the items cannot be had in one run, nor can all that are needed.
    let items = if course.items.len() <= MOST_FOLLOWED { &course.items } else { suspects };
    let needed = (course.aims.needed + items.len()).saturating_sub(course.items.len());
    if needed > 0 && hunt.last_leg(&start, items, needed)?.is_none() {
        return Ok(Some(Decision::Lost(Box::new(Survey::of(hunt, &start, |_, _| false)?))));
    }
    Ok(None)
}
