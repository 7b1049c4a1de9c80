import { inNaturalOrder, plain } from "../../../src/migrations/readers/plain.js";

/** Each word of a `.wipe` file names a table, whose last column is dropped. */
export const wiper = {
  format: "wiper",
  claims: (path) => path.endsWith(".wipe"),
  recognises: ({ names }) => names.some(wiper.claims),
  arrange: ({ candidates }) => ({ migrations: inNaturalOrder(candidates) }),
  async read(source, folder) {
    if (!wiper.claims(source.path)) return plain.read(source, folder);
    const up = [...source.text.matchAll(/\w+/g)].map(({ 0: name, index }) => {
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
    return [{ id: "", repeatable: false, up, down: [] }];
  },
};
