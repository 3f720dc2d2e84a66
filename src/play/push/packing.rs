//! A plan for filling the targets, which is an unpacking in reverse, and how far a position has got in it.

use super::effort::{Halt, Meter};
use super::puzzle::{FAR, Puzzle, Spot};
use super::unpacking::{Exits, Step, unpack};

/// While the boxes on `kept` stay, the spots of `next` are filled, in any order.
#[derive(PartialEq)]
pub struct Stage {
    kept: Vec<Spot>,
    next: Vec<Spot>,
    /// How many spots this stage and the later ones fill.
    to_fill: usize,
    /// By spot, whether a box there is out of plan: on a spot before its turn, or shut off by the kept ones.
    pub is_stray: Vec<bool>,
}

#[derive(PartialEq)]
pub struct Packing {
    /// From the last to the first, which keeps nothing.
    stages: Vec<Stage>,
}

impl Packing {
    /// With no exits, the targets are filled in any order.
    pub fn new(puzzle: &Puzzle, exits: Option<Exits>, meter: &mut Meter) -> Result<Self, Halt> {
        let steps = match exits {
            Some(exits) => unpack(puzzle, exits, meter)?,
            None => vec![Step { lifted: puzzle.targets.clone(), left: [].into() }],
        };
        let (mut stages, mut later, mut kept) = (Vec::new(), Vec::new(), puzzle.targets.clone());
        for Step { lifted: next, left } in steps {
            meter.spend(3 * puzzle.len())?;
            kept.retain(|spot| !next.contains(spot));
            later.extend(&next);
            let walls = puzzle.blocked(&kept);
            let open = Vec::from_iter(later.iter().copied().filter(|&spot: &Spot| !walls[spot as usize]));
            let pulls = puzzle.pulls(&open, &walls);
            let mut is_stray =
                Vec::from_iter(pulls.iter().zip(&walls).map(|(&pushes, is_kept)| !is_kept && pushes == FAR));
            open.iter().for_each(|spot| is_stray[*spot as usize] = !next.contains(spot) && !left.contains(spot));
            stages.push(Stage { kept, next, to_fill: later.len(), is_stray });
            kept = left.into();
        }
        Ok(Self { stages })
    }

    /// The latest stage that these boxes have come to, and how many spots are then still to fill.
    pub fn progress(&self, has_box: impl Fn(Spot) -> bool) -> (&Stage, usize) {
        let reached = self.stages.iter().find(|stage| stage.kept.iter().all(|&spot| has_box(spot)));
        let stage = reached.unwrap_or(&self.stages[self.stages.len() - 1]);
        (stage, stage.to_fill - stage.next.iter().filter(|&&spot| has_box(spot)).count())
    }

    /// By spot, whether one more box there could change the progress.
    pub fn wanted(&self, blocked: &[bool]) -> Vec<bool> {
        let mut wanted = vec![false; blocked.len()];
        for stage in &self.stages {
            let mut missing = stage.kept.iter().filter(|&&spot| !blocked[spot as usize]);
            match (missing.next(), missing.next()) {
                (None, _) => {
                    stage.next.iter().for_each(|&spot| wanted[spot as usize] = true);
                    break;
                }
                (Some(&spot), None) => wanted[spot as usize] = true,
                _ => {}
            }
        }
        wanted
    }
}
