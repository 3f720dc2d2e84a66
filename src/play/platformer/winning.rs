//! Finding keys that win. The player takes the nearest item, again and again, and goes back on a step that cuts others off.

use super::course::{Course, Effect};
use super::grain::Grain;
use super::keys::Keys;
use super::run::Run;
use super::search::Search;
use super::work::{Halt, Work};
use crate::format::Physics;

/// A search that follows every order of the items takes twice as long for each one more.
pub const MOST_FOLLOWED: usize = 6;

/// What a search must do after it has the items that it wants.
#[derive(Clone, Copy, PartialEq)]
pub enum Finish {
    AtOnce,
    Standing,
    AtGoal,
}

pub enum Attempt {
    Won(Vec<Keys>),
    /// With items that may not go together in one run.
    Stuck(Vec<u32>),
}

/// A board, with how to search it.
#[derive(Clone, Copy)]
pub struct Hunt<'a> {
    pub course: &'a Course,
    pub physics: &'a Physics,
    pub grain: Grain,
    pub work: &'a Work<'a>,
}

/// A run just after it has taken an item and come to stand, and how many frames that took.
type Checkpoint = (Run, usize);

impl Hunt<'_> {
    /// The keys that take an item from each of `count` of the groups. A loose search gives none, but says whether there may be any.
    pub fn leg(self, from: &Run, groups: &[&[u32]], count: usize, finish: Finish) -> Result<Option<Vec<Keys>>, Halt> {
        self.work.spend(self.course.things.len() / 16)?;
        let mut marks = vec![0u16; if groups.is_empty() { 0 } else { self.course.things.len() }];
        for (bit, group) in groups.iter().enumerate() {
            group.iter().for_each(|&item| marks[item as usize] = 1 << bit);
        }
        let mut search =
            Search::new(self.course, self.physics, self.grain, &marks, self.work).starting(from.pose, from.x);
        let has_all = |got: u16| got.count_ones() as usize >= count;
        while let Some(node) = search.advance()? {
            if finish == Finish::Standing && has_all(node.pose.got) && node.pose.is_grounded() && node.pose.vx == 0 {
                return Ok(Some(search.keys_to(&node)));
            }
            let is_the_end = |id: u32| match finish {
                Finish::AtOnce => true,
                Finish::Standing => false,
                Finish::AtGoal => self.course.thing(id).effect == Effect::Goal,
            };
            if let Some((_, piece)) =
                search.frame.touches.iter().find(|(id, piece)| has_all(piece.pose.got) && is_the_end(*id))
            {
                return Ok(Some(if self.grain.finds_wins() { search.keys_through(&node, piece) } else { Vec::new() }));
            }
        }
        Ok(None)
    }

    /// The keys that take `count` of these few items, in whatever order, and then win.
    pub fn last_leg(self, from: &Run, items: &[u32], count: usize) -> Result<Option<Vec<Keys>>, Halt> {
        let finish = if self.course.aims.has_goal { Finish::AtGoal } else { Finish::AtOnce };
        self.leg(from, &Vec::from_iter(items.chunks(1)), count, finish)
    }

    pub fn win(self) -> Result<Attempt, Halt> {
        let (course, start) = (self.course, Run::new(self.course, self.physics));
        let (mut checkpoints, mut frames) = (vec![(start.clone(), 0)], Vec::new());
        let mut tries_left = 2 * course.items.len();
        let suspects = loop {
            let run = &checkpoints[checkpoints.len() - 1].0;
            if run.is_won {
                return Ok(Attempt::Won(frames));
            }
            let mut next = self.next_leg(run)?;
            if next.is_none() && tries_left > 0 {
                tries_left -= 1;
                next = match self.better_leg(&mut checkpoints)? {
                    Attempt::Won(keys) => Some(keys),
                    Attempt::Stuck(suspects) => break suspects,
                };
            }
            let count = checkpoints.len();
            self.follow(&next.unwrap_or_default(), &mut checkpoints, &mut frames)?;
            if checkpoints.len() == count {
                break Vec::new();
            }
        };
        if (1..=MOST_FOLLOWED).contains(&course.items.len())
            && let Some(keys) = self.last_leg(&start, &course.items, course.aims.needed)?
        {
            return Ok(Attempt::Won(keys));
        }
        Ok(Attempt::Stuck(suspects))
    }

    fn next_leg(self, run: &Run) -> Result<Option<Vec<Keys>>, Halt> {
        let (left, missing) = (run.items_left(self.course), self.course.aims.needed.saturating_sub(run.items));
        if missing == 0 {
            return self.last_leg(run, &[], 0);
        }
        let is_last = missing == 1 && !self.course.aims.has_goal;
        match self.leg(run, &[&left], 1, if is_last { Finish::AtOnce } else { Finish::Standing })? {
            // The last few may lie on a way down that ends in the win, or in a pit.
            None if !is_last && left.len() <= MOST_FOLLOWED => self.last_leg(run, &left, missing),
            found => Ok(found),
        }
    }

    /// Goes back to just before the item that cut the rest off, and finds a way that takes it and still gets on.
    fn better_leg(self, checkpoints: &mut Vec<Checkpoint>) -> Result<Attempt, Halt> {
        let stuck = &checkpoints[checkpoints.len() - 1].0;
        let missed = if stuck.items < self.course.aims.needed { stuck.items_left(self.course) } else { Vec::new() };
        let get_on = |from: &Run, first: &[&[u32]]| match &missed[..] {
            [] => self.leg(from, first, first.len(), Finish::AtGoal),
            missed => self.leg(from, &[first, &[missed]].concat(), first.len() + 1, Finish::Standing),
        };
        let mut suspects = Vec::from_iter(missed.iter().copied().take(MOST_FOLLOWED - 2));
        let (mut good, mut bad) = (0, checkpoints.len() - 1);
        if bad == 0 || get_on(&checkpoints[0].0, &[])?.is_none() {
            return Ok(Attempt::Stuck(suspects));
        }
        while bad - good > 1 {
            let middle = (good + bad) / 2;
            if get_on(&checkpoints[middle].0, &[])?.is_some() { good = middle } else { bad = middle }
        }
        let (before, after) = (&checkpoints[good].0, &checkpoints[bad].0);
        let fatal = Vec::from_iter(before.items_left(self.course).into_iter().filter(|&item| after.has(item)));
        let found = get_on(before, &[&fatal])?;
        checkpoints.truncate(good + 1);
        suspects.extend(fatal.into_iter().take(2));
        Ok(found.map_or(Attempt::Stuck(suspects), Attempt::Won))
    }

    /// Plays a leg from the last checkpoint, up to the last one that it passes.
    fn follow(self, leg: &[Keys], checkpoints: &mut Vec<Checkpoint>, frames: &mut Vec<Keys>) -> Result<(), Halt> {
        let (mut run, mut count) = checkpoints[checkpoints.len() - 1].clone();
        self.work.spend(leg.len() + run.taken.len())?;
        frames.truncate(count);
        frames.extend(leg);
        let mut items = run.items;
        run.play(self.course, self.physics, leg.iter().copied(), |run| {
            count += 1;
            if run.is_won || (run.items > items && !run.is_over() && run.pose.is_grounded() && run.pose.vx == 0) {
                items = run.items;
                checkpoints.push((run.clone(), count));
            }
        });
        frames.truncate(checkpoints[checkpoints.len() - 1].1);
        Ok(())
    }
}
