import { makeRuling } from "../../../src/rules/rule.js";

const RULE = {
  id: "mirror/change",
  title: "Any change",
  class: "disrupted",
  basis: "inferred",
  source: "",
  message: "The mirror of {table} stops.",
  remedy: "",
};

/** Any change to a listed table breaks its mirror. */
export const mirror = {
  name: "mirror",
  label: "Mirror",
  noun: "mirror",
  isRebuilt: false,
  enabled: "opt-in",
  rules: [RULE],
  notices: [],
  consoles: {},
  configShape: ({ mapping, paths }) => mapping({ lists: paths("Files that each name a table.") }),
  linkFiles: { key: "lists", names: /\.txt$/ },
  readLinks: async (file) => ({ links: [file.text], notices: [] }),
  async start({ links }) {
    const names = links.map(({ link }) => link);
    const verdicts = [];
    const visit = ({ id, origin, changes }) => {
      for (const { table, span } of origin === "history" ? [] : changes)
        if (names.includes(table?.name))
          verdicts.push({ ...makeRuling(RULE, table.name, span, { table: table.name }), step: id });
    };
    return {
      watch: () => ({ startFile() {}, visit }),
      finish: () => ({
        verdicts,
        links: names.map((name) => ({ name, retired: false })),
        declared: true,
        runbooks: [],
        notices: [],
      }),
    };
  },
};
