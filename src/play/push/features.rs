//! What makes a position promising, and which hauls are worth trying first.

use super::effort::{Halt, Meter};
use super::hauls::Hauler;
use super::packing::Packing;
use super::puzzle::{FAR, Position, Puzzle, Spot};

/// Less is better, and the earlier fields count first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Features {
    /// The targets that are not yet filled in the packing order.
    pub unpacked: u8,
    /// The pieces that boxes cut the floor into.
    pub regions: u8,
    /// The boxes on targets before their turn.
    pub early: u8,
    /// The pairs of boxes of which one keeps the other from every target.
    pub obstructions: u8,
}

/// One box, taken somewhere.
#[derive(Clone, Copy)]
pub struct Haul {
    pub from: Spot,
    pub to: Spot,
    pub player: Spot,
    pub features: Features,
    /// The pushes that all boxes need to their nearest targets.
    pub distance: u16,
    /// How many spots the player can walk to afterwards.
    pub room: u16,
    /// How much it counts against the positions that follow.
    pub weight: u8,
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

    /// The pairs that a box on `spot` makes with the boxes other than the one on `lifted`.
    fn around(&self, spot: Spot, boxes: &[Spot], lifted: Spot) -> usize {
        let others = boxes.iter().filter(|&&other| other != lifted).map(|&other| other as usize);
        others.map(|other| usize::from(self.0[spot as usize][other]) + usize::from(self.0[other][spot as usize])).sum()
    }
}

pub struct Appraiser<'a> {
    pub puzzle: &'a Puzzle,
    pub packing: Packing,
    pub obstructions: &'a Obstructions,
    pub hauler: Hauler<'a>,
}

fn capped(count: usize) -> u8 {
    count.min(u8::MAX.into()) as u8
}

impl Appraiser<'_> {
    /// The features of a position, and each haul that can be made in it.
    pub fn hauls(&mut self, Position { boxes, player }: &Position, walks: &[u16]) -> (Features, Vec<Haul>) {
        let (puzzle, blocked) = (self.puzzle, self.puzzle.blocked(boxes));
        let is_target = |spot: Spot| usize::from(puzzle.is_target[spot as usize]);
        let nearest = |spot: Spot| usize::from(puzzle.nearest[spot as usize]);
        let (regions, distance) = (regions(puzzle, &blocked), boxes.iter().map(|&spot| nearest(spot)).sum::<usize>());
        let on_targets: usize = boxes.iter().map(|&spot| is_target(spot)).sum();
        let pairs = boxes.iter().map(|&spot| self.obstructions.around(spot, boxes, spot)).sum::<usize>() / 2;
        let features = |packed: usize, regions: usize, on_targets: usize, pairs: usize| Features {
            unpacked: capped(boxes.len() - packed),
            regions: capped(regions),
            early: capped(on_targets - packed),
            obstructions: capped(pairs),
        };
        let mut movable: Vec<Spot> = puzzle.open_pushes(boxes, &blocked, walks).map(|(spot, _)| spot).collect();
        movable.dedup();
        let mut hauls = Vec::new();
        for from in movable {
            self.hauler.lift(from, &blocked);
            self.hauler.push(from, *player);
            let packed = |to: Spot| self.packing.packed(|spot| spot == to || (spot != from && blocked[spot as usize]));
            let (packed_without, regions_without) = (packed(0), regions - self.hauler.pieces(from) as usize);
            let pairs_without = pairs - self.obstructions.around(from, boxes, from);
            hauls.extend(self.hauler.stops[1..].iter().map(|stop| Haul {
                from,
                to: stop.spot,
                player: stop.player,
                features: features(
                    if is_target(stop.spot) > 0 { packed(stop.spot) } else { packed_without },
                    regions_without + self.hauler.pieces(stop.spot) as usize,
                    on_targets + is_target(stop.spot) - is_target(from),
                    pairs_without + self.obstructions.around(stop.spot, boxes, from),
                ),
                distance: (distance + nearest(stop.spot) - nearest(from)).min(FAR.into()) as u16,
                room: self.hauler.room(stop.spot, stop.player),
                weight: 0,
            }));
        }
        (features(self.packing.packed(|spot| blocked[spot as usize]), regions, on_targets, pairs), hauls)
    }
}

fn regions(puzzle: &Puzzle, blocked: &[bool]) -> usize {
    let (mut is_done, mut pending, mut count) = (blocked.to_vec(), Vec::with_capacity(puzzle.len()), 0);
    for first in 0..puzzle.len() {
        if !std::mem::replace(&mut is_done[first], true) {
            count += 1;
            pending.push(first as Spot);
            while let Some(spot) = pending.pop() {
                pending.extend(
                    puzzle
                        .sides(spot)
                        .into_iter()
                        .filter(|&side| !std::mem::replace(&mut is_done[side as usize], true)),
                );
            }
        }
    }
    count
}

/// Weighs hauls, which are in order of merit. For each way of making progress, the best that does not lose weighs
/// nothing. Then come the best haul of each box, those that do no harm, and the rest.
pub fn advise(now: Features, room: u16, hauls: &mut [Haul], mut is_lost: impl FnMut(&Haul) -> bool) {
    let keeps = |haul: &Haul| haul.features.unpacked <= now.unpacked;
    let keeps_open = |haul: &Haul| keeps(haul) && haul.features.regions <= now.regions;
    let advisors: [&dyn Fn(&Haul) -> bool; 5] = [
        &|haul| haul.features.unpacked < now.unpacked,
        &|haul| keeps(haul) && haul.features.regions < now.regions,
        &|haul| keeps_open(haul) && haul.features.early < now.early,
        &|haul| keeps_open(haul) && haul.features.obstructions < now.obstructions,
        &|haul| keeps(haul) && haul.room > room + 1,
    ];
    let mut moved = Vec::new();
    for haul in hauls.iter_mut() {
        let is_its_best = !moved.contains(&haul.from);
        moved.extend(is_its_best.then_some(haul.from));
        haul.weight = match () {
            _ if is_its_best => 1,
            _ if keeps_open(haul) => 2,
            _ => 3,
        };
    }
    for approves in advisors {
        let approved = hauls.iter_mut().filter(|haul| approves(haul));
        if let Some(haul) = approved.take(4).find(|haul| haul.weight == 0 || !is_lost(haul)) {
            haul.weight = 0;
        }
    }
}
