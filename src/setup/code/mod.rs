//! A game's code, as far as it can be followed without running it: names, their definitions, and their words.

mod numbers;
mod passage;
mod source;
mod spot;
mod statements;
mod vocabulary;
mod words;

use rustc_hash::FxHashMap;

pub use numbers::Number;
pub use passage::{Passage, arguments, is_keyword};
pub use source::Source;
pub use spot::Spot;
pub use statements::{Assignment, Branch, Definition, Operator, assignments_in, branch_at, case_body};
pub use vocabulary::Sense;
pub use words::{Senses, parts};

/// What moves, or has a size, and is not the player.
const NOT_THE_PLAYER: [Sense; 8] =
    [Sense::Enemy, Sense::Other, Sense::Item, Sense::Bonus, Sense::Hazard, Sense::Wall, Sense::Crate, Sense::Device];

pub struct Code<'a> {
    pub sources: Vec<&'a Source<'a>>,
    pub assignments: Vec<Assignment<'a>>,
    pub definitions: Vec<Definition<'a>>,
    /// These two have indices into `definitions`.
    by_name: FxHashMap<&'a str, Vec<usize>>,
    /// Where each name, and each string, stands.
    labels: FxHashMap<&'a str, Vec<Spot<'a>>>,
    /// For each file, by token: the innermost that holds it.
    owners: FxHashMap<usize, Vec<Option<u32>>>,
}

impl<'a> Code<'a> {
    pub fn new(sources: Vec<&'a Source<'a>>) -> Self {
        let (assignments, definitions, by_name, labels, owners) = Default::default();
        let mut code = Self { sources: sources.clone(), assignments, definitions, by_name, labels, owners };
        sources.into_iter().for_each(|source| code.add(source));
        code
    }

    fn add(&mut self, source: &'a Source<'a>) {
        let whole = Passage { start: Spot { source, at: 0 }, len: source.facts.len() };
        for spot in whole.spots() {
            if let Some(label) = spot.label().filter(|label| (1..200).contains(&label.len())) {
                self.labels.entry(label).or_default().push(spot);
            }
        }
        let mut definitions = Vec::from_iter(whole.spots().filter_map(statements::routine_at));
        for assignment in assignments_in(whole) {
            let (name, body) = (assignment.target.last(), assignment.value);
            if assignment.operator == Operator::Set && name.label().is_some() {
                let is_routine = body.first(8).has("function") || body.first(16).has_marks("=>");
                definitions.push(Definition { name, body, is_routine });
            }
            self.assignments.push(assignment);
        }
        definitions.sort_by_key(|definition| definition.name.at);
        let mut owners = vec![None; whole.len];
        for definition in definitions {
            let index = self.definitions.len();
            if let Some(held) = owners.get_mut(definition.body.start.at..definition.body.end().at) {
                held.fill(Some(index as u32));
            }
            self.by_name.entry(definition.name.label().unwrap_or_default()).or_default().push(index);
            self.definitions.push(definition);
        }
        self.owners.insert(whole.start.id().0, owners);
    }

    pub fn spots(&self) -> impl Iterator<Item = Spot<'a>> + Clone {
        self.sources.iter().flat_map(|source| source.spots())
    }

    pub fn definitions_of(&self, name: &str) -> impl Iterator<Item = Definition<'a>> + Clone + use<'a, '_> {
        self.by_name.get(name).into_iter().flatten().map(|&index| self.definitions[index])
    }

    pub fn names_like(&self, name: &str) -> impl Iterator<Item = Spot<'a>> + use<'a, '_> {
        self.labels.get(name).into_iter().flatten().copied().filter(|spot| spot.is_name()).take(200)
    }

    pub fn strings_like(&self, text: &str) -> impl Iterator<Item = Spot<'a>> + use<'a, '_> {
        self.labels.get(text).into_iter().flatten().copied().filter(|spot| !spot.is_name()).take(200)
    }

    /// The definitions around a spot, from the nearest.
    pub fn owners(&self, spot: Spot<'a>) -> impl Iterator<Item = Definition<'a>> {
        let owner = |spot: Spot| Some(self.definitions[(*self.owners[&spot.id().0].get(spot.at)?)? as usize]);
        std::iter::successors(owner(spot), move |inner| owner(inner.name)).take(16)
    }

    /// Of the name of the function that a spot is in.
    pub fn routine_senses(&self, spot: Spot<'a>) -> Senses {
        self.owners(spot).find(|owner| owner.is_routine).map(|owner| owner.name.senses()).unwrap_or_default()
    }

    /// Above 0 where some code is about the player, and below 0 where it is about something else.
    /// Its own words count first, then those of the function and the class around it, then the file's name.
    pub fn affinity(&self, passage: Passage<'a>) -> i32 {
        // In Go, a method's owner stands in brackets before its name.
        let receiver =
            |name: Spot<'a>| name.previous().partner().filter(|open| open.previous().is("func")).map(Passage::inside);
        let full_name = |name: Spot<'a>| receiver(name).unwrap_or(Passage::operand_before(name.next()));
        let owners = self.owners(passage.start).map(|owner| (full_name(owner.name).senses(), 2));
        let around = [(passage.senses(), 3)].into_iter().chain(owners).chain([(passage.start.source.senses, 2)]);
        for (senses, weight) in around {
            if senses.has_any(&NOT_THE_PLAYER[..2]) || (senses.has_any(&NOT_THE_PLAYER) && !senses.has(Sense::Player)) {
                return -5;
            } else if senses.has(Sense::Player) {
                return weight;
            } else if senses.has(Sense::Figure) {
                return 1;
            }
        }
        0
    }

    /// The first name, outside strings, that has all of these senses.
    pub fn name_with(&self, senses: &[Sense]) -> Option<Spot<'a>> {
        self.spots().find(|spot| spot.senses().has_all(senses) && spot.is_name())
    }
}
