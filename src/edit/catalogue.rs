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
    /// On the command line.
    name: String,
    title: String,
    /// Its part of a menu. The edits in most use have none.
    group: Option<String>,
    keys: Vec<Key>,
    takes_region: bool,
}

#[derive(Serialize)]
struct Key {
    name: String,
    kind: &'static str,
    /// What to ask the user for.
    prompt: String,
    choices: Vec<String>,
}

pub static CATALOGUE: LazyLock<Vec<Entry>> =
    LazyLock::new(|| Edit::augment_subcommands(Command::new("edit")).get_subcommands().map(entry).collect());

/// An edit's `display_name` is its place in a menu: `Title`, or `Group/Title`.
fn entry(edit: &Command) -> Entry {
    let name = edit.get_name();
    let tag = if matches!(name, "platform" | "item") { format!("add-{name}") } else { name.into() };
    let mut menu_path = edit.get_display_name().unwrap_or(name).rsplit('/').map(String::from);
    Entry {
        command: format!("gridls.{}", camel_case(&tag)),
        name: name.into(),
        title: menu_path.next().unwrap_or_default(),
        group: menu_path.next(),
        keys: edit.get_positionals().map(key).collect(),
        takes_region: REGION_EDITS.contains(&name),
    }
}

fn key(argument: &Arg) -> Key {
    let name = camel_case(argument.get_id().as_str());
    let choices: Vec<String> = argument.get_possible_values().iter().map(|value| value.get_name().into()).collect();
    let kind = if argument.get_value_parser().type_id() == TypeId::of::<i64>() {
        "number"
    } else if choices.is_empty() {
        "text"
    } else {
        "choice"
    };
    let prompt = argument.get_help().map_or(usual_meaning(&name).into(), ToString::to_string);
    Key { name, kind, prompt, choices }
}

/// For a key that has no comment of its own.
fn usual_meaning(key: &str) -> &'static str {
    match key {
        "x" => "the column, from 0 at the left",
        "y" => "the row, from 0 at the top",
        "toX" => "the column to go to",
        "toY" => "the row to go to",
        "length" => "how many cells, rightwards",
        "width" => "how many columns",
        "height" => "how many rows",
        "value" => "a cell's text",
        "old" => "the value to replace",
        "new" => "the value to put in its place",
        "to" => "the board's place in the file, from 1",
        "side" => "the half to reflect onto the other",
        "spelling" => "how to write each row",
        _ => "",
    }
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
            assert!(entry.keys.iter().all(|key| !key.prompt.is_empty()), "{}", entry.command);
            assert!(serde_json::from_value::<Edit>(keys).is_ok(), "{}", entry.command);
        }
    }

    /// VS Code reads its palette from the manifest, before any server runs.
    #[test]
    fn the_extension_has_a_command_for_each_edit() {
        let manifest: Value = serde_json::from_str(include_str!("../../editors/vscode/package.json")).unwrap();
        let commands = manifest["contributes"]["commands"].as_array().unwrap();
        for entry in CATALOGUE.iter() {
            let id = entry.command.replace("gridls.", "gridls.editor.");
            let title = commands.iter().find(|command| command["command"] == id).and_then(|it| it["title"].as_str());
            let asks = !entry.keys.is_empty() && entry.name != "paste";
            let expected = format!("{}{}", entry.title.to_lowercase(), if asks { "…" } else { "" });
            assert_eq!(title.map(str::to_lowercase), Some(expected), "{id}");
        }
    }
}
