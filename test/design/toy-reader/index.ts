import { inNaturalOrder, plain } from "../../../src/migrations/readers/plain.js";

/** Each word of a `.wipe` file names a table, whose last column is dropped. */
export const wiper = {
  format: "wiper",
  claims: (path) => path.endsWith(".wipe"),
  recognises: ({ names }) => names.some(wiper.claims),
  arrange: ({ candidates }) => ({ migrations: inNaturalOrder(candidates) }),
  async read(source, folder) {
    if (!wiper.claims(source.path)) return plain.read(source, folder);
    const up = [...source.text.matchAll(/\w+/g)].map(({ 0: name, index }) => ({
      kind: "generated",
      at: { source, start: index, end: index + name.length },
      identity: name,
      conditional: false,
      toSql: (schema) => ({
        text: `ALTER TABLE ${name} DROP ${schema.lookUp({ name }).columns.at(-1).name}`,
        origins: [],
      }),
    }));
    return [{ id: "", repeatable: false, up, down: [] }];
  },
};
