import { foldersAbove, join } from "../../../repo/paths.js";
import { readText } from "../../../repo/tree.js";
import { codeReader, runStep } from "../../code/framework.js";
import { packageWith } from "../../code/hosts/builders.js";
import { exportsOf, javascript } from "../../code/languages/javascript.js";
import type { Folder } from "../../reader.js";
import { NotKnown } from "../../sending/unknown.js";
import { callEach, quoted } from "../common/spellings.js";
import { makeKysely, sqlTag } from "./builder.js";
import type { Naming } from "./statements.js";

/** The usual names of the files that set up a project's connection. */
const SETUP_FILES = [".config/kysely.config", "kysely.config", "kysely", "db", "database", "client", "connection"]
  .concat("migrate", "migrator", "index")
  .flatMap((stem) => ["ts", "js", "mts", "mjs"].map((extension) => `${stem}.${extension}`));

/** `CamelCasePlugin` respells each name that a builder is given. */
async function findNaming({ tree, path }: Folder): Promise<Naming> {
  const paths = foldersAbove(path).flatMap((above) => SETUP_FILES.map((name) => join(above, name)));
  const texts = await Promise.all(paths.filter((one) => tree.kind(one)).map((one) => readText(tree, one)));
  const plugin = /^[^/\n]*\bnew CamelCasePlugin\(([^)]*)/m.exec(texts.join("\n"));
  if (!plugin) return (name) => name;
  return (name) => {
    if (/upperCase|underscore/.test(plugin[1] ?? "")) throw new NotKnown("`CamelCasePlugin` has options for its names");
    return name.replace(/(?<=[^A-Z.])[A-Z]/g, "_$&").toLowerCase();
  };
}

export const read = codeReader({
  language: javascript,
  spelling: {
    migration: callEach("ts", (sql) => `await sql.raw(${quoted(sql)}).execute(db);`),
    placement: 'It needs `import { sql } from "kysely"`.',
  },
  async prepare(folder) {
    const naming = await findNaming(folder);
    return (evaluator, direction) => {
      const library = packageWith("kysely", { sql: sqlTag(evaluator, naming) });
      evaluator.bindings = { module: (specifier) => (specifier === "kysely" ? library : undefined) };
      runStep(evaluator, exportsOf(evaluator, direction), direction, makeKysely(evaluator, naming));
    };
  },
});
