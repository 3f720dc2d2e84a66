//! What the server offers, and which file answers each request.

use std::sync::Arc;

use serde_json::{Value, json};
use tower_lsp::jsonrpc::{ErrorCode, Result};
use tower_lsp::lsp_types::*;
use tower_lsp::{ClientSocket, LanguageServer, LspService};

use super::abilities::Abilities;
use super::client::{Client, Work};
use super::position::Encoding;
use super::requests::{
    boards, code_action, code_lens, completion, editing, execute_command, find, formatting, hover, images, inlay_hint,
    internal, legend, live, new_level, numbers, preview, rename, semantic_tokens,
};
use super::session::{Server, Session};
use super::snapshot::{Snapshot, refuse_if_changed};
use super::transport::Outbox;
use super::{config_watch, diagnostics, log, textures, watch, workspace};

pub fn service(outbox: Arc<Outbox>) -> (LspService<Server>, ClientSocket) {
    LspService::build(|requests| Server { session: Arc::new(Session::new(Client::new(requests, outbox))) })
        .custom_method("window/workDoneProgress/cancel", Server::cancel_search)
        .custom_method("gridls/internal/detect", internal::detect)
        .custom_method("gridls/internal/catalogue", editing::catalogue)
        .custom_method("gridls/internal/hosts", internal::hosts)
        .custom_method("gridls/internal/formats", internal::formats)
        .custom_method("gridls/internal/treatAs", internal::treat_as)
        .custom_method("gridls/internal/newLevel", new_level::new_level)
        .custom_method("gridls/internal/edit", editing::edit)
        .custom_method("gridls/internal/trace", editing::trace)
        .custom_method("gridls/internal/text", internal::text)
        .custom_method("gridls/internal/cell", preview::cell)
        .custom_method("gridls/internal/board", preview::board)
        .custom_method("gridls/internal/images", images::images)
        .custom_method("gridls/internal/sheet", images::sheet)
        .custom_method("gridls/internal/question", legend::question)
        .custom_method("gridls/internal/answer", legend::answer)
        .custom_method("gridls/internal/findings", preview::findings)
        .custom_method("gridls/internal/pack", preview::pack)
        .custom_method("gridls/internal/ranges", preview::ranges)
        .custom_method("gridls/internal/colours", semantic_tokens::colours)
        .custom_method("gridls/internal/reach", preview::reach)
        .custom_method("gridls/internal/startGame", live::start)
        .custom_method("gridls/internal/input", live::input)
        .custom_method("gridls/internal/undo", live::undo)
        .custom_method("gridls/internal/winnable", live::winnable)
        .finish()
}

fn capabilities(can: Abilities) -> ServerCapabilities {
    let sync = TextDocumentSyncOptions {
        open_close: Some(true),
        change: Some(TextDocumentSyncKind::INCREMENTAL),
        save: Some(TextDocumentSyncSaveOptions::Supported(true)),
        ..Default::default()
    };
    ServerCapabilities {
        position_encoding: Some(if can.encoding == Encoding::Utf8 {
            PositionEncodingKind::UTF8
        } else {
            PositionEncodingKind::UTF16
        }),
        text_document_sync: Some(sync.into()),
        hover_provider: Some(true.into()),
        definition_provider: Some(OneOf::Left(true)),
        references_provider: Some(OneOf::Left(true)),
        document_highlight_provider: Some(OneOf::Left(true)),
        document_symbol_provider: Some(OneOf::Left(true)),
        folding_range_provider: Some(true.into()),
        document_formatting_provider: Some(OneOf::Left(true)),
        inlay_hint_provider: Some(OneOf::Left(true)),
        completion_provider: Some(CompletionOptions::default()),
        rename_provider: Some(match can.prepares_rename {
            true => OneOf::Right(RenameOptions {
                prepare_provider: Some(true),
                work_done_progress_options: Default::default(),
            }),
            false => OneOf::Left(true),
        }),
        code_lens_provider: Some(CodeLensOptions { resolve_provider: Some(false) }),
        code_action_provider: Some(match can.action_literals {
            true => CodeActionOptions {
                code_action_kinds: Some(code_action::kinds()),
                resolve_provider: Some(true),
                ..Default::default()
            }
            .into(),
            false => true.into(),
        }),
        execute_command_provider: Some(ExecuteCommandOptions {
            commands: execute_command::names(),
            ..Default::default()
        }),
        semantic_tokens_provider: Some(semantic_tokens::options().into()),
        workspace: Some(WorkspaceServerCapabilities {
            workspace_folders: Some(WorkspaceFoldersServerCapabilities {
                supported: Some(true),
                change_notifications: Some(OneOf::Left(true)),
            }),
            file_operations: None,
        }),
        ..Default::default()
    }
}

impl Server {
    /// A file that is not open, or is no level, has nothing to say.
    fn on_level<T>(
        &self,
        document: &TextDocumentIdentifier,
        answer: impl FnOnce(&Snapshot) -> Option<T>,
    ) -> Result<Option<T>> {
        Ok(self.session.snapshot(&document.uri).and_then(|snapshot| answer(&snapshot)))
    }

    /// The same, for what a host's own language server answers.
    fn on_own_file<T>(
        &self,
        document: &TextDocumentIdentifier,
        answer: impl FnOnce(&Snapshot) -> Option<T>,
    ) -> Result<Option<T>> {
        self.on_level(document, |snapshot| (!snapshot.document.is_host()).then(|| answer(snapshot))?)
    }

    /// The same, for an answer that grows with the number of boards.
    async fn on_all_boards<T: Send + 'static>(
        &self,
        document: &TextDocumentIdentifier,
        answer: fn(&Snapshot) -> T,
    ) -> Result<Option<T>> {
        let Some(snapshot) = self.session.snapshot(&document.uri) else { return Ok(None) };
        let cost = snapshot.document.boards.len() * 128;
        self.session.client.work(Work::Check, move |budget| budget.spend(cost).map(|()| Some(answer(&snapshot)))).await
    }

    async fn cancel_search(&self, params: Value) {
        self.session.client.cancel_search(params["token"].as_str().unwrap_or_default());
    }

    fn configure(&self, settings: &Value) {
        settings["logLevel"].as_str().into_iter().for_each(log::set_level);
        let mut state = self.session.lock();
        if let Some(by_content) =
            settings["detectByContent"].as_bool().filter(|&by_content| by_content == state.ignores_content)
        {
            state.ignores_content = !by_content;
            let uris: Vec<Url> = state.documents.keys().cloned().collect();
            self.session.detect_again(&mut state, &uris);
        }
    }
}

#[tower_lsp::async_trait]
impl LanguageServer for Server {
    async fn initialize(&self, params: InitializeParams) -> Result<InitializeResult> {
        let can = *self.session.client.abilities.get_or_init(|| Abilities::of(&params));
        self.configure(&params.initialization_options.unwrap_or(json!({})));
        let folders = params.workspace_folders.into_iter().flatten().map(|folder| folder.uri).chain(params.root_uri);
        workspace::change(&self.session, folders.collect(), Vec::new());
        tokio::spawn(watch::poll(self.session.clone()));
        let server_info = ServerInfo { name: "gridls".into(), version: Some(env!("CARGO_PKG_VERSION").into()) };
        Ok(InitializeResult { capabilities: capabilities(can), server_info: Some(server_info) })
    }

    async fn initialized(&self, _: InitializedParams) {
        // The first file to be opened would otherwise wait for the built-in formats to be parsed.
        crate::project::Project::none();
    }

    async fn shutdown(&self) -> Result<()> {
        Ok(())
    }

    async fn did_open(&self, params: DidOpenTextDocumentParams) {
        self.session.open(params.text_document);
    }

    async fn did_change(&self, params: DidChangeTextDocumentParams) {
        self.session.change(params);
    }

    /// Saving may add or remove a byte order mark, which editors keep out of the text.
    async fn did_save(&self, params: DidSaveTextDocumentParams) {
        let (mut state, uri) = (self.session.lock(), &params.text_document.uri);
        let minds = |level: &Arc<crate::board::Document>| level.format.minds_bom();
        if let Some(open) = state.documents.get_mut(uri).filter(|open| open.level.as_ref().is_some_and(minds)) {
            open.analyses = Arc::default();
            diagnostics::check(&self.session, uri, open);
        }
    }

    async fn did_close(&self, params: DidCloseTextDocumentParams) {
        self.session.close(&params.text_document.uri);
    }

    async fn did_change_configuration(&self, params: DidChangeConfigurationParams) {
        self.configure(&params.settings["gridls"]);
    }

    async fn did_change_watched_files(&self, _: DidChangeWatchedFilesParams) {
        config_watch::reload(&self.session);
        textures::follow(&self.session).await;
    }

    async fn did_change_workspace_folders(&self, params: DidChangeWorkspaceFoldersParams) {
        let uris = |folders: Vec<WorkspaceFolder>| folders.into_iter().map(|folder| folder.uri).collect();
        workspace::change(&self.session, uris(params.event.added), uris(params.event.removed));
    }

    async fn hover(&self, params: HoverParams) -> Result<Option<Hover>> {
        let at = params.text_document_position_params;
        if let Some((hover, _)) = numbers::at(&self.session, &at) {
            return Ok(Some(hover));
        }
        self.on_level(&at.text_document, |snapshot| hover::hover(snapshot, at.position))
    }

    async fn goto_definition(&self, params: GotoDefinitionParams) -> Result<Option<GotoDefinitionResponse>> {
        let at = params.text_document_position_params;
        if let Some((_, definition)) = numbers::at(&self.session, &at) {
            return Ok(Some(definition.into()));
        }
        self.on_level(&at.text_document, |snapshot| {
            let in_legend = || legend::definition(&self.session, snapshot, at.position);
            find::linked(snapshot, at.position).or_else(in_legend).map(Into::into)
        })
    }

    async fn references(&self, params: ReferenceParams) -> Result<Option<Vec<Location>>> {
        let at = params.text_document_position;
        self.on_own_file(&at.text_document, |snapshot| find::references(snapshot, at.position))
    }

    async fn document_highlight(&self, params: DocumentHighlightParams) -> Result<Option<Vec<DocumentHighlight>>> {
        let at = params.text_document_position_params;
        self.on_own_file(&at.text_document, |snapshot| find::highlights(snapshot, at.position))
    }

    async fn document_symbol(&self, params: DocumentSymbolParams) -> Result<Option<DocumentSymbolResponse>> {
        let Some(snapshot) = self.session.snapshot(&params.text_document.uri) else { return Ok(None) };
        boards::symbols(&self.session.client, snapshot).await
    }

    async fn folding_range(&self, params: FoldingRangeParams) -> Result<Option<Vec<FoldingRange>>> {
        self.on_all_boards(&params.text_document, boards::folds).await
    }

    async fn formatting(&self, params: DocumentFormattingParams) -> Result<Option<Vec<TextEdit>>> {
        self.on_own_file(&params.text_document, formatting::format)
    }

    async fn inlay_hint(&self, params: InlayHintParams) -> Result<Option<Vec<InlayHint>>> {
        self.on_own_file(&params.text_document, |snapshot| Some(inlay_hint::hints(snapshot, params.range)))
    }

    async fn completion(&self, params: CompletionParams) -> Result<Option<CompletionResponse>> {
        self.on_own_file(&params.text_document_position.text_document, |snapshot| completion::tiles(snapshot, &params))
    }

    async fn prepare_rename(&self, params: TextDocumentPositionParams) -> Result<Option<PrepareRenameResponse>> {
        self.on_own_file(&params.text_document, |snapshot| rename::prepare(snapshot, params.position))
    }

    async fn rename(&self, params: RenameParams) -> Result<Option<WorkspaceEdit>> {
        rename::rename(&self.session, params).await
    }

    async fn semantic_tokens_full(&self, params: SemanticTokensParams) -> Result<Option<SemanticTokensResult>> {
        self.on_own_file(&params.text_document, |snapshot| Some(semantic_tokens::tokens(snapshot, None).into()))
    }

    async fn semantic_tokens_range(
        &self,
        params: SemanticTokensRangeParams,
    ) -> Result<Option<SemanticTokensRangeResult>> {
        self.on_own_file(&params.text_document, |snapshot| {
            Some(semantic_tokens::tokens(snapshot, Some(params.range)).into())
        })
    }

    async fn code_lens(&self, params: CodeLensParams) -> Result<Option<Vec<CodeLens>>> {
        let Some(snapshot) = self.session.snapshot(&params.text_document.uri) else { return Ok(None) };
        code_lens::lenses(&self.session.client, &snapshot).await.map(Some)
    }

    async fn code_action(&self, params: CodeActionParams) -> Result<Option<CodeActionResponse>> {
        let Some(snapshot) = self.session.snapshot(&params.text_document.uri) else { return Ok(None) };
        code_action::actions(&self.session, snapshot, params).await.map(Some)
    }

    async fn code_action_resolve(&self, action: CodeAction) -> Result<CodeAction> {
        code_action::resolve(&self.session, action).await
    }

    async fn execute_command(&self, params: ExecuteCommandParams) -> Result<Option<Value>> {
        let client = &self.session.client;
        let result = execute_command::execute(&self.session, params).await.map_err(refuse_if_changed);
        // Some editors only log a command's error.
        if let Some(error) = result.as_ref().err().filter(|error| error.code != ErrorCode::RequestCancelled) {
            tracing::info!("refused: {:?}", error.message);
            if !client.can().prompts {
                client.show(MessageType::WARNING, &error.message);
            }
        }
        result.map(Some)
    }
}
