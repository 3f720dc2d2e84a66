//! One way to read some levels, and its text as a `[format.…]` table.

use super::levels::Levels;
use super::looks::Look;
use super::tiles::{Guess, Legend};
use super::toml::string;
use crate::format::Role;
use crate::format::config::amend::{GUESS, NOT_KNOWN};
use crate::text::wording::printable;

#[derive(Clone)]
pub struct Setting {
    pub key: &'static str,
    /// As TOML.
    value: String,
    why: String,
}

impl Setting {
    pub fn guess(key: &'static str, value: impl Into<String>, why: impl Into<String>) -> Self {
        Self { key, value: value.into(), why: why.into() }
    }

    fn line(&self) -> String {
        format!("{} = {}  {GUESS}{}\n", self.key, self.value, printable(&self.why))
    }
}

#[derive(Clone)]
pub struct Reading {
    pub legend: Legend,
    pub settings: Vec<Setting>,
    pub physics: Vec<Setting>,
}

impl Reading {
    pub fn of(legend: &Legend) -> Self {
        Self { legend: legend.clone(), settings: Vec::new(), physics: Vec::new() }
    }

    pub fn with(mut self, settings: impl IntoIterator<Item = Setting>) -> Self {
        self.settings.extend(settings);
        self
    }

    pub fn has(&self, key: &str) -> bool {
        self.settings.iter().chain(&self.physics).any(|setting| setting.key == key)
    }

    /// `head` has the table's heading and its layout. `looks` may be empty.
    pub fn text(&self, name: &str, head: &str, levels: &Levels, looks: &[Option<Look>]) -> String {
        let mut text = head.to_string();
        text.extend(
            self.legend.first(Role::Floor).map(|floor| format!("empty = {}\n", string(levels.values[floor].value))),
        );
        text.extend(self.settings.iter().map(Setting::line));
        if !self.has("movement") {
            text += "# movement = \"4-way\"  # or \"8-way\", \"jump\" or \"push\": checks that each level can be won\n";
        }
        if !self.physics.is_empty() {
            text += &format!("\n[format.{name}.physics]\n");
            text.extend(self.physics.iter().map(Setting::line));
        }
        text += &format!("\n[format.{name}.tiles]\n");
        for (index, (guess, spread)) in self.legend.0.iter().zip(&levels.values).enumerate() {
            let is_once = guess.role == Role::Start
                && spread.counts.iter().all(|&count| count == 1)
                && !self.legend.has(Role::StartOnTarget);
            text += &tile_line(spread.value, guess, is_once, looks.get(index).and_then(Option::as_ref));
        }
        text
    }
}

fn tile_line(value: &str, guess: &Guess, is_once: bool, look: Option<&Look>) -> String {
    let mut keys = vec![format!("role = \"{}\"", guess.role.name())];
    let flags = [
        (matches!(guess.role, Role::Key | Role::Door), "link = \"key\""),
        (guess.uses_key, "uses-key = true"),
        (guess.is_required, "required = true"),
        (is_once, "min = 1, max = 1"),
    ];
    keys.extend(flags.into_iter().filter(|&(is_set, _)| is_set).map(|(_, key)| key.to_string()));
    keys.extend(look.map(Look::keys));
    let why = match (&guess.basis, guess.role) {
        (None, _) => NOT_KNOWN.into(),
        (Some(basis), Role::Unmodelled) => format!("{NOT_KNOWN}; see {}", basis.words()),
        (Some(basis), _) => format!("{GUESS}{}", basis.words()),
    };
    format!("{} = {{ {} }}  {}\n", string(value), keys.join(", "), printable(&why))
}
