//! A walker's fewest steps to every cell.

use crate::play::terrain::{OPEN, Terrain};
use crate::play::{Budget, Stopped};

/// By terrain index: one more than the fewest steps, or 0.
///
/// Breadth first, with no branch that depends on the terrain: in a maze those cannot be predicted.
pub fn steps_from<const DIAGONALS: bool>(
    terrain: &Terrain,
    start: usize,

    budget: &Budget,
) -> Result<Vec<u32>, Stopped> {
    let mut unseen: Vec<u8> = terrain.flags.iter().map(|flags| flags & OPEN).collect();
    let mut steps = vec![0u32; unseen.len()];
    // A ring. It grows between strides, with room for all that one stride can add.
    let mut queue = vec![0u32; (8 * Budget::STRIDE).min(unseen.len().next_power_of_two()) * 2];
    let (mut head, mut tail, mut ring_end, mut depth) = (0, 1, 1, 1);
    (queue[0], unseen[start]) = (start as u32, 0);
    while head < tail {
        if (tail - head) * 2 > queue.len() {
            queue.extend_from_within(..);
        }
        let (mask, pause) = (queue.len() - 1, head + Budget::STRIDE);
        while head < tail && head < pause {
            let at = queue[head & mask] as usize;
            steps[at] = depth;
            let mut offer = |next: usize| {
                queue[tail & mask] = next as u32;
                tail += usize::from(std::mem::take(&mut unseen[next]));
            };
            terrain.sides(at).into_iter().for_each(&mut offer);
            if DIAGONALS {
                terrain.diagonals(at).for_each(&mut offer);
            }
            head += 1;
            let is_last_of_ring = head == ring_end;
            depth += u32::from(is_last_of_ring);
            ring_end = if is_last_of_ring { tail } else { ring_end };
        }
        budget.tick(head - 1)?;
    }
    // A goal that blocks is entered last, and never left.
    for at in terrain.blocking_goals().filter(|&at| at != start) {
        let diagonals = terrain.diagonals(at).filter(|_| DIAGONALS);
        let from = terrain
            .sides(at)
            .into_iter()
            .chain(diagonals)
            .filter(|&from| steps[from] > 0 && (terrain.is(from, OPEN) || from == start));
        steps[at] = from.map(|from| steps[from] + 1).min().unwrap_or(0);
    }
    Ok(steps)
}
