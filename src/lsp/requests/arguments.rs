//! Reading the one object that a command takes.

use serde::de::DeserializeOwned;
use serde_json::Value;
use tower_lsp::jsonrpc::{Error, Result};

use crate::text::wording::printable;

pub fn keys<T: DeserializeOwned>(argument: &Value) -> Result<T> {
    serde_path_to_error::deserialize(argument).map_err(|error| {
        let reason = ill_typed_key(argument).unwrap_or_else(|| error.to_string());
        Error::invalid_params(printable(&format!("The command's argument is wrong: {reason}.")).into_owned())
    })
}

/// serde does not tell which key of a tagged enum is wrong.
fn ill_typed_key(argument: &Value) -> Option<String> {
    argument.as_object()?.iter().find_map(|(key, value)| match key.as_str() {
        "x" | "y" | "length" | "width" | "height" if !value.is_i64() => Some(format!("'{key}' must be a whole number")),
        "value" | "old" | "new" if !value.is_string() => Some(format!("'{key}' must be a string")),
        _ => None,
    })
}
