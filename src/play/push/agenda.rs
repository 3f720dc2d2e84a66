//! What a search has yet to try, sorted into kinds. Each kind gets its turn, however poor it looks.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};
use std::ops::Bound;

pub struct Agenda<Kind, Task> {
    tasks: BTreeMap<Kind, BinaryHeap<Reverse<Task>>>,
    turn: Option<Kind>,
}

impl<Kind: Ord + Copy, Task: Ord> Agenda<Kind, Task> {
    pub fn new() -> Self {
        Self { tasks: BTreeMap::new(), turn: None }
    }

    pub fn add(&mut self, kind: Kind, task: Task) {
        self.tasks.entry(kind).or_default().push(Reverse(task));
    }

    /// Gives the turn to the next kind. Returns whether there is one.
    pub fn pass_turn(&mut self) -> bool {
        let later = self.tasks.range((Bound::Unbounded, self.turn.map_or(Bound::Unbounded, Bound::Excluded)));
        self.turn = later.rev().chain(self.tasks.iter().rev()).next().map(|(&kind, _)| kind);
        self.turn.is_some()
    }

    /// The least task of the kind whose turn it is.
    pub fn take(&mut self) -> Option<Task> {
        let task = self.tasks.get_mut(&self.turn?)?.pop();
        if task.is_none() {
            self.tasks.remove(&self.turn?);
        }
        task.map(|task| task.0)
    }
}
