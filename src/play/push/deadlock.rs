//! Positions that are proved lost. Every test here errs on the side of "not lost".

use rustc_hash::{FxHashMap, FxHashSet};

use super::puzzle::{FAR, Position, Puzzle, Spot, first_reached};

/// How many positions are tried to open one corral.
const MOST_TRIED: usize = 150;
/// The corrals that are remembered, at about a hundred bytes each.
const MOST_REMEMBERED: usize = 400_000;

/// The boxes that can never move again. Each is held only by walls, dead spots and the others.
pub fn frozen(puzzle: &Puzzle, boxes: &[Spot]) -> Vec<Spot> {
    let (mut blocked, mut frozen) = (puzzle.blocked(boxes), boxes.to_vec());
    loop {
        let count = frozen.len();
        frozen.retain(|&spot| {
            let is_free = |ends: &[Spot]| {
                ends.iter().all(|&end| !blocked[end as usize]) && !ends.iter().all(|&end| puzzle.is_dead(end))
            };
            blocked[spot as usize] = !puzzle.sides(spot).chunks(2).any(is_free);
            blocked[spot as usize]
        });
        if frozen.len() == count || frozen.is_empty() {
            return frozen;
        }
    }
}

/// Whether a box is frozen off a target, or frozen ones part a box from every target or a target from every box.
pub fn is_jammed(puzzle: &Puzzle, boxes: &[Spot]) -> bool {
    let frozen = frozen(puzzle, boxes);
    if frozen.is_empty() || !puzzle.is_won(&frozen) {
        return !frozen.is_empty();
    }
    let walls = puzzle.blocked(&frozen);
    let [boxes, targets] = [boxes, &puzzle.targets]
        .map(|spots| Vec::from_iter(spots.iter().copied().filter(|&spot| !walls[spot as usize])));
    let misses = |steps: Vec<u16>, spots: &[Spot]| spots.iter().any(|&spot| steps[spot as usize] == FAR);
    misses(puzzle.pulls(&targets, &walls), &boxes) || misses(puzzle.pushes(&boxes, &walls), &targets)
}

/// A corral is floor that boxes fence off from the player. It is tried with every other box taken away.
#[derive(Default)]
pub struct Corrals {
    is_shut: FxHashMap<(Spot, Position), bool>,
    /// Cells looked at since this was last taken.
    pub work: usize,
}

impl Corrals {
    /// Whether the box on `moved` is in the fence of one that can never be put right.
    pub fn is_lost(&mut self, puzzle: &Puzzle, position: &Position, moved: Spot, walks: &[u16]) -> bool {
        let is_reached = |spot: Spot| walks[spot as usize] != FAR;
        let has_box = puzzle.blocked(&position.boxes);
        let Some(inner) = puzzle.sides(moved).into_iter().find(|&side| !has_box[side as usize] && !is_reached(side))
        else {
            return false;
        };
        // The corral takes in all that the player cannot reach and that hangs together with it.
        let outside: Vec<bool> = (0..puzzle.len() as Spot).map(|spot| spot == 0 || is_reached(spot)).collect();
        let (near, whole) = (puzzle.walks(inner, &has_box), puzzle.walks(inner, &outside));
        let touches = |spot: Spot| puzzle.sides(spot).iter().any(|&side| near[side as usize] != FAR);
        let mut fences = vec![Box::from_iter(position.boxes.iter().copied().filter(|&spot| touches(spot)))];
        fences.push(position.boxes.iter().copied().filter(|&spot| whole[spot as usize] != FAR).collect());
        fences.dedup();
        self.work += 6 * puzzle.len();
        fences.into_iter().any(|boxes| {
            let player = first_reached(&puzzle.walks(position.player, &puzzle.blocked(&boxes)));
            let key = (first_reached(&near), Position { boxes, player });
            self.is_shut.get(&key).copied().unwrap_or_else(|| {
                let is_shut = self.stays_shut(puzzle, key.1.clone(), &near, &whole);
                if self.is_shut.len() < MOST_REMEMBERED {
                    self.is_shut.insert(key, is_shut);
                }
                is_shut
            })
        })
    }

    /// A box that is pushed out of `whole` is taken away, which can only make it easier.
    fn stays_shut(&mut self, puzzle: &Puzzle, start: Position, inside: &[u16], whole: &[u16]) -> bool {
        let (mut seen, mut pending) = (FxHashSet::default(), vec![start]);
        while let Some(now) = pending.pop() {
            self.work += 2 * puzzle.len();
            let blocked = puzzle.blocked(&now.boxes);
            let walks = puzzle.walks(now.player, &blocked);
            let is_open = inside
                .iter()
                .zip(&walks)
                .zip(&blocked)
                .all(|((&inside, &steps), &has_box)| inside == FAR || steps != FAR || has_box);
            let is_entered = || inside.iter().zip(&walks).any(|(&inside, &steps)| inside != FAR && steps != FAR);
            if puzzle.is_won(&now.boxes) || (is_open && is_entered()) || seen.len() > MOST_TRIED {
                return false;
            }
            if !seen.insert(Position { player: first_reached(&walks), ..now.clone() }) {
                continue;
            }
            for (spot, way) in puzzle.open_pushes(&now.boxes, &blocked, &walks) {
                let to = puzzle.side(spot, way);
                let mut next = now.after(spot, to, spot);
                if puzzle.is_won(&frozen(puzzle, &next.boxes)) {
                    if whole[to as usize] == FAR {
                        next.boxes = next.boxes.iter().copied().filter(|&other| other != to).collect();
                    }
                    pending.push(next);
                }
            }
        }
        true
    }
}
