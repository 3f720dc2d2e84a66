// Stands in for Even Better TOML, which takes each `tomlValidation` URL as it is written.

const { readFileSync } = require("node:fs");
const { commands, extensions, window } = require("vscode");

exports.activate = () =>
  commands.registerCommand("schemaReader.read", () => {
    for (const { fileMatch, url } of extensions.all.flatMap((it) => it.packageJSON.contributes?.tomlValidation ?? [])) {
      const { properties } = JSON.parse(readFileSync(new URL(url), "utf8"));
      window.showInformationMessage(`${fileMatch} has ${Object.keys(properties).join(", ")}`);
    }
  });
