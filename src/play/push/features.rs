//! What makes a position promising, worked out for each haul that can be made in it.

use super::corral::needed_pushes;
use super::effort::{Halt, Meter};
use super::hauls::Hauler;
use super::loops::Loops;
use super::packing::Packing;
use super::puzzle::{FAR, Position, Puzzle, Spot};

/// Less is better, and the earlier fields count first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Features {
    /// The boxes that are out of plan.
    pub strays: u8,
    /// The spots that the plan has yet to fill.
    pub unpacked: u8,
    /// The pieces that boxes cut the floor into.
    pub regions: u8,
    /// The ways round walls that boxes cut.
    pub cuts: u8,
    /// The pairs of boxes of which one keeps the other from every target.
    pub obstructions: u8,
}

impl Features {
    fn new(counts: [usize; 5]) -> Self {
        let [strays, unpacked, regions, cuts, obstructions] = counts.map(|count| count.try_into().unwrap_or(u8::MAX));
        Self { strays, unpacked, regions, cuts, obstructions }
    }
}

/// One box, taken somewhere.
#[derive(Clone, Copy)]
pub struct Haul {
    pub from: Spot,
    pub to: Spot,
    pub player: Spot,
    pub features: Features,
    /// Whether it lets the player into more floor than the box left.
    pub opens_floor: bool,
}

/// By the spot of a box and the spot of another, whether the first is in the way of the second.
pub struct Obstructions(Vec<Vec<bool>>);

impl Obstructions {
    pub fn of(puzzle: &Puzzle, meter: &mut Meter) -> Result<Self, Halt> {
        let row = |spot: Spot| {
            if puzzle.is_dead(spot) || puzzle.is_target[spot as usize] {
                return Ok(vec![false; puzzle.len()]);
            }
            meter.spend(2 * puzzle.len())?;
            let pulls = puzzle.pulls(&puzzle.targets, &puzzle.blocked(&[spot]));
            Ok((0..).zip(pulls).map(|(other, pushes)| other != spot && pushes == FAR).collect())
        };
        (0..puzzle.len() as Spot).map(row).collect::<Result<_, Halt>>().map(Self)
    }

    /// The pairs that a box on `spot` makes with these.
    fn around(&self, spot: Spot, others: &[Spot]) -> usize {
        let (spot, others) = (spot as usize, others.iter().map(|&other| other as usize));
        others.map(|other| usize::from(self.0[spot][other]) + usize::from(self.0[other][spot])).sum()
    }
}

pub struct Appraiser<'a> {
    puzzle: &'a Puzzle,
    pub packing: Packing,
    obstructions: &'a Obstructions,
    hauler: Hauler<'a>,
    loops: Loops,
}

impl<'a> Appraiser<'a> {
    pub fn new(puzzle: &'a Puzzle, packing: Packing, obstructions: &'a Obstructions) -> Self {
        Self { puzzle, packing, obstructions, hauler: Hauler::new(puzzle), loops: Loops::new(puzzle) }
    }

    /// The features of a position, and each haul that needs to be tried in it.
    pub fn hauls(&mut self, Position { boxes, player }: &Position, walks: &[u16]) -> (Features, Vec<Haul>) {
        let Self { puzzle, packing, obstructions, hauler, loops } = self;
        let (mut blocked, mut hauls) = (puzzle.blocked(boxes), Vec::new());
        let (regions, room) = (puzzle.regions(&blocked).len(), walks.iter().filter(|&&steps| steps != FAR).count());
        let pairs = boxes.iter().map(|&spot| obstructions.around(spot, boxes)).sum::<usize>() / 2;
        let standing = |boxes: &[Spot], has_box: &dyn Fn(Spot) -> bool| {
            let (stage, unpacked) = packing.progress(has_box);
            (stage, boxes.iter().filter(|&&spot| stage.is_stray[spot as usize]).count(), unpacked)
        };
        let mut movable = Vec::from_iter(needed_pushes(puzzle, boxes, &blocked, walks).into_iter().map(|push| push.0));
        movable.dedup();
        for from in movable {
            hauler.lift(from, &blocked);
            hauler.push(from, *player);
            // Each feature is found with the box gone, and then what it adds at each stop.
            blocked[from as usize] = false;
            let others = Vec::from_iter(boxes.iter().copied().filter(|&spot| spot != from));
            let (wanted, without) = (packing.wanted(&blocked), standing(&others, &|spot| blocked[spot as usize]));
            let (regions, pairs) = (regions - hauler.pieces(from), pairs - obstructions.around(from, &others));
            loops.set_out(&others);
            hauls.extend(hauler.stops[1..].iter().map(|stop| {
                let (to, regions) = (stop.spot, regions + hauler.pieces(stop.spot));
                let (stage, strays, unpacked) = match wanted[to as usize] {
                    true => standing(&others, &|spot| spot == to || blocked[spot as usize]),
                    false => without,
                };
                let (strays, cuts) = (strays + usize::from(stage.is_stray[to as usize]), loops.cuts(Some(to), regions));
                let features =
                    Features::new([strays, unpacked, regions, cuts, pairs + obstructions.around(to, &others)]);
                let opens_floor = usize::from(hauler.room(to, stop.player)) > room + 1;
                Haul { from, to, player: stop.player, features, opens_floor }
            }));
            blocked[from as usize] = true;
        }
        let (_, strays, unpacked) = standing(boxes, &|spot| blocked[spot as usize]);
        loops.set_out(boxes);
        (Features::new([strays, unpacked, regions, loops.cuts(None, regions), pairs]), hauls)
    }
}
