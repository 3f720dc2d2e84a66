//! What each value of a level is. Each file here is one kind of evidence, and `roles` weighs them.

pub mod behaviour;
mod claims;
mod comments;
mod forms;
mod groups;
mod loader;
pub mod mentions;
pub mod names;
mod naming;
pub mod pushing;
mod roles;
pub mod shapes;

pub use claims::Basis;
use claims::{Claims, Kind};
pub use groups::Handlers;
use mentions::Mention;
use names::Spelling;

use super::Text;
use super::code::Code;
use super::levels::Levels;
use crate::format::Role;

#[derive(Clone, Debug)]
pub struct Guess {
    pub role: Role,
    /// `None` for a value that nothing explains.
    pub basis: Option<Basis>,
    pub is_required: bool,
    pub uses_key: bool,
    /// It is never needed to win.
    pub is_bonus: bool,
    /// For a goal.
    pub is_solid: bool,
}

impl Guess {
    pub fn new(role: Role, basis: Basis) -> Self {
        Self { role, basis: Some(basis), ..Self::unknown() }
    }

    pub fn unknown() -> Self {
        Self {
            role: Role::Unmodelled,
            basis: None,
            is_required: false,
            uses_key: false,
            is_bonus: false,
            is_solid: false,
        }
    }

    pub fn is_cited(&self) -> bool {
        self.basis.as_ref().is_some_and(Basis::is_cited)
    }
}

/// In the order of `Levels::values`.
#[derive(Clone, Debug)]
pub struct Legend(pub Vec<Guess>);

impl Legend {
    pub fn first(&self, role: Role) -> Option<usize> {
        self.0.iter().position(|guess| guess.role == role)
    }

    pub fn has(&self, role: Role) -> bool {
        self.first(role).is_some()
    }

    /// How many cells of a board have such a role.
    pub fn count(&self, levels: &Levels, board: usize, test: impl Fn(Role) -> bool) -> usize {
        self.0
            .iter()
            .zip(&levels.values)
            .filter(|(guess, _)| test(guess.role))
            .map(|(_, spread)| spread.counts[board])
            .sum()
    }

    pub fn role_of(&self, levels: &Levels, value: &str) -> Role {
        levels.index_of(value).map_or(Role::Void, |index| self.0[index].role)
    }
}

/// What the game's code has to say of these levels.
pub struct Evidence<'a> {
    pub code: &'a Code<'a>,
    pub levels: &'a Levels<'a>,
    pub spelling: Spelling<'a>,
    pub mentions: Vec<Mention<'a>>,
}

impl<'a> Evidence<'a> {
    pub fn new(code: &'a Code<'a>, levels: &'a Levels<'a>) -> Self {
        let spelling = Spelling::new(code, levels);
        Self { mentions: mentions::find(code, &spelling, levels), code, levels, spelling }
    }

    pub fn mentions_of(&self, value: usize) -> impl Iterator<Item = &Mention<'a>> {
        self.mentions.iter().filter(move |mention| mention.value == Some(value))
    }

    /// How many of the values the code names or tests for.
    pub fn values_known(&self) -> usize {
        let is_known = |&value: &usize| {
            self.mentions_of(value).next().is_some() || self.spelling.names.iter().any(|it| it.value == value)
        };
        (0..self.levels.values.len()).filter(is_known).count()
    }

    /// `notes` are documents, such as a README.
    pub fn legend(&self, notes: &[&Text], has_gravity: bool) -> Legend {
        let (code, levels, mut claims) = (self.code, self.levels, Claims::new(self.levels.values.len()));
        loader::read(code, &self.spelling, &self.mentions, &mut claims);
        for source in &code.sources {
            let lines = source.comments.iter().flat_map(|&(first, comment)| (first..).zip(comment.lines()));
            let lines = lines.map(|(number, line)| {
                (number, line.trim_start().trim_start_matches(['/', '*']).trim_start_matches("--"))
            });
            comments::read(
                source.path,
                lines.map(|(number, line)| (number, line.strip_prefix('#').unwrap_or(line))),
                levels,
                &mut claims,
            );
        }
        let in_levels =
            levels.files.iter().take(3).filter(|file| !file.layout.is_host).map(|file| (&file.path, &file.text));
        for (path, text) in in_levels.chain(notes.iter().map(|note| (&note.path, &note.text))) {
            comments::read(path, (1..).zip(text.lines()), levels, &mut claims);
        }
        roles::decide(self, claims, has_gravity)
    }

    fn is_kind(claims: &Claims, value: usize, kind: Kind) -> bool {
        claims.weighed(value).first().is_some_and(|claim| claim.kind == kind)
    }
}
