//! What the editor has said that it can do, resolved once.

use tower_lsp::lsp_types::{CompletionItemKind, InitializeParams, MarkupKind, PositionEncodingKind};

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
        let capabilities = &params.capabilities;
        let (is_script, text) =
            (capabilities.text_document.is_none(), capabilities.text_document.clone().unwrap_or_default());
        let workspace = capabilities.workspace.clone().unwrap_or_default();
        let encodings = capabilities.general.as_ref().and_then(|general| general.position_encodings.as_ref());
        let actions = text.code_action.unwrap_or_default();
        let resolves_edits =
            actions.resolve_support.is_some_and(|support| support.properties.iter().any(|name| name == "edit"));
        let kinds = text.completion.and_then(|completion| completion.completion_item_kind?.value_set);
        let is_on = |flag: Option<bool>| flag == Some(true);
        Self {
            encoding: if encodings.is_some_and(|all| all.contains(&PositionEncodingKind::UTF8)) {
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
            applies_edits: workspace
                .apply_edit
                .unwrap_or(capabilities.workspace.is_none() || workspace.workspace_edit.is_some()),
            versioned_edits: is_on(workspace.workspace_edit.and_then(|edit| edit.document_changes)),
            action_literals: is_script || resolves_edits || actions.code_action_literal_support.is_some(),
            resolves_edits,
            prepares_rename: is_script || is_on(text.rename.and_then(|rename| rename.prepare_support)),
            nested_symbols: is_script
                || is_on(text.document_symbol.and_then(|symbols| symbols.hierarchical_document_symbol_support)),
            knows_enum_members: kinds.is_some_and(|kinds| kinds.contains(&CompletionItemKind::ENUM_MEMBER)),
            plain_hover: text
                .hover
                .and_then(|hover| hover.content_format)
                .is_some_and(|kinds| !kinds.contains(&MarkupKind::Markdown)),
            progress: is_on(capabilities.window.as_ref().and_then(|window| window.work_done_progress)),
            refreshes_lenses: is_on(workspace.code_lens.and_then(|lenses| lenses.refresh_support)),
            refreshes_tokens: is_on(workspace.semantic_tokens.and_then(|tokens| tokens.refresh_support)),
            refreshes_hints: is_on(workspace.inlay_hint.and_then(|hints| hints.refresh_support)),
        }
    }
}
