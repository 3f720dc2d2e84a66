//! What never changes while boxes are pushed: the floor, the targets, and how far each cell is from each target.

use std::cell::OnceCell;

/// A floor cell's number. Every wall is `WALL`.
pub type Spot = u16;
pub const WALL: Spot = 0;
/// The distance to a target that cannot be reached.
pub const FAR: u16 = u16::MAX;
/// Up, down, left and right, so that `way ^ 1` is the opposite one.
pub const WAYS: std::ops::Range<usize> = 0..4;

pub struct Puzzle {
    /// By spot, its neighbour each way.
    sides: Vec<[Spot; 4]>,
    pub targets: Vec<Spot>,
    pub is_target: Vec<bool>,
    pub start: Position,
    distances: OnceCell<Vec<Vec<u16>>>,
    /// By spot, the least of its `distances`.
    pub nearest: Vec<u16>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    /// In order.
    pub boxes: Box<[Spot]>,
    pub player: Spot,
}

/// A box on a spot goes one step a way.
pub type Push = (Spot, usize);

impl Position {
    pub fn new(mut boxes: Vec<Spot>, player: Spot) -> Self {
        boxes.sort_unstable();
        Self { boxes: boxes.into(), player }
    }

    pub fn after(&self, from: Spot, to: Spot, player: Spot) -> Self {
        Self::new(self.boxes.iter().map(|&spot| if spot == from { to } else { spot }).collect(), player)
    }

    /// About what it takes to keep one in a hash set.
    pub fn bytes(&self) -> usize {
        96 + size_of_val(&*self.boxes)
    }
}

impl Puzzle {
    pub fn new(sides: Vec<[Spot; 4]>, targets: Vec<Spot>, start: Position) -> Self {
        let mut is_target = vec![false; sides.len()];
        targets.iter().for_each(|&target| is_target[target as usize] = true);
        let mut puzzle = Self { sides, targets, is_target, start, distances: OnceCell::new(), nearest: Vec::new() };
        puzzle.nearest = puzzle.pulls(&puzzle.targets, &puzzle.blocked(&[]));
        puzzle
    }

    /// By target and spot, the fewest pushes that a box needs with no other in its way.
    pub fn distances(&self) -> &[Vec<u16>] {
        self.distances
            .get_or_init(|| self.targets.iter().map(|&target| self.pulls(&[target], &self.blocked(&[]))).collect())
    }

    pub fn len(&self) -> usize {
        self.sides.len()
    }

    #[inline]
    pub fn side(&self, spot: Spot, way: usize) -> Spot {
        self.sides[spot as usize][way]
    }

    #[inline]
    pub fn sides(&self, spot: Spot) -> [Spot; 4] {
        self.sides[spot as usize]
    }

    pub fn is_dead(&self, spot: Spot) -> bool {
        self.nearest[spot as usize] == FAR
    }

    pub fn is_won(&self, boxes: &[Spot]) -> bool {
        boxes.iter().all(|&spot| self.is_target[spot as usize])
    }

    /// By spot, whether it is a wall or one of these boxes.
    pub fn blocked(&self, boxes: &[Spot]) -> Vec<bool> {
        let mut blocked = vec![false; self.len()];
        boxes.iter().chain(&[WALL]).for_each(|&spot| blocked[spot as usize] = true);
        blocked
    }

    /// By spot, the fewest steps from one of `sources`. `may_go` is given a spot and the way to it from its neighbour.
    fn spread(&self, sources: &[Spot], blocked: &[bool], may_go: impl Fn(Spot, usize) -> bool) -> Vec<u16> {
        let (mut steps, mut queue) = (vec![FAR; self.len()], vec![WALL; self.len() + sources.len() + 1]);
        sources.iter().for_each(|&source| steps[source as usize] = 0);
        queue[..sources.len()].copy_from_slice(sources);
        let (mut next, mut end) = (0, sources.len());
        while next < end {
            let spot = queue[next];
            let further = steps[spot as usize] + 1;
            // The solver spends much of its time here, and branches on the floor's shape are hard to predict.
            for (way, side) in self.sides(spot).into_iter().enumerate() {
                let known = steps[side as usize];
                let is_new = (known == FAR) & !blocked[side as usize] & may_go(side, way);
                steps[side as usize] = if is_new { further } else { known };
                queue[end] = side;
                end += usize::from(is_new);
            }
            next += 1;
        }
        steps
    }

    /// A spot in each of the pieces that the floor is cut into.
    pub fn regions(&self, blocked: &[bool]) -> Vec<Spot> {
        let (mut is_done, mut pending, mut firsts) = (blocked.to_vec(), vec![WALL; self.len() + 1], Vec::new());
        for first in 0..self.len() as Spot {
            let mut count = usize::from(!std::mem::replace(&mut is_done[first as usize], true));
            firsts.extend((count > 0).then_some(first));
            pending[0] = first;
            while count > 0 {
                count -= 1;
                for side in self.sides(pending[count]) {
                    pending[count] = side;
                    count += usize::from(!std::mem::replace(&mut is_done[side as usize], true));
                }
            }
        }
        firsts
    }

    /// By spot, the player's steps to it.
    pub fn walks(&self, player: Spot, blocked: &[bool]) -> Vec<u16> {
        self.spread(&[player], blocked, |_, _| true)
    }

    /// By spot, the pushes from it to one of `ends`, if the player could always get behind the box.
    pub fn pulls(&self, ends: &[Spot], blocked: &[bool]) -> Vec<u16> {
        self.spread(ends, blocked, |to, way| !blocked[self.side(to, way) as usize])
    }

    /// The same, from one of `starts` to each spot.
    pub fn pushes(&self, starts: &[Spot], blocked: &[bool]) -> Vec<u16> {
        self.spread(starts, blocked, |to, way| !blocked[self.side(self.side(to, way ^ 1), way ^ 1) as usize])
    }

    /// The boxes that the player can walk up to.
    pub fn within_reach<'a>(&'a self, boxes: &'a [Spot], walks: &'a [u16]) -> impl Iterator<Item = Spot> + 'a {
        boxes.iter().copied().filter(|&spot| self.sides(spot).iter().any(|&side| walks[side as usize] != FAR))
    }

    /// The single pushes that the player can walk to, less those onto a dead spot.
    pub fn open_pushes<'a>(
        &'a self,
        boxes: &'a [Spot],
        blocked: &'a [bool],
        walks: &'a [u16],
    ) -> impl Iterator<Item = Push> + 'a {
        boxes.iter().flat_map(|&spot| WAYS.map(move |way| (spot, way))).filter(move |&(spot, way)| {
            let to = self.side(spot, way);
            walks[self.side(spot, way ^ 1) as usize] != FAR && !blocked[to as usize] && !self.is_dead(to)
        })
    }

    /// The way of each of the player's steps, to make these pushes from the start.
    pub fn steps(&self, pushes: &[Push]) -> Vec<usize> {
        let (mut blocked, mut player, mut steps) = (self.blocked(&self.start.boxes), self.start.player, Vec::new());
        for &(spot, way) in pushes {
            let walks = self.walks(self.side(spot, way ^ 1), &blocked);
            while let Some(way) =
                WAYS.into_iter().find(|&way| walks[self.side(player, way) as usize] < walks[player as usize])
            {
                steps.push(way);
                player = self.side(player, way);
            }
            steps.push(way);
            (blocked[spot as usize], blocked[self.side(spot, way) as usize], player) = (false, true, spot);
        }
        steps
    }
}

/// The first spot that the player can walk to. It stands for all of them.
pub fn first_reached(walks: &[u16]) -> Spot {
    walks.iter().position(|&steps| steps != FAR).unwrap_or(0) as Spot
}
