import type { Section } from "../../sql/reader.js";
import type { Format } from "../migration.js";

export interface UpSection extends Section {
  /** Set where a file holds many migrations that the tool records one by one. */
  changeset?: { id: string; repeatable: boolean };
}

export interface Sections {
  up: UpSection[];
  down: Section[];
  /** Where the down steps stand in comments: the text with those comment marks blanked. */
  downText?: string;
}

/** How one tool marks the parts of a file. */
export interface Markers {
  format: Format;
  isIn(text: string): boolean;
  cut(text: string): Sections;
}

/**
 * Cuts at each line that `marker` matches; its group 1 is the directive. `up` and `down` turn the direction, and
 * any other one only ends a statement. Text before the first marker counts as up, so that nothing escapes review.
 */
export function cutAtDirectives(text: string, marker: RegExp): Sections {
  const sections: Sections = { up: [], down: [] };
  let direction: "up" | "down" = "up";
  let start = 0;
  for (const match of text.matchAll(marker)) {
    const directive = match[1]?.toLowerCase();
    sections[direction].push({ start, end: match.index });
    start = match.index + match[0].length;
    if (directive === "up" || directive === "down") direction = directive;
  }
  sections[direction].push({ start, end: text.length });
  return sections;
}
