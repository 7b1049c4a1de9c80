// Lets Node itself load src/. Vite's module runner reaches each import through a getter, which costs a quarter more.
import { readFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";

const SOURCE = new URL("../../src/", import.meta.url).href;

export function resolve(specifier, context, next) {
  const isOwn = context.parentURL?.startsWith(SOURCE) && /^\.\.?\/(?!.*node_modules).*\.js$/.test(specifier);
  return next(isOwn ? specifier.replace(/js$/, "ts") : specifier, context);
}

export async function load(url, context, next) {
  if (!url.startsWith(SOURCE)) return next(url, context);
  const { transformWithOxc } = await import("vite");
  const path = fileURLToPath(url);
  const { code, map } = await transformWithOxc(await readFile(path, "utf8"), path);
  const inlineMap = Buffer.from(JSON.stringify(map)).toString("base64");
  const source = `${code}\n//# sourceMappingURL=data:application/json;base64,${inlineMap}`;
  return { format: "module", source, shortCircuit: true };
}
