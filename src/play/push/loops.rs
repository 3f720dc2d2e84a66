//! How many of the player's ways round the walls are cut by boxes. A box in a corridor between two rooms cuts one.
//!
//! By Euler's formula, the floor has as many loops as its pieces, less its cells, plus its pairs of neighbours, less its
//! squares of four. A box changes the last three only where it stands. Loops round boxes that touch no wall do not count.

use super::puzzle::{Puzzle, Spot, WALL};

const NO_CLUMP: u8 = 0;
/// The walls, with every box that is joined to one.
const WALLS: u8 = 1;

pub struct Loops {
    /// By spot, the eight around it, clockwise from the one above.
    rings: Vec<[Spot; 8]>,
    /// By spot, the clump of touching boxes that it is in.
    clumps: Vec<u8>,
    /// What `cuts` would be if the floor were in no pieces.
    balance: i32,
}

impl Loops {
    pub fn new(puzzle: &Puzzle) -> Self {
        let ring = |spot: Spot| {
            // A corner is found by way of either side that is not a wall.
            let corner = |a, b| puzzle.side(puzzle.side(spot, a), b).max(puzzle.side(puzzle.side(spot, b), a));
            let [up, down, left, right] = puzzle.sides(spot);
            [up, corner(0, 3), right, corner(1, 3), down, corner(1, 2), left, corner(0, 2)]
        };
        Self { rings: (0..puzzle.len() as Spot).map(ring).collect(), clumps: vec![NO_CLUMP; puzzle.len()], balance: 0 }
    }

    /// Sets these boxes on the bare floor.
    pub fn set_out(&mut self, boxes: &[Spot]) {
        self.clumps.fill(NO_CLUMP);
        self.clumps[WALL as usize] = WALLS;
        self.balance = 1;
        for (&spot, own) in boxes.iter().zip(WALLS + 1..) {
            self.balance += self.change(spot);
            let touched = self.rings[spot as usize].map(|other| self.clumps[other as usize]);
            let joined = touched.into_iter().filter(|&clump| clump != NO_CLUMP).min().unwrap_or(own);
            if touched.iter().any(|&clump| clump > joined) {
                for &other in boxes {
                    let clump = &mut self.clumps[other as usize];
                    if *clump != NO_CLUMP && touched.contains(clump) {
                        *clump = joined;
                    }
                }
            }
            self.clumps[spot as usize] = joined;
        }
    }

    /// What one more box does to the balance.
    fn change(&self, spot: Spot) -> i32 {
        let ring = self.rings[spot as usize].map(|other| self.clumps[other as usize]);
        let is_free = |at: usize| ring[at % 8] == NO_CLUMP;
        let pairs = (0..4).filter(|side| is_free(2 * side)).count();
        let squares = (0..4).filter(|side| (0..3).all(|step| is_free(2 * side + step))).count();
        let clumps = (0..8).filter(|&at| !is_free(at) && !ring[..at].contains(&ring[at])).count();
        pairs as i32 - squares as i32 - clumps as i32
    }

    /// With a box added, if any, and the floor then in this many pieces.
    pub fn cuts(&self, added: Option<Spot>, pieces: usize) -> usize {
        usize::try_from(self.balance + added.map_or(0, |spot| self.change(spot)) - pieces as i32).unwrap_or(0)
    }
}
