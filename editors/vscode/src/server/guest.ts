import { randomUUID } from "node:crypto";
import { Disposable, workspace } from "vscode";
import type { TextDocument } from "vscode";
import {
  CodeActionRequest,
  CodeLensRequest,
  DefinitionRequest,
  DidChangeTextDocumentNotification,
  DidCloseTextDocumentNotification,
  DidOpenTextDocumentNotification,
  DocumentSymbolRequest,
  HoverRequest,
} from "vscode-languageclient/node";
import type { LanguageClient } from "vscode-languageclient/node";

/** Keeps the server's copy of a document of another language in step, until disposed. */
export function synchronise(client: LanguageClient, document: TextDocument, onFailure: (error: unknown) => void) {
  const convert = client.code2ProtocolConverter;
  client
    .sendNotification(DidOpenTextDocumentNotification.type, convert.asOpenTextDocumentParams(document))
    .catch(onFailure);
  const changes = workspace.onDidChangeTextDocument((event) => {
    if (event.document !== document || event.contentChanges.length === 0) return;
    const params = convert.asChangeTextDocumentParams(event, document.uri, document.version);
    client.sendNotification(DidChangeTextDocumentNotification.type, params).catch(onFailure);
  });
  return new Disposable(() => {
    changes.dispose();
    if (!client.isRunning()) return;
    client
      .sendNotification(DidCloseTextDocumentNotification.type, convert.asCloseTextDocumentParams(document))
      .catch(onFailure);
  });
}

/**
 * Offers, for one document, the features that VS Code merges from all who offer them. It takes only one formatter,
 * rename and set of token colours for a file, and those stay with the file's own language.
 */
export function offerFeatures(client: LanguageClient, { uri, languageId }: TextDocument): Disposable {
  // VS Code compares a pattern with the path before it reads it as a glob, so any file name will do.
  const documentSelector = [{ scheme: uri.scheme, language: languageId, pattern: uri.fsPath }];
  const { capabilities } = client.initializeResult ?? {};
  const offers = [
    [client.getFeature(HoverRequest.method), capabilities?.hoverProvider],
    [client.getFeature(CodeActionRequest.method), capabilities?.codeActionProvider],
    [client.getFeature(CodeLensRequest.method), capabilities?.codeLensProvider],
    [client.getFeature(DefinitionRequest.method), capabilities?.definitionProvider],
    [client.getFeature(DocumentSymbolRequest.method), capabilities?.documentSymbolProvider],
  ] as const;
  const id = randomUUID();
  for (const [feature, options] of offers) {
    if (options) feature.register({ id, registerOptions: { ...(options === true ? {} : options), documentSelector } });
  }
  return new Disposable(() => {
    for (const [feature] of offers) feature.unregister(id);
  });
}
