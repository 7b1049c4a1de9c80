// Builds dist/ and the generated documents. With --check, fails if the committed ones differ.
// Its npm script is not named "build": npm would then install every dev dependency for an install from a git URL.
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import ncc from "@vercel/ncc";
import { compile } from "./compile.mjs";

// As CommonJS the command line starts sooner: importing a Node module loads all that the module could need.
const BUNDLES = [
  { folder: "dist", entry: ".build/action.js", type: "module" },
  { folder: "dist/cli", entry: ".build/cli.js", type: "commonjs" },
];

async function bundle({ folder, entry, type }) {
  const { code, assets } = await ncc(resolve(entry), {
    cache: false,
    quiet: true,
    minify: true,
    license: "licenses.txt",
    target: "es2022",
    esm: type === "module",
  });
  const sources = Object.entries(assets).map(([name, { source }]) => [name, source.toString()]);
  const files = [["index.js", code], ...sources, ["package.json", `${JSON.stringify({ type }, null, 2)}\n`]];
  return files.map(([name, text]) => [`${folder}/${name}`, text.replaceAll("\r\n", "\n")]);
}

async function documents() {
  const z = await import("zod/mini");
  const { CONFIG } = await import("../.build/config/shape.js");
  const { rulesMarkdown } = await import("../.build/report/rules.js");
  const schema = { title: "syncguard's config", ...z.toJSONSchema(CONFIG, { target: "draft-7" }) };
  const [introduction] = readFileSync("docs/rules.md", "utf8").split(/(?<=<!-- Generated .* -->\n)/);
  return [
    ["schema/config.schema.json", `${JSON.stringify(schema, null, 2)}\n`],
    ["docs/rules.md", `${introduction}\n${rulesMarkdown()}`],
  ];
}

rmSync(".build", { recursive: true, force: true });
compile();
const files = new Map(await documents());
for (const one of BUNDLES) {
  for (const [path, text] of await bundle(one)) files.set(path, text);
}

if (process.argv.includes("--check")) {
  const present = readdirSync("dist", { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const extra = present.map(({ parentPath, name }) => join(parentPath, name)).filter((path) => !files.has(path));
  const stale = [...files].filter(([path, text]) => !existsSync(path) || readFileSync(path, "utf8") !== text);
  const wrong = [...extra, ...stale.map(([path]) => path)];
  console.log(wrong.length > 0 ? `Out of date: ${wrong.join(", ")}. Run npm run bundle.` : "dist/ is current.");
  process.exitCode = wrong.length > 0 ? 1 : 0;
} else {
  rmSync("dist", { recursive: true, force: true });
  for (const [path, text] of files) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text, { mode: text.startsWith("#!") ? 0o755 : 0o644 });
  }
}
