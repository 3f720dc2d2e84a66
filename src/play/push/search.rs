//! A search for any win by one packing plan. Positions are sorted into kinds by their features, and each kind gets its
//! turn. Every haul is tried in the end, and only lost positions are dropped, so running out proves there is no win.

use rustc_hash::FxHashSet;

use super::advice::Choices;
use super::agenda::Agenda;
use super::effort::{Halt, Meter, Progress};
use super::features::{Appraiser, Features, Haul};
use super::frozen::is_jammed;
use super::hauls::Hauler;
use super::matching::fewest_pushes;
use super::puzzle::{FAR, Position, Push, Puzzle, first_reached};
use super::retreat::Retreat;
use super::traps::Traps;

struct Node {
    position: Position,
    /// Its parent, and the haul from there.
    came: Option<(u32, Haul)>,
    /// The sum of the hauls on the way here.
    weight: u32,
    /// The best features on the way here. It waits with the positions that have those.
    kind: Features,
    choices: Choices,
    /// The choice that is on the agenda.
    next: Option<Haul>,
    is_lost: bool,
    /// How many traps were known when it was last found to hold none.
    traps_checked: usize,
}

pub struct Search<'a> {
    puzzle: &'a Puzzle,
    pub appraiser: Appraiser<'a>,
    nodes: Vec<Node>,
    seen: FxHashSet<Position>,
    /// Each node waits with the weight and the features that its next haul would lead to.
    agenda: Agenda<Features, (u32, Features, u32)>,
    pub bytes: usize,
}

impl<'a> Search<'a> {
    pub fn new(
        puzzle: &'a Puzzle,
        appraiser: Appraiser<'a>,
        traps: &mut Traps,
        meter: &mut Meter,
    ) -> Result<Self, Halt> {
        let (nodes, seen, agenda) = (Vec::new(), FxHashSet::default(), Agenda::new());
        let mut search = Self { puzzle, appraiser, nodes, seen, agenda, bytes: 0 };
        search.add(puzzle.start.clone(), None, 0, traps, meter)?;
        Ok(search)
    }

    /// Goes on for about this much work.
    pub fn advance(
        &mut self,
        work: usize,
        retreat: &Retreat,
        traps: &mut Traps,
        meter: &mut Meter,
    ) -> Result<Progress, Halt> {
        let end = meter.spent() + work;
        while meter.spent() < end {
            if !self.agenda.pass_turn() {
                return Ok(Progress::Exhausted);
            }
            if let Some(pushes) = self.step(retreat, traps, meter)? {
                return Ok(Progress::Won(pushes));
            }
        }
        Ok(Progress::GoesOn)
    }

    /// Makes the lightest haul that leads somewhere, of the kind whose turn it is. Returns a win, if that shows one.
    fn step(&mut self, retreat: &Retreat, traps: &mut Traps, meter: &mut Meter) -> Result<Option<Vec<Push>>, Halt> {
        while let Some((weight, _, node)) = self.agenda.take() {
            let Some(haul) = self.nodes[node as usize].next.filter(|_| !self.is_lost(node, traps)) else { continue };
            let position = self.nodes[node as usize].position.after(haul.from, haul.to, haul.player);
            if self.puzzle.is_won(&position.boxes) {
                return Ok(Some(self.pushes_to((node, haul))));
            }
            meter.spend(self.nodes[node as usize].choices.untried().len())?;
            let is_added = self.add(position, Some((node, haul)), weight, traps, meter)?;
            if is_added {
                self.nodes[node as usize].choices.follow(&haul);
            }
            self.enqueue(node);
            if is_added {
                return Ok(self.win_through(self.nodes.len() - 1, retreat));
            }
        }
        Ok(None)
    }

    /// A win, if one of this node's hauls meets the search backwards.
    fn win_through(&self, index: usize, retreat: &Retreat) -> Option<Vec<Push>> {
        let Node { position, choices, next, .. } = &self.nodes[index];
        let (haul, rest) = retreat.meet(position, next.iter().chain(choices.untried()).copied())?;
        Some([self.pushes_to((index as u32, haul)), rest].concat())
    }

    fn enqueue(&mut self, index: u32) {
        let node = &mut self.nodes[index as usize];
        if let Some((weight, haul)) = node.choices.take() {
            node.next = Some(haul);
            self.agenda.add(node.kind, (node.weight + weight, haul.features, index));
        }
    }

    /// Whether a trap that was learnt since is held by this node, or by one on the way to it.
    fn is_lost(&mut self, index: u32, traps: &Traps) -> bool {
        let (mut unchecked, mut is_lost) = (Vec::new(), false);
        for index in std::iter::successors(Some(index), |&index| Some(self.nodes[index as usize].came?.0)) {
            let node = &self.nodes[index as usize];
            if node.is_lost || node.traps_checked == traps.count {
                is_lost = node.is_lost;
                break;
            }
            unchecked.push(index);
        }
        for index in unchecked.into_iter().rev() {
            let node = &mut self.nodes[index as usize];
            is_lost = is_lost || traps.held_by(&node.position).is_some();
            (node.is_lost, node.traps_checked) = (is_lost, traps.count);
        }
        is_lost
    }

    /// Returns whether the position is new, and not known to be lost.
    fn add(
        &mut self,
        position: Position,
        came: Option<(u32, Haul)>,
        weight: u32,
        traps: &mut Traps,
        meter: &mut Meter,
    ) -> Result<bool, Halt> {
        let (puzzle, count) = (self.puzzle, position.boxes.len());
        meter.spend(3 * puzzle.len())?;
        let walks = puzzle.walks(position.player, &puzzle.blocked(&position.boxes));
        if !self.seen.insert(Position { player: first_reached(&walks), ..position.clone() }) {
            return Ok(false);
        }
        self.bytes += position.bytes();
        if traps.held_by(&position).is_some() || is_jammed(puzzle, &position.boxes) {
            return Ok(false);
        }
        if came.is_some_and(|(_, haul)| self.gives_up_a_target(haul)) {
            meter.spend(count.pow(3) / 8)?;
            if fewest_pushes(puzzle, &position.boxes).is_none() {
                return Ok(false);
            }
        }
        let (features, hauls) = self.appraiser.hauls(&position, &walks);
        meter.spend((count + 8) * puzzle.len() + hauls.len() * (count + 20))?;
        let own = Features { obstructions: 0, ..features };
        let inherited = came.map(|(parent, _)| self.nodes[parent as usize].kind);
        // A lost position that looks better than its parent would draw the most effort, so those are looked at hardest.
        let share_for_traps = if inherited.is_none_or(|kind| own < kind) { 2 } else { 10 };
        let moved = came.map_or(position.player, |(_, haul)| haul.to);
        if hauls.is_empty() || (traps.work < meter.spent() / share_for_traps && traps.learn(&position, moved, meter)?) {
            return Ok(false);
        }
        // A vector that doubles has room for twice what it holds.
        self.bytes += 2 * size_of::<Node>() + position.bytes() + size_of_val(&hauls[..]);
        let (kind, choices) = (inherited.map_or(own, |kind| kind.min(own)), Choices::new(features, hauls));
        let traps_checked = traps.count;
        self.nodes.push(Node { position, came, weight, kind, choices, next: None, is_lost: false, traps_checked });
        self.enqueue(self.nodes.len() as u32 - 1);
        Ok(true)
    }

    /// Only such a haul can leave the boxes with too few targets between them.
    fn gives_up_a_target(&self, Haul { from, to, .. }: Haul) -> bool {
        self.puzzle.distances().iter().any(|pushes| pushes[from as usize] != FAR && pushes[to as usize] == FAR)
    }

    fn pushes_to(&self, last: (u32, Haul)) -> Vec<Push> {
        let (mut hauler, mut pushes) = (Hauler::new(self.puzzle), Vec::new());
        for (node, haul) in std::iter::successors(Some(last), |&(node, _)| self.nodes[node as usize].came) {
            let position = &self.nodes[node as usize].position;
            hauler.lift(haul.from, &self.puzzle.blocked(&position.boxes));
            hauler.push(haul.from, position.player);
            pushes.extend(hauler.way_to(haul.to, haul.player));
        }
        pushes.reverse();
        pushes
    }
}
