import type { StaticFeature } from "vscode-languageclient";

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
