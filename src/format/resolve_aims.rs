//! The keys that say where a player begins, can go, and wins.

use super::resolve::{Mistake, mistake};
use super::schema::{CountOrKey, FormatTable, PlaceOrKey};
use super::{Format, Movement, Reader};

impl Format {
    pub(super) fn set_aims(&mut self, table: &FormatTable) -> Result<(), Mistake> {
        if let Some(start) = &table.start {
            (self.start, self.keys.start) = place_or_key("start", start)?;
        }
        if let Some(goal) = &table.goal {
            (self.goal, self.keys.goal) = place_or_key("goal", goal)?;
        }
        match &table.need {
            Some(CountOrKey::Count(count)) => (self.need, self.keys.need) = (Some(*count), None),
            Some(CountOrKey::Key(name)) => (self.need, self.keys.need) = (None, Some(key_name("need", name)?)),
            None => {}
        }
        if let Some(name) = &table.par {
            self.keys.par = Some(key_name("par", name)?);
        }
        self.goal_edge = table.goal_edge.or(self.goal_edge);
        self.wrap = table.wrap.or(self.wrap);
        self.check_movement(table)
    }

    fn check_movement(&self, table: &FormatTable) -> Result<(), Mistake> {
        let is_walled = self.syntax.reader == Reader::Walled;
        if self.wrap.is_some() && (is_walled || self.movement == Movement::Jump) {
            let key = if table.wrap.is_some() { "wrap" } else { "movement" };
            return mistake(&[key], "'wrap' is for a player who walks from tile to tile: 4-way, 8-way or push.");
        }
        if is_walled && !matches!(self.movement, Movement::None | Movement::FourWay) {
            return mistake(&["movement"], "A maze with walls between its cells has movement = \"4-way\".");
        }
        Ok(())
    }
}

fn place_or_key(key: &str, value: &PlaceOrKey) -> Result<(Option<[u32; 2]>, Option<String>), Mistake> {
    match value {
        PlaceOrKey::Place(place) => Ok((Some(*place), None)),
        PlaceOrKey::Key(name) => Ok((None, Some(key_name(key, name)?))),
    }
}

fn key_name(key: &str, name: &str) -> Result<String, Mistake> {
    if name.contains(char::is_alphabetic) && !name.contains(char::is_control) {
        return Ok(name.into());
    }
    mistake(&[key], format!("As text, '{key}' is the name of a key beside each board. Write a number with no quotes."))
}
