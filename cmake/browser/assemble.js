// Puts the static site together: node assemble.js VIEWER_FOLDER LIBRARY_SOURCES SITE
import { createHash } from "node:crypto";
import { cpSync, globSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";

const [viewer, sources, site] = process.argv.slice(2);
const root = join(import.meta.dirname, "../..");
const fflate = join(root, "node_modules/fflate");
rmSync(site, { recursive: true, force: true });
cpSync(join(root, "browser/site"), site, { recursive: true });
cpSync(join(fflate, "esm/browser.js"), join(site, "fflate.js"));
for (const name of ["viewer.js", "viewer.wasm"]) cpSync(join(viewer, name), join(site, name));

const licences = [...globSync(join(sources, "{*/{COPYING,LICENSE}*,freetype/docs/FTL.TXT}")).sort(), join(fflate, "LICENSE")];
const titled = (file) => `==== ${relative(file.startsWith(sources) ? sources : root, file)}\n\n${readFileSync(file)}\n`;
writeFileSync(join(site, "licences.txt"), licences.map(titled).join("\n"));

const hash = (bytes) => createHash("sha256").update(bytes).digest("base64");
const names = readdirSync(site).filter((name) => name !== "worker.js");
const files = JSON.stringify(Object.fromEntries(names.map((name) => [name, `sha256-${hash(readFileSync(join(site, name)))}`])));
const worker = join(site, "worker.js");
writeFileSync(worker, `const FILES = ${files};\nconst VERSION = "${hash(files)}";\n${readFileSync(worker)}`);
