// Bundles the extension and its preview into dist/.

import { readdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { build } from "esbuild";

const root = join(import.meta.dirname, "..");
const common = { absWorkingDir: root, bundle: true, minify: true, keepNames: true, logLevel: "warning" };

const built = await Promise.all([
  build({
    ...common,
    entryPoints: ["src/extension.ts"],
    outdir: "dist",
    platform: "node",
    target: "node20",
    external: ["vscode"],
    loader: { ".html": "text" },
    metafile: true,
  }),
  build({
    ...common,
    entryPoints: ["webview/main.ts", "webview/style.css"],
    outdir: "dist/webview",
    target: "es2022",
    loader: { ".ttf": "file" },
    metafile: true,
  }),
]);

// The bundled libraries' licences ask to travel with their code.
const packageOf = (input) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(input)?.[0] ?? [];
const notices = [];
for (const folder of new Set(built.flatMap(({ metafile }) => Object.keys(metafile.inputs)).flatMap(packageOf))) {
  const licence = (await readdir(join(root, folder))).find((name) => /^licen[cs]e/i.test(name));
  if (!licence) throw new Error(`${folder} is bundled, but has no licence file.`);
  notices.push(`${folder.split("node_modules/").at(-1)}\n\n${await readFile(join(root, folder, licence), "utf8")}`);
}
await writeFile(join(root, "dist", "third-party-notices.txt"), notices.join("\n\n"));
