import { oneSet } from "../../../src/migrations/reader.js";
import { forwardSteps } from "../../../src/migrations/readers/common/in-sql.js";
import { wholeFile } from "../../../src/migrations/text/split.js";

/** Each line `wipe TABLE` of a YAML file drops the table's last column. Only `wiper.conf` shows where the files are. */
export const wiper = {
  format: "wiper",
  reads: /\.yml$/,
  traces: { config: { name: /^wiper\.conf$/, folder: /^steps (\S+)/gm }, code: /^wipe /m },
  recognises: ({ names }) => names.some((name) => wiper.reads.test(name)),
  arrange: (folder) => ({ migrations: forwardSteps(folder) }),
  async read(source) {
    if (!wiper.reads.test(source.path)) return wholeFile(source);
    const up = [...source.text.matchAll(/(?<=^wipe )\w+/gm)].map(({ 0: name, index }) => {
      const at = { source, start: index, end: index + name.length };
      const run = (schema, _state, perform) => {
        const text = `ALTER TABLE ${name} DROP ${schema.lookUp({ name }).columns.at(-1).name}`;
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
