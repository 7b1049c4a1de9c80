import { cutAtDirectives, type Markers } from "./markers.js";

export const goose: Markers = {
  format: "goose",
  isIn: (text) => /^[ \t]*--[ \t]*\+goose[ \t]+up\b/im.test(text),
  cut: (text) => cutAtDirectives(text, /^[ \t]*--[ \t]*\+goose[ \t]+(up|down|StatementBegin|StatementEnd)[ \t]*$/gim),
};

export const sqlMigrate: Markers = {
  format: "sql-migrate",
  isIn: (text) => /^-- \+migrate[ \t]+Up\b/m.test(text),
  cut: (text) => cutAtDirectives(text, /^-- \+migrate[ \t]+(Up|Down|StatementBegin|StatementEnd)\b.*/gm),
};

export const dbmate: Markers = {
  format: "dbmate",
  isIn: (text) => /^--[ \t]*migrate:up\b/m.test(text),
  cut: (text) => cutAtDirectives(text, /^--[ \t]*migrate:(up|down)(?!\S).*/gm),
};

/** Drizzle splits on this text wherever it stands. To MySQL it is no comment. */
const BREAKPOINT = "--> statement-breakpoint";

export const drizzle: Markers = {
  format: "drizzle",
  isIn: (text) => text.includes(BREAKPOINT),
  cut: (text) => cutAtDirectives(text, new RegExp(BREAKPOINT, "g")),
};
