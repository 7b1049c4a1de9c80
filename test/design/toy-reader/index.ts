import { type MigrationReader, oneSet } from "../../../src/migrations/reader.js";
import { forwardSteps } from "../../../src/migrations/readers/common/in-sql.js";
import { wholeFile } from "../../../src/migrations/text/split.js";
import type { Operation } from "../../../src/replay/operation.js";

const YAML = /\.yml$/;

/** Each line `wipe TABLE` of a YAML file drops the table's last column. Only `wiper.conf` shows where the files are. */
export const wiper: MigrationReader = {
  format: "wiper",
  reads: YAML,
  traces: { config: { name: /^wiper\.conf$/, folder: /^steps (\S+)/gm }, code: /^wipe /m },
  recognises: ({ names }) => names.some((name) => YAML.test(name)),
  arrange: (folder) => ({ migrations: forwardSteps(folder) }),
  async read(source) {
    if (!YAML.test(source.path)) return wholeFile(source);
    const up = [...source.text.matchAll(/(?<=^wipe )\w+/gm)].map(({ 0: name, index }): Operation => {
      const at = { source, start: index, end: index + name.length };
      const run: Extract<Operation, { kind: "program" }>["run"] = (schema, _state, perform) => {
        const text = `ALTER TABLE ${name} DROP ${schema.lookUp({ database: undefined, name }).columns.at(-1)?.name}`;
        perform(
          { kind: "generated", at, identity: text, sql: { text, origins: [] } },
          { conditional: false, callers: [] },
        );
      };
      return { kind: "program", at, identity: name, spelling: {}, parts: () => [at], run };
    });
    return oneSet(up);
  },
};
