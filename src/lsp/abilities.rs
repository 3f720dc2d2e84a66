//! What the editor has said that it can do, resolved once.

use serde_json::{Value, json};
use tower_lsp::lsp_types::{CompletionItemKind, InitializeParams};

use super::position::Encoding;

/// How an editor counts lines where a carriage return stands alone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum LoneReturn {
    #[default]
    EndsLine,
    /// Helix.
    IsCharacter,
    /// Neovim, where it depends on 'fileformat'. With a line feed anywhere in the text, it is a character.
    Either,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Abilities {
    pub encoding: Encoding,
    pub lone_return: LoneReturn,
    pub prompts: bool,
    /// Its hovers can show a picture.
    pub shows_images: bool,
    pub applies_edits: bool,
    pub versioned_edits: bool,
    pub action_literals: bool,
    pub resolves_edits: bool,
    pub prepares_rename: bool,
    pub nested_symbols: bool,
    pub knows_enum_members: bool,
    pub plain_hover: bool,
    pub progress: bool,
    pub refreshes_lenses: bool,
    pub refreshes_tokens: bool,
    pub refreshes_hints: bool,
}

impl Abilities {
    /// A script that leaves out a whole section has declared no limit there, and gets the full replies.
    pub fn of(params: &InitializeParams) -> Self {
        // The transport has put them here, as the client wrote them.
        let capabilities = params.capabilities.experimental.as_ref().unwrap_or(&Value::Null);
        let (text, workspace) = (&capabilities["textDocument"], &capabilities["workspace"]);
        let lists = |list: &Value, item: Value| list.as_array().is_some_and(|items| items.contains(&item));
        let is_script = text.is_null();
        let resolves_edits = lists(&text["codeAction"]["resolveSupport"]["properties"], json!("edit"));
        let hover_formats = &text["hover"]["contentFormat"];
        Self {
            encoding: if lists(&capabilities["general"]["positionEncodings"], json!("utf-8")) {
                Encoding::Utf8
            } else {
                Encoding::Utf16
            },
            lone_return: match params.client_info.as_ref().map(|client| client.name.to_lowercase()).as_deref() {
                Some("neovim") => LoneReturn::Either,
                Some("helix") => LoneReturn::IsCharacter,
                _ => LoneReturn::EndsLine,
            },
            prompts: params.initialization_options.as_ref().is_some_and(|options| options["prompts"] == true),
            shows_images: params.initialization_options.as_ref().is_some_and(|options| options["images"] == true),
            applies_edits: workspace["applyEdit"]
                .as_bool()
                .unwrap_or(workspace.is_null() || workspace["workspaceEdit"].is_object()),
            versioned_edits: workspace["workspaceEdit"]["documentChanges"] == true,
            action_literals: is_script || resolves_edits || text["codeAction"]["codeActionLiteralSupport"].is_object(),
            resolves_edits,
            prepares_rename: is_script || text["rename"]["prepareSupport"] == true,
            nested_symbols: is_script || text["documentSymbol"]["hierarchicalDocumentSymbolSupport"] == true,
            knows_enum_members: lists(
                &text["completion"]["completionItemKind"]["valueSet"],
                json!(CompletionItemKind::ENUM_MEMBER),
            ),
            plain_hover: hover_formats.is_array() && !lists(hover_formats, json!("markdown")),
            progress: capabilities["window"]["workDoneProgress"] == true,
            refreshes_lenses: workspace["codeLens"]["refreshSupport"] == true,
            refreshes_tokens: workspace["semanticTokens"]["refreshSupport"] == true,
            refreshes_hints: workspace["inlayHint"]["refreshSupport"] == true,
        }
    }
}
