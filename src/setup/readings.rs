//! Choosing how the levels are played. The levels are evidence too: of two readings, it takes the one under which they can
//! be won. A wrong verdict is worse than none, so a reading that loses a level needs the code behind it.

use super::code::{Sense, Spot};
use super::looks::Pictures;
use super::physics::{Physics, extras};
use super::table::{Reading, Setting};
use super::tiles::{Evidence, Legend, pushing};
use super::toml::{list, number, string};
use super::trial::{Outcome, Trial};
use super::winning::Needed;
use super::{start, winning};
use crate::board::Cell;
use crate::format::Role;
use crate::text::wording::{count, listed};

/// How many readings of one game are tried.
const MOST_TRIED: usize = 16;
/// A loss that a run and a jump this much stronger would mend may come of a number that was misread.
const DOUBT: f64 = 1.12;

pub struct Chooser<'a> {
    pub evidence: &'a Evidence<'a>,
    /// Where the game calls itself a Sokoban, if it does.
    pub sokoban_at: Option<String>,
    pub trial: &'a Trial<'a>,
    pub pictures: &'a Pictures<'a>,
    /// For the user, a sentence each.
    pub doubts: Vec<String>,
}

fn movement(name: &str, why: impl Into<String>) -> Setting {
    Setting::guess("movement", string(name), why)
}

impl<'a> Chooser<'a> {
    pub fn choose(&mut self, legend: &Legend, gravity: Option<Spot<'a>>) -> Reading {
        let chosen = match gravity {
            Some(gravity) => self.jumping(legend, gravity),
            None => self.pushing(legend).or_else(|| self.walking(legend)),
        };
        chosen.unwrap_or_else(|| {
            self.doubts
                .push("It could not tell how the player moves: set 'movement' to have each level judged.".into());
            Reading::of(legend)
        })
    }

    /// The first under which all levels are won, or else the one with the fewest faults.
    fn best(&self, readings: impl IntoIterator<Item = Reading>) -> Option<(Reading, Outcome)> {
        let mut best: Option<(Reading, Outcome)> = None;
        for reading in readings.into_iter().take(MOST_TRIED) {
            let Some(outcome) = self.trial.play(&reading) else { continue };
            if outcome.is_all_won() {
                return Some((reading, outcome));
            } else if best.as_ref().is_none_or(|(_, best)| outcome.faults() < best.faults()) {
                best = Some((reading, outcome));
            }
        }
        best
    }

    /// What may win, the likeliest first.
    fn aims(&self, legend: &Legend) -> Vec<Reading> {
        let with_items = |is_wanted: &dyn Fn(usize) -> bool| {
            let mut reading = Reading::of(legend);
            for (value, guess) in reading.legend.0.iter_mut().enumerate() {
                guess.is_required |= guess.role == Role::Item && !guess.is_bonus && is_wanted(value);
            }
            reading
        };
        if legend.has(Role::Goal) {
            let solid = legend.0.iter().find(|guess| guess.is_solid).and_then(|guess| guess.basis.as_ref());
            let blocks = solid.map(|basis| Setting::guess("goal-blocks", "true", basis.words()));
            let values = &self.evidence.levels.values;
            let lettered = values.iter().position(|spread| spread.value.eq_ignore_ascii_case("k"));
            let is_key = |value: usize| lettered.map_or(values[value].most() == 1, |key| key == value);
            let needed = winning::needed(self.evidence, legend)
                .map(|needed| with_items(&|value| needed == Needed::AllItems || is_key(value)));
            return needed.into_iter().chain([Reading::of(legend)]).map(|it| it.with(blocks.clone())).collect();
        }
        if let Some(spot) = winning::right_edge_at(self.evidence) {
            return vec![Reading::of(legend).with([Setting::guess("goal-edge", string("right"), spot.cite())])];
        }
        let can_be_won = self
            .evidence
            .code
            .spots()
            .any(|spot| spot.senses().has(Sense::Win) || spot.senses().has_all(&[Sense::Next, Sense::Level]));
        let may_have_goal =
            (0..legend.0.len()).any(|it| legend.0[it].basis.is_none() && self.evidence.levels.values[it].most() <= 2);
        vec![with_items(&|value| legend.0[value].is_cited() && can_be_won && !may_have_goal)]
    }

    fn pushing(&self, legend: &Legend) -> Option<Reading> {
        let cited = legend.first(Role::Box).and_then(|it| legend.0[it].basis.as_ref()).filter(|basis| basis.is_cited());
        let why = cited.map(|basis| basis.words().to_string()).or(self.sokoban_at.clone());
        let is_said = why.is_some();
        let push = movement("push", why.unwrap_or("no box is stuck this way".into()));
        let readings = pushing::readings(legend, self.evidence.levels, is_said);
        let mut readings = readings.iter().take(4).map(|legend| Reading::of(legend).with([push.clone()]));
        readings.find(|reading| self.trial.has_no_fault(reading))
    }

    fn walking(&mut self, legend: &Legend) -> Option<Reading> {
        // With nothing in the way, every level is won, and that shows only that the walls were missed.
        if !legend.has(Role::Wall) && !legend.has(Role::Hazard) {
            return None;
        }
        let (code, is_read) = (self.evidence.code, self.evidence.values_known() > 0);
        let walks =
            movement("4-way", if is_read { "the code has no gravity" } else { "every level can be won this way" });
        let beside = start::beside_boards(self.evidence);
        if !beside.is_empty() {
            let reading = Reading::of(legend).with([walks.clone()]).with(beside);
            if self.trial.play(&reading).is_some_and(|outcome| outcome.is_all_won()) {
                return Some(reading);
            }
        }
        let legend = &start::with_lone_value(self.evidence, legend);
        let starts = start::settings(self.evidence, legend);
        let mut readings = Vec::new();
        for wrap in [None].into_iter().chain(self.tunnel(legend).map(Some)) {
            for aim in self.aims(legend) {
                readings.extend(
                    starts.iter().map(|start| aim.clone().with([walks.clone()]).with(start.clone()).with(wrap.clone())),
                );
            }
        }
        let (reading, outcome) = self.best(readings)?;
        if outcome.is_all_won() || (is_read && outcome.faults().0 == 0) {
            return Some(reading);
        }
        let has_other_ways = code.name_with(&[Sense::Tool]).or(code.name_with(&[Sense::Portal])).is_some()
            || (legend.has(Role::Box) && !legend.has(Role::Target));
        let is_sure = !has_other_ways && !reading.has("start") && self.is_all_cited(legend);
        (is_sure && self.keeps_losses(&outcome)).then_some(reading)
    }

    /// Where a row is open at both of its ends, and the rest of the sides are walls.
    fn tunnel(&self, legend: &Legend) -> Option<Setting> {
        let levels = self.evidence.levels;
        let board = levels.boards[0];
        let is_open = |x: usize, y: usize| {
            board.get(Cell::at(x, y)).is_some_and(|it| legend.role_of(levels, board.text_of(it)) != Role::Wall)
        };
        let tunnels = (0..board.height).filter(|&y| is_open(0, y) && is_open(board.width - 1, y)).count();
        let spot = self.evidence.code.name_with(&[Sense::Wrap]).or(self.evidence.code.name_with(&[Sense::Enemy]))?;
        (tunnels > 0 && tunnels * 3 < board.height).then(|| Setting::guess("wrap", string("x"), spot.cite()))
    }

    fn is_all_cited(&self, legend: &Legend) -> bool {
        legend.0.iter().all(|guess| guess.is_cited() || guess.role == Role::Floor)
    }

    /// Whether there are few enough of them to be the levels' own fault. If so, it tells the user.
    fn keeps_losses(&mut self, outcome: &Outcome) -> bool {
        let is_kept = outcome.broken == 0 && outcome.won >= outcome.lost.len();
        if is_kept {
            let (levels, places) = (count(outcome.lost.len(), "level"), listed(outcome.lost.iter().take(3), "and"));
            self.doubts.push(format!(
                "By the rules in the code, {levels} cannot be won: {places}. If that is wrong, a guess is."
            ));
        }
        is_kept
    }

    fn jumping(&mut self, legend: &Legend, gravity: Spot<'a>) -> Option<Reading> {
        if !legend.has(Role::Wall) && !legend.has(Role::OneWay) && !legend.has(Role::Unmodelled) {
            return None;
        }
        let aims =
            Vec::from_iter(self.aims(legend).into_iter().map(|aim| aim.with([movement("jump", gravity.cite())])));
        let Some(physics) = Physics::read(self.evidence, self.pictures) else {
            let rough = self.best(aims).filter(|(_, outcome)| legend.has(Role::Start) && outcome.faults().0 == 0);
            self.doubts.push(
                "It is a platformer, but its run, jump and gravity were not found. Name them under 'physics'.".into(),
            );
            return rough.map(|(reading, _)| reading);
        };
        let (mut reading, outcome) = self.best(self.with_physics(&aims, &physics, 1.0))?;
        if outcome.broken > outcome.won + outcome.undecided + outcome.lost.len() {
            return None;
        } else if outcome.lost.is_empty() {
            return Some(reading);
        }
        let stronger = self.best(self.with_physics(&aims, &physics, DOUBT));
        let is_far_off = stronger.is_some_and(|(_, stronger)| stronger.lost.len() >= outcome.lost.len());
        let is_plain = legend
            .0
            .iter()
            .all(|it| !it.is_bonus && matches!(it.role, Role::Floor | Role::Wall | Role::Start | Role::Goal));
        if !(is_far_off
            && is_plain
            && legend.has(Role::Start)
            && self.is_all_cited(legend)
            && self.keeps_losses(&outcome))
        {
            let why = format!("without one, {} cannot be won", outcome.lost[0]);
            self.doubts.push(format!("With the physics that it read, {} cannot be won, so no loss is reported. Check them, then remove 'unmodelled'.", outcome.lost[0]));
            reading.physics.push(Setting::guess(
                "unmodelled",
                list(["a move that init could not read".into()].into_iter()),
                why,
            ));
        }
        Some(reading)
    }

    /// For each aim, start and kind of edge that the code leaves open.
    fn with_physics(&self, aims: &[Reading], physics: &Physics<'a>, boost: f64) -> Vec<Reading> {
        let code = self.evidence.code;
        let mut starts = Vec::new();
        if !aims[0].legend.has(Role::Start) {
            let at = |place: start::Place| {
                Setting::guess(
                    "start",
                    format!("[{}, {}]", number(place.xy[0]), number(place.xy[1])),
                    place.spot.cite(),
                )
            };
            starts.extend(start::places(code).into_iter().map(at).map(Some));
        }
        starts.push(None);
        let bottoms = match extras::falling_loses(code) {
            Some((loses, spot)) => vec![loses.then(|| Setting::guess("falling-loses", "true", spot.cite()))],
            None => vec![Some(Setting::guess("falling-loses", "true", "nothing stops a fall")), None],
        };
        let ceilings = extras::ceiling(code).map(|spot| Some(Setting::guess("ceiling", "true", spot.cite())));
        let (numbers, mut readings) = (physics.settings(code, boost), Vec::new());
        for ceiling in ceilings.into_iter().chain([None]) {
            for (aim, bottom) in aims.iter().flat_map(|aim| bottoms.iter().map(move |bottom| (aim, bottom))) {
                for start in &starts {
                    let physics = numbers.iter().chain(start).chain(&ceiling).cloned().collect();
                    readings.push(Reading { physics, ..aim.clone().with(bottom.clone()) });
                }
            }
        }
        readings
    }
}
