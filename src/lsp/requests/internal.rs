//! The plugins' private requests about formats. `docs/private-protocol.md` describes them.

use serde::Deserialize;
use serde_json::{Value, json};
use tower_lsp::jsonrpc::Result;
use tower_lsp::lsp_types::Url;

use crate::board::Document;
use crate::format::host::LANGUAGES;
use crate::lsp::client::Work;
use crate::lsp::refusal;
use crate::lsp::session::Server;
use crate::lsp::session::{for_plugin, locate};
use crate::project::{Project, Projects};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct FileParams {
    uri: Url,
    #[serde(default)]
    text: String,
    #[serde(default)]
    language_id: String,
    format: Option<String>,
    #[serde(default)]
    guess: bool,
}

pub async fn detect(server: &Server, params: FileParams) -> Result<Value> {
    if params.guess {
        server.session.guess_in(&params.uri);
    }
    let (has_numbers, hint);
    let (format, _) = {
        let mut state = server.session.lock();
        let projects = Projects::since(state.asked_folders.values().cloned(), state.open_sources());
        let (path, project) = locate(&params.uri, &projects);
        has_numbers = path.as_ref().is_some_and(|path| project.sources.contains(path));
        hint = path.as_ref().and_then(|path| project.hint(path, &params.text));
        // A plugin changes the file's language on this answer, and a Python file that holds just a maze is still Python.
        let is_untyped =
            ["", "plaintext", "text", "conf", "csv", "tsv", "gridls"].contains(&params.language_id.as_str());
        let found =
            state.format_of(&params.uri, path.as_deref(), &project, &params.text, &params.language_id, is_untyped);
        state.watch_folder(&params.uri, project);
        found
    };
    // Only a host's text tells whether it has a board.
    let text = if format.as_ref().is_some_and(|format| format.host.is_some()) { params.text } else { String::new() };
    let cost = text.len() / 8;
    let answer = move || for_plugin(format.clone().map(|format| Document::new(text.as_str(), format)).as_ref());
    let mut answer =
        server.session.client.work(Work::Check, move |budget| budget.spend(cost).map(|()| answer())).await?;
    answer["hasNumbers"] = has_numbers.into();
    answer["hint"] = hint.into();
    Ok(answer)
}

pub async fn hosts(_: &Server, _: Value) -> Result<Value> {
    Ok(json!({ "extensions": LANGUAGES.iter().flat_map(|language| language.extensions).collect::<Vec<_>>() }))
}

/// The project above a file, or the built-in formats while it has a mistake.
pub(super) fn usable_project(uri: &Url) -> std::sync::Arc<Project> {
    let (_, project) = locate(uri, &Projects::default());
    if project.config().is_ok() { project } else { Project::none() }
}

pub async fn formats(_: &Server, params: FileParams) -> Result<Value> {
    let project = usable_project(&params.uri);
    Ok(
        json!({ "formats": project.config().into_iter().flat_map(|config| config.formats()).map(|format| &format.name).collect::<Vec<_>>() }),
    )
}

pub async fn treat_as(server: &Server, FileParams { uri, format, .. }: FileParams) -> Result<Value> {
    if let (Some(name), Ok(config)) = (&format, usable_project(&uri).config()) {
        config.format(name).map_err(refusal)?;
    }
    let mut state = server.session.lock();
    match format {
        Some(name) => state.chosen_formats.insert(uri.clone(), name),
        None => state.chosen_formats.remove(&uri),
    };
    server.session.detect_again(&mut state, &[uri]);
    Ok(Value::Null)
}

/// The server's copy of a document, to tell whether it is in step with the editor's.
pub async fn text(server: &Server, params: FileParams) -> Result<Value> {
    Ok(json!(server.session.lock().documents.get(&params.uri).map(|open| json!({ "text": open.text.to_string() }))))
}
