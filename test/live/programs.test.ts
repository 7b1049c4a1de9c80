// PROGRAMS says how many programs to write in each language, and SEED where to start.

import { expect, test } from "vitest";
import { compare } from "./programs/compare.js";
import { javascript } from "./programs/javascript.js";
import { php } from "./programs/php.js";
import { python } from "./programs/python.js";
import { ruby } from "./programs/ruby.js";

const SEED = Number(process.env.SEED ?? 20261227);
const PROGRAMS = Number(process.env.PROGRAMS ?? 300);
const PER_PROCESS = 500;
/** Calling everything `unchecked` would miss nothing, too. */
const LEAST_EXACT_SHARE = 0.4;

test.each([javascript, python, ruby, php])(
  "each schema call that a program in $name makes is reported or unchecked",
  async (language) => {
    const results = [];
    for (let done = 0; done < PROGRAMS; done += PER_PROCESS) {
      const seeds = Array.from({ length: Math.min(PER_PROCESS, PROGRAMS - done) }, (_, index) => SEED + done + index);
      results.push(...(await compare(language, seeds)));
    }
    const having = (wanted) => results.filter(({ outcome }) => outcome === wanted);
    const tally = ["exact", "cautious", "unchecked", "missed"].map((outcome) => `${having(outcome).length} ${outcome}`);
    console.info(`${language.name}: ${tally.join(", ")}`);
    const shortestMisses = having("missed").sort((one, other) => one.body.length - other.body.length);
    expect(shortestMisses.slice(0, 5)).toEqual([]);
    expect(having("exact").length / PROGRAMS).toBeGreaterThan(LEAST_EXACT_SHARE);
  },
  60_000 + PROGRAMS * 100,
);
