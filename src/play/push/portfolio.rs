//! Any win. No one packing plan suits every board, so a search for each takes turns, and they share the traps they learn.

use super::effort::{Halt, MEMORY, Meter};
use super::features::{Appraiser, Obstructions};
use super::packing::Packing;
use super::puzzle::{Push, Puzzle};
use super::search::{Progress, Search};
use super::traps::Traps;
use super::unpacking::Exits;

/// Each plan, with the work of its turn.
const PLANS: [(Option<Exits>, usize); 4] =
    [(Some(Exits::Farther), 800_000), (Some(Exits::EachOnce), 600_000), (Some(Exits::Any), 300_000), (None, 150_000)];

/// `None` where it is proved that there is no win.
pub fn any_win(puzzle: &Puzzle, traps: &mut Traps, meter: &mut Meter) -> Result<Option<Vec<Push>>, Halt> {
    let obstructions = Obstructions::of(puzzle, meter)?;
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
        let (search, end) = (&mut searches[turns[round % PLANS.len()]], meter.spent() + work);
        while meter.spent() < end {
            match search.step(traps, meter)? {
                Progress::Won(pushes) => return Ok(Some(pushes)),
                Progress::Exhausted => return Ok(None),
                Progress::GoesOn => {}
            }
        }
        if traps.bytes + searches.iter().map(|search| search.bytes).sum::<usize>() > MEMORY {
            break;
        }
    }
    Err(Halt::GaveUp)
}
