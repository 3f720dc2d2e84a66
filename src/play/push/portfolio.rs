//! Any win. No one packing plan suits every board, so a search for each takes turns with the search backwards. The
//! searches forwards share the traps that they learn.

use super::effort::{Halt, MEMORY, Meter, Progress};
use super::features::{Appraiser, Obstructions};
use super::packing::Packing;
use super::puzzle::{Push, Puzzle};
use super::retreat::Retreat;
use super::search::Search;
use super::traps::Traps;
use super::unpacking::Exits;

/// Each plan, with the work of its turn. The search backwards then gets half as much.
const PLANS: [(Option<Exits>, usize); 4] =
    [(Some(Exits::Farther), 800_000), (Some(Exits::EachOnce), 600_000), (Some(Exits::Any), 300_000), (None, 150_000)];

/// `None` where it is proved that there is no win.
pub fn any_win(puzzle: &Puzzle, traps: &mut Traps, meter: &mut Meter) -> Result<Option<Vec<Push>>, Halt> {
    let (obstructions, mut retreat) = (Obstructions::of(puzzle, meter)?, Retreat::new(puzzle));
    let (mut searches, mut turns) = (Vec::<Search>::new(), Vec::new());
    for (round, (exits, work)) in PLANS.into_iter().cycle().enumerate() {
        if round < PLANS.len() {
            let packing = Packing::new(puzzle, exits, meter)?;
            let same = searches.iter().position(|search| search.appraiser.packing == packing);
            turns.push(same.unwrap_or(searches.len()));
            if same.is_none() {
                searches.push(Search::new(puzzle, Appraiser::new(puzzle, packing, &obstructions), traps, meter)?);
            }
        }
        let progress = match searches[turns[round % PLANS.len()]].advance(work, &retreat, traps, meter)? {
            Progress::GoesOn => retreat.spread(work / 2, meter)?,
            ended => ended,
        };
        match progress {
            Progress::Won(pushes) => return Ok(Some(pushes)),
            Progress::Exhausted => return Ok(None),
            Progress::GoesOn => {}
        }
        if traps.bytes + searches.iter().map(|search| search.bytes).sum::<usize>() > MEMORY {
            break;
        }
    }
    Err(Halt::GaveUp)
}
