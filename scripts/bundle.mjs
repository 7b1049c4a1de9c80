// Builds dist/ and the generated documents. With --check, fails if the committed ones differ.
// Its npm script is not named "build": npm would then install every dev dependency for an install from a git URL.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import ncc from "@vercel/ncc";
import { minifySync } from "oxc-minify";

const WEB_ASSEMBLY = [
  "node_modules/@ruby/prism/src/prism.wasm",
  "node_modules/web-tree-sitter/web-tree-sitter.wasm",
  "node_modules/tree-sitter-python/tree-sitter-python.wasm",
];
const COMMONJS = `${JSON.stringify({ type: "commonjs" }, null, 2)}\n`;

/** The licence of every package that the source imports, and of all that those depend on. */
function licences() {
  const { packages } = JSON.parse(readFileSync("package-lock.json", "utf8"));
  const source = readdirSync(".build", { recursive: true })
    .filter((name) => name.endsWith(".js"))
    .map((name) => readFileSync(join(".build", name), "utf8"));
  const imported = [...source.join("\n").matchAll(/(?:from |import\()"((?:@[\w-]+\/)?\w[\w-]*)["/]/g)];
  const folders = new Set(imported.map(([, name]) => `node_modules/${name}`).filter((folder) => folder in packages));
  for (const folder of folders) {
    for (const name of Object.keys(packages[folder].dependencies ?? {}).filter((one) => !one.startsWith("@types/")))
      folders.add([`${folder}/node_modules/${name}`, `node_modules/${name}`].find((path) => path in packages));
  }
  for (const path of WEB_ASSEMBLY) folders.add(/^node_modules\/(@[\w-]+\/)?[\w-]+/.exec(path)[0]);
  const describe = (folder) => {
    const file = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
    const { version, license } = packages[folder];
    return `${folder.replace(/.*node_modules\//, "")} ${version}\n${license}\n\n${file ? readFileSync(join(folder, file), "utf8").trim() : ""}\n`;
  };
  return [...folders].sort().map(describe).join("\n\n");
}

// ncc would minify only its first file. Some libraries tell their classes apart by name.
const minified = (name, text) => minifySync(name, text, { compress: false, mangle: { keepNames: true } }).code;

const webAssemblyOf = (spoilt) =>
  WEB_ASSEMBLY.map((path) => readFileSync(path)).find((bytes) => bytes.toString() === spoilt.toString());

// As CommonJS it starts sooner: importing a Node module loads all that the module could need.
async function bundle() {
  // This library's build as a module does not survive bundling, and its package offers no path to the other.
  const user = ".build/migrations/code/languages/python/tree.js";
  const commonjs = relative(dirname(user), "node_modules/web-tree-sitter/web-tree-sitter.cjs");
  writeFileSync(user, readFileSync(user, "utf8").replace('"web-tree-sitter"', JSON.stringify(commonjs)));
  const { code, assets } = await ncc(resolve(".build/index.js"), {
    cache: false,
    quiet: true,
    target: "es2022",
    esm: false,
  });
  const files = [
    ["index.js", 'require("./lib/index.js").action();\n'],
    ["cli/index.js", '#!/usr/bin/env node\nrequire("../lib/index.js").commandLine();\n'],
    ["package.json", COMMONJS],
    ["licenses.txt", licences()],
    ["lib/index.js", minified("index.js", code)],
    ...Object.entries(assets)
      .filter(([name]) => name !== "package.json")
      // ncc takes WebAssembly for text, and spoils it.
      .map(([name, { source }]) => [
        `lib/${name}`,
        name.endsWith(".wasm") ? webAssemblyOf(source) : minified(name, source.toString()),
      ]),
  ];
  return files.map(([name, text]) => [`dist/${name}`, typeof text === "string" ? text.replaceAll("\r\n", "\n") : text]);
}

async function documents() {
  const z = await import("zod/mini");
  const { configShape } = await import("../.build/config/shape.js");
  const { rulesMarkdown } = await import("../.build/report/formats/rules.js");
  const { loadRules } = await import("../.build/targets/index.js");
  const shape = configShape((await loadRules()).map(({ id }) => id));
  const schema = { title: "syncguard's config", ...z.toJSONSchema(shape, { target: "draft-7", io: "input" }) };
  const [introduction] = readFileSync("docs/rules.md", "utf8").split(/(?<=<!-- Generated .* -->\n)/);
  return [
    ["schema/config.schema.json", `${JSON.stringify(schema, null, 2)}\n`],
    ["docs/rules.md", `${introduction}\n${await rulesMarkdown()}`],
  ];
}

rmSync(".build", { recursive: true, force: true });
execFileSync(process.execPath, ["node_modules/typescript/bin/tsc"], { stdio: "inherit" });
const files = new Map([...(await documents()), ...(await bundle())]);

if (process.argv.includes("--check")) {
  const present = readdirSync("dist", { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const extra = present.map(({ parentPath, name }) => join(parentPath, name)).filter((path) => !files.has(path));
  const stale = [...files].filter(([path, text]) => !existsSync(path) || !readFileSync(path).equals(Buffer.from(text)));
  const wrong = [...extra, ...stale.map(([path]) => path)];
  console.log(wrong.length > 0 ? `Out of date: ${wrong.join(", ")}. Run npm run bundle.` : "dist/ is current.");
  process.exitCode = wrong.length > 0 ? 1 : 0;
} else {
  rmSync("dist", { recursive: true, force: true });
  for (const [path, text] of files) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text, { mode: path === "dist/cli/index.js" ? 0o755 : 0o644 });
  }
}
