// Every regular expression that a user wrote is run here, so that none can hang a review.

import type { RE2JS } from "re2js";
import type { Answer } from "./answer.js";
import { worstSteps } from "./backtracking.js";
import { TimedOut, withDeadline } from "./deadline.js";
import { LIMITS } from "./limits.js";

export interface UserPattern {
  test(text: string): Answer;
  /** The whole match and its groups. Null is a no, and undefined a maybe. */
  exec(text: string): readonly (string | undefined)[] | null | undefined;
}

/** A pattern as its user wrote it. One without a file is in the config. */
export interface WrittenPattern {
  text: string;
  file?: string;
  line?: number;
}

export interface Doubt extends WrittenPattern {
  reason: string;
}

/** Work of so few steps is not timed, so plain patterns still answer when the time is used up. */
const FREE_STEPS = 10_000;
/** Work of so few steps ends by itself. A deadline costs more than most matches do. */
const SHORT_STEPS = 10_000_000;
/** What one instruction of re2js costs at worst, in steps: to compile, and for each character that it reads. */
const COMPILE_STEPS = 1000;
const MATCH_STEPS = 100;
/** RE2 writes out `{n}`, up to this many times. */
const MOST_REPEATS = 1000;

let re2js: typeof RE2JS | undefined;
let spentMilliseconds = 0;
const doubts = new Map<string, Doubt>();

/** re2js is slow to load, and most runs have no pattern. */
export async function loadPatternEngine(): Promise<void> {
  re2js ??= (await import("re2js")).RE2JS;
}

/** All the patterns of one review share one allowance of time, which starts here. */
export function startPatternClock(): void {
  spentMilliseconds = 0;
  doubts.clear();
}

/** Ends a review, and gives the patterns that answered maybe in it. The next review has an allowance of its own. */
export function takePatternDoubts(): Doubt[] {
  const taken = [...doubts.values()];
  startPatternClock();
  return taken;
}

/** Does work of at most `steps` on the review's allowance. Throws TimedOut. */
export function onPatternClock<Result>(steps: number, work: () => Result): Result {
  if (steps <= FREE_STEPS) return work();
  if (spentMilliseconds >= LIMITS.allPatternsMilliseconds)
    throw new TimedOut(`the review's patterns together took more than ${LIMITS.allPatternsMilliseconds / 1000} s`);
  const start = performance.now();
  try {
    return steps <= SHORT_STEPS ? work() : withDeadline(LIMITS.patternMilliseconds, work);
  } finally {
    spentMilliseconds += performance.now() - start;
  }
}

/** A pattern that answers maybe to everything. */
export function unrunnable(origin: WrittenPattern, reason: string): UserPattern {
  const key = `${origin.file}\0${origin.text}`;
  const doubt = (): undefined => void (doubts.has(key) || doubts.set(key, { ...origin, reason }));
  return { test: doubt, exec: doubt };
}

/** The engine for a text, and the most steps that it takes. */
type Choice = (text: string) => [engine: UserPattern, steps: number];

/** A pattern that runs out of time is not tried again. */
function timed(origin: WrittenPattern, choose: Choice): UserPattern {
  let stopped: UserPattern | undefined;
  function run<Result>(text: string, ask: (engine: UserPattern) => Result): Result {
    if (stopped) return ask(stopped);
    try {
      const [engine, steps] = choose(text);
      return onPatternClock(steps, () => ask(engine));
    } catch (error) {
      // JavaScript finds that a pattern is too large only when it first runs it.
      if (!(error instanceof TimedOut || error instanceof SyntaxError)) throw error;
      stopped = unrunnable(origin, error instanceof TimedOut ? error.message : "it is too large");
      return ask(stopped);
    }
  }
  return {
    test: (text) => run(text, (engine) => engine.test(text)),
    exec: (text) => run(text, (engine) => engine.exec(text)),
  };
}

function compileLinear(source: string, ignoresCase: boolean): RE2JS {
  const engine = re2js;
  if (!engine) throw new Error("re2js is not loaded");
  const steps = source.length * (/\{\d/.test(source) ? MOST_REPEATS : 1) * COMPILE_STEPS;
  return onPatternClock(steps, () => engine.compile(source, ignoresCase ? engine.CASE_INSENSITIVE : 0));
}

const linearSteps = (compiled: RE2JS, text: string): number => compiled.programSize() * (text.length + 1) * MATCH_STEPS;

/** A pattern in RE2's syntax, which is Go's. Throws for what RE2 does not take. */
export function linearPattern(
  origin: WrittenPattern,
  source: string,
  ignoresCase: boolean,
): UserPattern & { groups?: number } {
  try {
    const compiled = compileLinear(source, ignoresCase);
    return { ...timed(origin, (text) => [compiled, linearSteps(compiled, text)]), groups: compiled.groupCount() };
  } catch (error) {
    if (error instanceof TimedOut) return unrunnable(origin, error.message);
    throw error;
  }
}

/** Null for what RE2 lacks, such as a look-ahead. */
function tryLinear(source: string, ignoresCase: boolean): RE2JS | null {
  try {
    return compileLinear(source, ignoresCase);
  } catch (error) {
    if (error instanceof TimedOut) throw error;
    return null;
  }
}

/**
 * An expression that starts at the start of the text. JavaScript runs it where it cannot backtrack far, and re2js
 * elsewhere. What re2js lacks is left to JavaScript, under a deadline.
 */
export function anchoredPattern(origin: WrittenPattern, expression: RegExp): UserPattern {
  const stepsFor = worstSteps(expression.source);
  let linear: RE2JS | null | undefined;
  return timed(origin, (text) => {
    const steps = stepsFor(text.length);
    if (steps <= SHORT_STEPS) return [expression, steps];
    if (linear === undefined) linear = tryLinear(expression.source, expression.ignoreCase);
    return linear ? [linear, linearSteps(linear, text)] : [expression, steps];
  });
}
