//! Boxes that can never move again, and the positions that they lose.

use super::puzzle::{FAR, Puzzle, Spot};

/// Each is held only by walls, dead spots and the others.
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
