//! Numbers that `gridls.toml` takes from the game's code, as "FILE:NAME".

use toml::de::DeValue;

use super::{ConfigError, place};
use crate::format::physics_table::Number;
use crate::format::schema::ConfigTable;
use crate::text::Span;
use crate::text::wording::quoted;

/// A number in a file of the game.
#[derive(Clone, Debug, PartialEq)]
pub struct Constant {
    pub value: f64,
    /// Of its name, where it is defined.
    pub span: Span,
}

/// Finds a name in a file, or says why it cannot.
pub type LookUp<'a> = &'a mut dyn FnMut(&str, &str) -> Result<Constant, String>;

#[derive(Clone, Debug, PartialEq)]
pub struct Reference {
    /// In `gridls.toml`.
    pub span: Span,
    pub file: String,
    pub name: String,
    pub constant: Constant,
}

/// Puts each name's number in its place.
pub fn resolve(table: &mut ConfigTable, places: &DeValue, look_up: LookUp) -> Result<Vec<Reference>, ConfigError> {
    let mut references = Vec::new();
    for (format_name, format) in &mut table.format {
        for (keys, number) in format.numbers_mut() {
            let Number::Named(text) = &*number else { continue };
            let path = Vec::from_iter(["format", format_name].into_iter().chain(keys.iter().map(String::as_str)));
            let span = place(places, &path).unwrap_or(0..0);
            let error = |message: String| ConfigError { span: span.clone(), message };
            let parts = text.split_once(':').map(|(file, name)| (file.trim(), name.trim()));
            let Some((file, name)) = parts.filter(|(file, name)| !file.is_empty() && !name.is_empty()) else {
                let advice = "Write a number with no quotes, or a file and a name, as in \"settings.py:GRAVITY\".";
                return Err(error(format!("{} is not a number. {advice}", quoted(text))));
            };
            let constant = look_up(file, name).map_err(error)?;
            let keeps_sign = matches!(&*keys[keys.len() - 2], "start" | "hitbox");
            let value = if keeps_sign { constant.value } else { constant.value.abs() };
            references.push(Reference { span, file: file.into(), name: name.into(), constant });
            *number = Number::Given(value);
        }
    }
    Ok(references)
}
