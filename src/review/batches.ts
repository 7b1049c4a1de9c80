import { ScriptReader } from "../replay/script.js";
import type { Run } from "./plan.js";

// All stages' code together overflows a processor's caches. So a stage takes many statements before the next one does.

/** Bounds what a batch keeps in memory. */
const BATCH_TOKENS = 2000;

interface Opened {
  run: Run;
  reader: ScriptReader;
}

/** Gives each run a reader, and parses the files under review a batch at a time. */
export function* withReaders(runs: readonly Run[]): Generator<Opened> {
  for (let at = 0; at < runs.length; ) {
    const batch: Opened[] = [];
    for (let room = BATCH_TOKENS; room > 0 && at < runs.length; at++) {
      const run = runs[at] as Run;
      const reader = new ScriptReader(run.source, run.sections);
      // The history is skimmed as it runs, since what is worth parsing depends on what came before.
      room -= run.state === "history" ? room : reader.readAhead(room);
      batch.push({ run, reader });
    }
    yield* batch;
  }
}

/** Work that waits, in order, until there is a batch of it. */
export class Backlog {
  private waiting: (() => void)[] = [];
  private tokens = 0;

  add(work: () => void, tokens = 0): void {
    this.waiting.push(work);
    this.tokens += tokens;
    if (this.tokens >= BATCH_TOKENS) this.flush();
  }

  flush(): void {
    for (const work of this.waiting) work();
    this.waiting = [];
    this.tokens = 0;
  }
}
