import type { BinlogEvent } from "../../../src/binlog/event.js";
import { makeRuling, type Rule, type Ruling } from "../../../src/rules/rule.js";
import { type Handlers, PlainRun } from "../../../src/targets/plain.js";
import type { Setup, Target } from "../../../src/targets/target.js";

const RULE: Rule = {
  id: "mirror/change",
  title: "Any change",
  class: "disrupted",
  basis: "inferred",
  source: "",
  message: "The mirror of {table} stops.",
  remedy: "",
};

const stop = ({ table, span }: BinlogEvent<"add-column">, link: string) =>
  table.name === link ? makeRuling(RULE, link, span, { table: link }) : [];

const start = async ({ links }: Setup<unknown, string>) =>
  new PlainRun({
    links: links.map(({ link }) => link),
    declared: true,
    profiles: () => [],
    nameOf: (link) => link,
    reach: (link, table) => (table.name === link ? "mirrors it" : undefined),
    handlers: new Proxy({} as Handlers<string, Ruling>, {
      get: (_, kind) => (kind === "add-column" ? stop : () => []),
    }),
    runbook: (link) => ({ link, title: "Mirror it again", optional: false, steps: [] }),
    notices: () => [],
  });

/** A new column in a listed table breaks its mirror. */
export const mirror: Target<unknown, string> = {
  name: "mirror",
  label: "Mirror",
  noun: "mirror",
  verb: "rebuild",
  consoles: {},
  configShape: ({ mapping, paths }) => mapping({ lists: paths("Files that each name a table.") }),
  linkFiles: { key: "lists", names: /\.txt$/, mark: /^\w+$/, exported: "mirror list" },
  load: async () => ({
    rules: [RULE],
    notices: [],
    readLinks: async (file) => ({ links: [file.text], notices: [] }),
    start,
  }),
};
