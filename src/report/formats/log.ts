import { oneLine } from "../../base/text.js";

/** One line of output that cannot pass for a terminal's escape code or a runner's workflow command. */
export const logLine = (text: string): string =>
  oneLine(text.replaceAll("\t", " "))
    .replace(/^(\s*):(?=:)/, "$1: ")
    .replaceAll("##[", "## [");

/** A heading, with its lines indented below it. */
export const logSection = (heading: string, lines: readonly string[]): string =>
  [heading, ...lines.map((line) => `  ${line}`)].map(logLine).join("\n");
