//! Every edit with its keys, read off [`Edit`]. The server's commands and the plugins' menus come from here.

use std::any::TypeId;
use std::sync::LazyLock;

use clap::{Arg, Command, Subcommand};
use serde::Serialize;

use super::Edit;

/// The edits that can be kept inside a rectangle, by their names on the command line.
pub const REGION_EDITS: [&str; 7] = ["clear", "flip-x", "flip-y", "rotate", "transpose", "replace", "border"];

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Entry {
    /// The server's command.
    pub command: String,
    name: String,
    title: String,
    keys: Vec<Key>,
    takes_region: bool,
}

#[derive(Serialize)]
struct Key {
    name: String,
    kind: &'static str,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    choices: Vec<String>,
}

pub static CATALOGUE: LazyLock<Vec<Entry>> =
    LazyLock::new(|| Edit::augment_subcommands(Command::new("edit")).get_subcommands().map(entry).collect());

fn entry(edit: &Command) -> Entry {
    let name = edit.get_name();
    let tag = if matches!(name, "platform" | "item") { format!("add-{name}") } else { name.into() };
    Entry {
        command: format!("gridls.{}", camel_case(&tag)),
        name: name.into(),
        title: edit.get_about().map(ToString::to_string).unwrap_or_default(),
        keys: edit.get_positionals().map(key).collect(),
        takes_region: REGION_EDITS.contains(&name),
    }
}

fn key(argument: &Arg) -> Key {
    let choices: Vec<String> = argument.get_possible_values().iter().map(|value| value.get_name().into()).collect();
    let kind = match argument.get_value_parser().type_id() == TypeId::of::<i64>() {
        true => "number",
        false if choices.is_empty() => "text",
        false => "choice",
    };
    Key { name: camel_case(argument.get_id().as_str()), kind, choices }
}

fn camel_case(name: &str) -> String {
    let capital =
        |(nth, word): (usize, &str)| if nth == 0 { word.into() } else { word[..1].to_uppercase() + &word[1..] };
    name.split(['-', '_']).enumerate().map(capital).collect()
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    #[test]
    fn each_entry_has_the_keys_that_its_command_needs() {
        for entry in CATALOGUE.iter() {
            let mut keys = json!({ "edit": entry.command.strip_prefix("gridls.") });
            for key in &entry.keys {
                keys[&key.name] =
                    if key.kind == "number" { json!(1) } else { json!(key.choices.first().map_or("x", |c| c)) };
            }
            assert!(serde_json::from_value::<Edit>(keys).is_ok(), "{}", entry.command);
        }
    }

    #[test]
    fn the_extension_has_a_command_for_each_edit() {
        let manifest: Value = serde_json::from_str(include_str!("../../editors/vscode/package.json")).unwrap();
        let commands = manifest["contributes"]["commands"].as_array().unwrap();
        let ids = CATALOGUE.iter().map(|entry| entry.command.replace("gridls.", "gridls.editor."));
        let missing: Vec<String> = ids.filter(|id| !commands.iter().any(|command| command["command"] == *id)).collect();
        assert_eq!(missing, [""; 0]);
    }
}
