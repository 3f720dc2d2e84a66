import { languages, SemanticTokensLegend } from "vscode";
import type { StaticFeature } from "vscode-languageclient";
import { LANGUAGE_ID } from "./protocol";

/**
 * Has VS Code ask for the colours of the lines in sight. Once it has had an answer for the whole document it asks no
 * more, and on a large board that answer is cut short.
 */
export const viewportColours: StaticFeature = {
  preInitialize({ semanticTokensProvider }) {
    if (semanticTokensProvider) semanticTokensProvider.full = false;
  },
  fillClientCapabilities: () => undefined,
  initialize: () => undefined,
  clear: () => undefined,
  getState: () => ({ kind: "static" }),
};

/** Older versions of VS Code ignore a refresh of such colours, but ask again whenever a provider comes or goes. */
export function recolourViewports(): void {
  const provider = { provideDocumentRangeSemanticTokens: () => undefined };
  languages.registerDocumentRangeSemanticTokensProvider(LANGUAGE_ID, provider, new SemanticTokensLegend([])).dispose();
}
