//! All that has been worked out about a board. Diagnostics, lens, hover, actions and preview share it.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use super::report::Report;
use crate::board::{Board, Cell, Document, differing};
use crate::play::repair::{self, Repair};
use crate::play::{Area, Budget, Grid, Judgement, Question, Stopped};

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// For one text of one board. Its spans count from the board's first line, so it holds wherever the board moves.
#[derive(Debug, Default)]
pub struct Analysis {
    pub(super) form: OnceLock<Checked>,
    /// What the rules say that rest on the judgement.
    pub(super) verdict: OnceLock<Checked>,
    grid: OnceLock<Grid>,
    judgement: Mutex<Option<Arc<Judgement>>>,
    area: OnceLock<Option<Area>>,
    repairs: Mutex<HashMap<Cell, Option<Repair>>>,
    history: Arc<Mutex<History>>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Checked {
    pub report: Report,
    /// Nothing in it keeps the board from having a verdict.
    pub is_sound: bool,
    /// It was made while the board was not decided.
    pub is_provisional: bool,
}

/// What the latest version of the board that could be judged leaves to the next.
#[derive(Debug, Default)]
struct History {
    judgement: Option<Arc<Judgement>>,
    verdict: Report,
}

pub(super) fn once<T>(slot: &OnceLock<T>, make: impl FnOnce() -> Result<T, Stopped>) -> Result<&T, Stopped> {
    match slot.get() {
        Some(made) => Ok(made),
        None => make().map(|made| slot.get_or_init(|| made)),
    }
}

impl Analysis {
    pub fn grid(&self, board: &Board) -> &Grid {
        self.grid.get_or_init(|| Grid::of(board))
    }

    /// Whether it has been checked, and no error found that keeps it from having a verdict.
    pub fn is_sound(&self) -> bool {
        self.form.get().is_some_and(|form| form.is_sound) && self.verdict.get().is_none_or(|verdict| verdict.is_sound)
    }

    /// Only what has been found already.
    pub fn known_judgement(&self) -> Option<Arc<Judgement>> {
        locked(&self.judgement).clone()
    }

    /// The board's one judgement, carried as far as the question asks.
    pub fn judgement(&self, board: &Board, question: Question, budget: &Budget) -> Result<Arc<Judgement>, Stopped> {
        let found = Arc::new(match self.known_judgement() {
            Some(known) if known.answers(question) => return Ok(known),
            Some(known) => known.carried_further(question, budget)?,
            None => {
                let earlier = locked(&self.history).judgement.clone();
                Judgement::of(self.grid(board), question, earlier.as_deref(), budget)?
            }
        });
        let mut kept = locked(&self.judgement);
        // Another search may have got further in the meantime, and one that ran out of time says nothing of the board.
        if !(budget.is_late() && found.solution().path.is_empty())
            && kept.as_ref().is_none_or(|kept| found.is_as_far_as(kept))
        {
            *kept = Some(found.clone());
            let outdated = locked(&self.history).judgement.replace(found.clone());
            drop(outdated);
        }
        Ok(found)
    }

    /// Where the player can get. `None` where that is not certain.
    pub fn area(&self, board: &Board, budget: &Budget) -> Result<Option<&Area>, Stopped> {
        let find = || match self.known_judgement().and_then(|known| known.finding.area.clone()) {
            Some(area) => Ok(Some(area)),
            None => Area::of(self.grid(board), budget),
        };
        Ok(once(&self.area, find)?.as_ref())
    }

    /// The repair that leads the player to a cell. Editors ask for it at every move of the cursor.
    pub(super) fn repair(
        &self,
        lost: &Judgement,
        to: Cell,
        is_goal: bool,
        budget: &Budget,
    ) -> Result<Option<Repair>, Stopped> {
        if let Some(known) = locked(&self.repairs).get(&to) {
            return Ok(known.clone());
        }
        let found = repair::find(lost, to, is_goal, budget)?;
        locked(&self.repairs).insert(to, found.clone());
        Ok(found)
    }

    pub(super) fn remember_verdict(&self, verdict: &Report) {
        locked(&self.history).verdict = verdict.clone();
    }

    pub(super) fn earlier_verdict(&self) -> Report {
        locked(&self.history).verdict.clone()
    }
}

/// An analysis for each board of an open file, following it as it changes.
#[derive(Debug, Default)]
pub struct Analyses(Mutex<Slots>);

/// Side by side, so that a keystroke passes over thousands of boards without looking into one.
#[derive(Debug, Default)]
struct Slots {
    keys: Vec<u64>,
    analyses: Vec<Arc<Analysis>>,
    /// The analysis is complete, and has nothing to report.
    is_quiet: Vec<bool>,
}

impl Analyses {
    /// Keeps the analysis of each board whose text is the same. A changed board inherits only its own history.
    pub fn follow(&self, document: &Document) {
        let (mut slots, keys) = (locked(&self.0), document.boards.keys());
        let [old, new] = differing(&slots.keys, &keys);
        let mut by_key: HashMap<u64, Arc<Analysis>> =
            old.clone().map(|at| (slots.keys[at], slots.analyses[at].clone())).collect();
        let mut kept: Vec<_> = keys[new.clone()].iter().map(|key| by_key.remove(key)).collect();
        for (at, analysis) in old.clone().zip(&mut kept).filter(|_| old.len() == new.len()) {
            let successor =
                |earlier: Arc<Analysis>| Arc::new(Analysis { history: earlier.history.clone(), ..Analysis::default() });
            *analysis = analysis.take().or_else(|| by_key.remove(&slots.keys[at]).map(successor));
        }
        slots.analyses.splice(old.clone(), kept.into_iter().map(Option::unwrap_or_default));
        slots.is_quiet.splice(old, new.map(|_| false));
        slots.keys = keys;
    }

    /// A board of a version that has been left behind gets an analysis of its own.
    pub fn of(&self, board: &Board) -> Arc<Analysis> {
        let slots = locked(&self.0);
        if slots.keys.get(board.index) == Some(&board.key) {
            slots.analyses[board.index].clone()
        } else {
            Arc::default()
        }
    }

    /// Has a board's diagnostics made again, if a longer search has decided it since. Returns whether it has.
    pub fn reopen(&self, board: &Board) -> bool {
        let mut slots = locked(&self.0);
        if slots.keys.get(board.index) != Some(&board.key) {
            return false;
        }
        let old = slots.analyses[board.index].clone();
        let is_outdated = old.verdict.get().is_some_and(|verdict| verdict.is_provisional)
            && old.known_judgement().is_some_and(|known| known.is_decided());
        if is_outdated {
            let (form, judgement, history) = (old.form.clone(), Mutex::new(old.known_judgement()), old.history.clone());
            slots.analyses[board.index] = Arc::new(Analysis { form, judgement, history, ..Analysis::default() });
            slots.is_quiet[board.index] = false;
        }
        is_outdated
    }

    /// The boards that have something to report, or may have. It stops where the file has moved on from `document`.
    pub(super) fn unquiet(&self, document: &Document) -> Result<Vec<(usize, Arc<Analysis>)>, Stopped> {
        let mut slots = locked(&self.0);
        if slots.keys != document.boards.keys() {
            return Err(Stopped);
        }
        let Slots { analyses, is_quiet, .. } = &mut *slots;
        let mut unquiet = Vec::new();
        for (index, is_quiet) in is_quiet.iter_mut().enumerate().filter(|(_, is_quiet)| !**is_quiet) {
            let analysis = &analyses[index];
            *is_quiet = analysis.form.get().is_some_and(|form| form.report.is_empty())
                && analysis.verdict.get().is_some_and(|verdict| verdict.report.is_empty());
            if !*is_quiet {
                unquiet.push((index, analysis.clone()));
            }
        }
        Ok(unquiet)
    }
}
