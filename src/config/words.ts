import { clip, oneLine } from "../base/text.js";
import { CLASSES, type Class } from "../rules/classes.js";

export const FAIL_ON_VALUES = [...CLASSES.filter((name) => name !== "normal"), "none"];

export const splitWords = (value: string | readonly string[]): string[] =>
  [value].flat().flatMap((text) =>
    text
      .toLowerCase()
      .split(/[\s,]+/)
      .filter(Boolean),
  );

/** Says what is wrong with a list of words, if anything is. */
export function problemWith(words: readonly string[], allowed: readonly string[]): string | undefined {
  const wrong = words.find((word) => !allowed.includes(word));
  const choices = `the allowed values are ${allowed.join(", ")}`;
  if (wrong !== undefined) return `"${clip(oneLine(wrong), 60)}" is not known; ${choices}`;
  if (words.length === 0) return `it is empty; ${choices}`;
  return words.includes("none") && words.some((word) => word !== "none") ? '"none" cannot go with a class' : undefined;
}

export const classesIn = (words: readonly string[]): Class[] => CLASSES.filter((name) => words.includes(name));
