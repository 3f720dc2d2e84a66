//! What never changes while boxes are pushed: the floor, the targets, and how far each cell is from each target.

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
    /// By target and spot, the fewest pushes that a box needs with no other in its way.
    pub distances: Vec<Vec<u16>>,
    /// By spot, the least of those.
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
    pub fn after(&self, from: Spot, to: Spot, player: Spot) -> Self {
        let mut boxes: Box<[Spot]> = self.boxes.iter().map(|&spot| if spot == from { to } else { spot }).collect();
        boxes.sort_unstable();
        Self { boxes, player }
    }
}

impl Puzzle {
    pub fn new(sides: Vec<[Spot; 4]>, targets: Vec<Spot>, start: Position) -> Self {
        let mut is_target = vec![false; sides.len()];
        targets.iter().for_each(|&target| is_target[target as usize] = true);
        let mut puzzle = Self { sides, targets, is_target, start, distances: Vec::new(), nearest: Vec::new() };
        let walls = puzzle.blocked(&[]);
        puzzle.distances = puzzle.targets.iter().map(|&target| puzzle.pulls(&[target], &walls)).collect();
        puzzle.nearest = puzzle.pulls(&puzzle.targets, &walls);
        puzzle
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
        let (mut steps, mut queue, mut next) = (vec![FAR; self.len()], Vec::with_capacity(self.len()), 0);
        sources.iter().for_each(|&source| steps[source as usize] = 0);
        queue.extend(sources);
        while let Some(&spot) = queue.get(next) {
            for (way, side) in self.sides(spot).into_iter().enumerate() {
                if steps[side as usize] == FAR && !blocked[side as usize] && may_go(side, way) {
                    steps[side as usize] = steps[spot as usize] + 1;
                    queue.push(side);
                }
            }
            next += 1;
        }
        steps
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
