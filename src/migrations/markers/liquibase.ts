import type { Markers, Sections, UpSection } from "./markers.js";

/** A changeset's first line, a line of its rollback, or a `/* liquibase rollback` block. */
const DIRECTIVE =
  /^[ \t]*--[ \t]*(changeset|rollback)(?:[ \t]+(.*))?$|^[ \t]*\/\*[ \t]*liquibase[ \t]+rollback\b([\s\S]*?)(?:\*\/|(?![\s\S]))/gim;

const attribute = (header: string, name: string): string | undefined =>
  new RegExp(`\\s${name}:[ \\t]*("[^"]*"|[^\\s,]+(?:,[ \\t]*[^\\s,]+)*)`, "i").exec(header)?.[1]?.replaceAll('"', "");

function runsOnMysql(header: string): boolean {
  const systems =
    attribute(header, "dbms")
      ?.toLowerCase()
      .split(/[,\s]+/) ?? [];
  const named = systems.filter((system) => !system.startsWith("!"));
  return !systems.includes("!mysql") && (named.length === 0 || named.includes("mysql") || named.includes("all"));
}

function settingsOf(header: string): Omit<UpSection, "start" | "end"> {
  const id = /^("[^"]*"|[^:]*):\s*("[^"]*"|\S*)/.exec(header)?.[0] ?? header;
  const repeatable = ["runOnChange", "runAlways"].some((name) => attribute(header, name)?.toLowerCase() === "true");
  // The delimiter is a regular expression, in practice a literal with escapes and line anchors.
  const delimiter = attribute(header, "endDelimiter")?.replace(/\\[nrs]\*?|\\(?=\W)/g, "");
  return { changeset: { id, repeatable }, ...(delimiter && delimiter !== ";" ? { delimiter } : {}) };
}

function cut(text: string): Sections {
  const downText = text.replace(/^[ \t]*--[ \t]*rollback\b/gim, (prefix) => " ".repeat(prefix.length));
  const sections: Sections = { up: [], down: [], downText };
  let settings: Omit<UpSection, "start" | "end"> | undefined = {};
  let start = 0;
  const close = (end: number): void => {
    if (settings) sections.up.push({ start, end, ...settings });
  };
  for (const match of text.matchAll(DIRECTIVE)) {
    const [whole, keyword, rest = "", block] = match;
    const end = match.index + whole.length;
    close(match.index);
    start = end;
    if (keyword?.toLowerCase() === "changeset") settings = runsOnMysql(rest) ? settingsOf(rest) : undefined;
    else if (settings && (keyword || block)) {
      const last = end - (block !== undefined && whole.endsWith("*/") ? 2 : 0);
      const previous = sections.down.at(-1);
      if (previous && text.slice(previous.end, match.index).trim() === "") previous.end = last;
      else sections.down.push({ start: last - (block ?? rest).length, end: last });
    }
  }
  close(text.length);
  return sections;
}

export const liquibase: Markers = {
  format: "liquibase",
  isIn: (text) => /^[ \t]*--[ \t]*liquibase formatted\b/im.test(text.slice(0, 4096)),
  cut,
};
