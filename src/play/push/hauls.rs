//! Everywhere that one box can be taken while the others stay. Such a haul is one move of the search.
//!
//! Where the player can get around the box depends on where it stands. One depth-first pass over the floor tells that
//! for every spot at once, by finding the pieces that the floor would fall into without it.

use super::puzzle::{Push, Puzzle, Spot, WALL, WAYS};

#[derive(Clone, Copy, Default)]
struct Visit {
    /// From 1, in the order of the pass.
    order: u16,
    /// The last `order` below it.
    last: u16,
    /// A bit for each way in which a part of the floor hangs on this spot alone.
    hanging: u8,
}

/// Where a haul ends.
#[derive(Clone, Copy)]
pub struct Stop {
    pub spot: Spot,
    pub player: Spot,
    /// The index of the stop before it, and the way from there.
    came: (u16, u8),
}

/// Kept between boxes, for its memory.
pub struct Hauler<'a> {
    puzzle: &'a Puzzle,
    visits: Vec<Visit>,
    count: u16,
    /// By spot, a bit for each side that the player has been able to reach with the box there.
    tried: Vec<u8>,
    /// The first is where the box stands.
    pub stops: Vec<Stop>,
}

impl<'a> Hauler<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Self {
        Self {
            puzzle,
            visits: vec![Visit::default(); puzzle.len()],
            count: 0,
            tried: vec![0; puzzle.len()],
            stops: Vec::new(),
        }
    }

    /// Lifts the box on `spot`, and passes over the floor around it.
    pub fn lift(&mut self, spot: Spot, blocked: &[bool]) {
        self.visits.fill(Visit::default());
        self.count = 0;
        self.visit(spot, blocked);
    }

    /// Returns the earliest order that is next to this spot or anything below it.
    fn visit(&mut self, spot: Spot, blocked: &[bool]) -> u16 {
        self.count += 1;
        let (order, mut earliest, mut hanging) = (self.count, self.count, 0);
        self.visits[spot as usize].order = order;
        for (way, side) in self.puzzle.sides(spot).into_iter().enumerate() {
            match self.visits[side as usize].order {
                0 if blocked[side as usize] => {}
                0 => {
                    let below = self.visit(side, blocked);
                    hanging |= u8::from(below >= order) << way;
                    earliest = earliest.min(below);
                }
                seen => earliest = earliest.min(seen),
            }
        }
        self.visits[spot as usize] = Visit { order, last: self.count, hanging };
        earliest
    }

    fn is_free(&self, spot: Spot) -> bool {
        self.visits[spot as usize].order > 0
    }

    fn hanging(&self, spot: Spot) -> impl Iterator<Item = Visit> {
        let ways = WAYS.filter(move |&way| self.visits[spot as usize].hanging & 1 << way != 0);
        ways.map(move |way| self.visits[self.puzzle.side(spot, way) as usize])
    }

    /// The hanging piece that holds `player` when the box is on `spot`, or `None` for the rest of the floor.
    fn piece(&self, spot: Spot, player: Spot) -> Option<Visit> {
        let order = self.visits[player as usize].order;
        self.hanging(spot).find(|piece| (piece.order..=piece.last).contains(&order))
    }

    /// How many pieces the floor around the box falls into when it is on `spot`.
    pub fn pieces(&self, spot: Spot) -> usize {
        let visit = self.visits[spot as usize];
        visit.hanging.count_ones() as usize + usize::from(visit.order > 1)
    }

    /// How many spots the player can then walk to.
    pub fn room(&self, spot: Spot, player: Spot) -> u16 {
        let size = |piece: Visit| piece.last - piece.order + 1;
        self.piece(spot, player).map_or_else(|| self.count - 1 - self.hanging(spot).map(size).sum::<u16>(), size)
    }

    fn reached_sides(&self, spot: Spot, player: Spot) -> u8 {
        let piece = |other: Spot| self.piece(spot, other).map(|piece| piece.order);
        let (own, is_whole) = (piece(player), self.visits[spot as usize].hanging == 0);
        let is_reached = |side: Spot| self.is_free(side) && (is_whole || piece(side) == own);
        self.puzzle.sides(spot).into_iter().enumerate().map(|(way, side)| u8::from(is_reached(side)) << way).sum()
    }

    /// `step` takes the box's spot and a side that the player can reach, and gives the box's and the player's next.
    fn spread(&mut self, spot: Spot, player: Spot, step: impl Fn(Spot, usize) -> (Spot, Spot)) {
        self.tried.fill(0);
        self.stops.clear();
        self.stops.push(Stop { spot, player, came: (0, 0) });
        self.tried[spot as usize] = self.reached_sides(spot, player);
        let mut next = 0;
        while let Some(&Stop { spot, player, .. }) = self.stops.get(next) {
            let sides = self.reached_sides(spot, player);
            for side in WAYS.filter(|side| sides & 1 << side != 0) {
                let (spot, player) = step(spot, side);
                if self.is_free(spot) && self.is_free(player) {
                    let sides = self.reached_sides(spot, player);
                    if self.tried[spot as usize] & sides == 0 {
                        self.tried[spot as usize] |= sides;
                        self.stops.push(Stop { spot, player, came: (next as u16, side as u8 ^ 1) });
                    }
                }
            }
            next += 1;
        }
    }

    /// Finds the stops of the lifted box, but for dead spots.
    pub fn push(&mut self, spot: Spot, player: Spot) {
        let puzzle = self.puzzle;
        self.spread(spot, player, |spot, side| {
            (Some(puzzle.side(spot, side ^ 1)).filter(|&to| !puzzle.is_dead(to)).unwrap_or(WALL), spot)
        });
    }

    /// The same backwards in time.
    pub fn pull(&mut self, spot: Spot, player: Spot) {
        let puzzle = self.puzzle;
        self.spread(spot, player, |spot, side| (puzzle.side(spot, side), puzzle.side(puzzle.side(spot, side), side)));
    }

    /// The steps that lead to a stop, from the last: where each leaves the player, and the way from there to the box.
    pub fn way_to(&self, spot: Spot, player: Spot) -> impl Iterator<Item = Push> {
        let stop = self.stops.iter().rposition(|stop| (stop.spot, stop.player) == (spot, player));
        let indices = std::iter::successors(stop, |&at| Some(self.stops[at].came.0 as usize));
        indices.take_while(|&at| at > 0).map(|at| (self.stops[at].player, self.stops[at].came.1 as usize))
    }
}
