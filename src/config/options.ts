import { UsageError } from "../errors.js";
import { CLASSES, type Class } from "../rules/classes.js";
import { TARGETS } from "../targets/index.js";
import { clip, oneLine } from "../text.js";

export const TARGET_NAMES = TARGETS.map(({ name }) => name);
export const FAIL_ON_VALUES = [...CLASSES.filter((name) => name !== "normal"), "none"];

/** What the user gives as inputs or flags. Each goes before its key in the config file. */
export interface Options {
  migrations?: string[] | undefined;
  database?: string | undefined;
  targets?: string[] | undefined;
  failOn?: Class[] | undefined;
  config?: string | undefined;
}

export const wordsOf = (value: string | readonly string[]): string[] =>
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

/** `name` is what the user calls the option. */
export function parseWords(name: string, value: string, allowed: readonly string[]): string[] {
  const words = wordsOf(value);
  const problem = problemWith(words, allowed);
  if (problem) throw new UsageError(`${name}: ${problem}.`);
  return words;
}

export const parseTargets = (name: string, value: string | undefined): string[] | undefined =>
  value === undefined ? undefined : parseWords(name, value, TARGET_NAMES);

export const parseFailOn = (name: string, value: string | undefined): Class[] | undefined =>
  value === undefined ? undefined : classesIn(parseWords(name, value, FAIL_ON_VALUES));

export function parseChoice<T extends string>(name: string, value: string, allowed: readonly T[]): T {
  const choice = allowed.find((word) => word === value.toLowerCase());
  if (choice) return choice;
  throw new UsageError(`${name}: ${problemWith([value], allowed)}.`);
}
