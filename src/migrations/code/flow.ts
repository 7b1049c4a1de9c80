import { LIMITS } from "../../base/limits.js";
import { count } from "../../base/text.js";
import type { ExitKind } from "./syntax.js";
import { type Dict, PastLimit, UNKNOWN, UNSURE, unsure, type Value } from "./values.js";

/** Thrown to leave a function or a loop. */
export class Exit {
  constructor(
    readonly how: ExitKind,
    readonly value: Value,
  ) {}
}

type Write = [holder: Dict, name: string, previous: Value];

/** The value, if all are the same. */
const merged = (values: readonly Value[]): Value =>
  values.every((value) => value === values[0]) ? values[0] : UNKNOWN;

/** Follows code whose conditions may be unknown. Each way is then taken, and what they disagree on becomes unknown. */
export class Flow {
  private doubts = 0;
  /** Exits that may have been taken, so that what follows only may run. */
  private pending: Exit[] = [];
  private writes: Write[] | undefined;
  private grown: Set<Value[]> | undefined;

  get isConditional(): boolean {
    return this.doubts > 0 || this.pending.length > 0;
  }

  set(holder: Dict, name: string, value: Value): void {
    this.writes?.push([holder, name, holder.get(name)]);
    holder.set(name, value);
  }

  push(list: Value[], items: readonly Value[]): void {
    if (list.length + items.length > LIMITS.listLength)
      throw new PastLimit(`it builds a list of more than ${count(LIMITS.listLength, "item")}`);
    this.grown?.add(list);
    list.push(...items);
    if (this.pending.some(({ how }) => how !== "return")) unsure(list, "doubtful");
  }

  /** Runs one way, and undoes its writes. */
  private attempt(way: () => Value): { value: Value; exit?: Exit; written: Write[] } {
    const [outerWrites, outerGrown] = [this.writes, this.grown];
    const [writes, grown]: [Write[], Set<Value[]>] = [[], new Set()];
    const written: Write[] = [];
    [this.writes, this.grown] = [writes, grown];
    this.doubts++;
    try {
      return { value: way(), written };
    } catch (exit) {
      if (exit instanceof Exit) return { value: undefined, exit, written };
      throw exit;
    } finally {
      this.doubts--;
      [this.writes, this.grown] = [outerWrites, outerGrown];
      for (const [holder, name] of writes) written.push([holder, name, holder.get(name)]);
      for (const [holder, name, previous] of writes.reverse()) holder.set(name, previous);
      for (const list of grown) unsure(list, "doubtful");
    }
  }

  /** One of these ways is taken. One that throws fails the migration, so nothing follows from it. */
  either(...ways: (() => Value)[]): Value {
    const outcomes = ways.map((way) => this.attempt(way)).filter(({ exit }) => exit?.how !== "throw");
    const settled = outcomes
      .flatMap(({ written }) => written)
      .map(([holder, name]): Write => {
        const valueIn = (written: Write[]): Value =>
          (written.find((write) => write[0] === holder && write[1] === name) ?? [holder, name, holder.get(name)])[2];
        return [holder, name, merged(outcomes.map(({ written }) => valueIn(written)))];
      });
    for (const [holder, name, value] of settled) this.set(holder, name, value);
    const exits = outcomes.flatMap(({ exit }) => exit ?? []);
    const staying = outcomes.filter(({ exit }) => !exit);
    if (staying.length > 0) {
      this.pending.push(...exits);
      return merged(staying.map(({ value }) => value));
    }
    // All ways leave. The one that skips the least is taken, and the others may have been.
    const taken = exits.find(({ how }) => how === "continue") ?? exits.find(({ how }) => how === "break") ?? exits[0];
    this.pending.push(...exits.filter((exit) => exit !== taken));
    throw taken ?? new Exit("throw", UNKNOWN);
  }

  perhaps(way: () => Value): Value {
    return this.either(way, () => undefined);
  }

  /** Runs `work` up to its end or an exit of this kind. `isSure` is false if such an exit only may have been taken. */
  until(how: ExitKind, work: () => Value): { value: Value; hasLeft: boolean; isSure: boolean } {
    const start = this.pending.length;
    let [value, hasLeft]: [Value, boolean] = [undefined, false];
    let others: Exit[] = [];
    try {
      value = work();
    } catch (exit) {
      if (!(exit instanceof Exit) || exit.how !== how) throw exit;
      [value, hasLeft] = [exit.value, true];
    } finally {
      if (this.pending.length > start) {
        const own = this.pending.splice(start);
        others = own.filter((exit) => exit.how === how);
        this.pending.push(...own.filter((exit) => exit.how !== how));
      }
    }
    return { value: merged([value, ...others.map((exit) => exit.value)]), hasLeft, isSure: others.length === 0 };
  }

  /** Whether an exit may have been taken since `mark` was read from here. */
  get exitsPending(): number {
    return this.pending.length;
  }

  /** A loop over a list. Where the list may have more items, one more round gets an unknown one. */
  each(items: Value[], round: (item: Value, index: Value) => Value, beforeUnknown: () => void): Value[] {
    const results: Value[] = [];
    let state = UNSURE.get(items);
    const play = (item: Value, index: Value): undefined => {
      const { value, hasLeft, isSure } = this.until("continue", () => round(item, index));
      if (!hasLeft || value !== undefined) results.push(value);
      if (!isSure) state ??= "doubtful";
    };
    const isDoubtful = state === "doubtful";
    this.until("break", () => {
      for (const [index, item] of [...items].entries())
        if (isDoubtful) this.perhaps(() => play(item, index));
        else play(item, index);
      if (state !== "partial") return undefined;
      beforeUnknown();
      return this.perhaps(() => play(UNKNOWN, UNKNOWN));
    });
    return unsure(results, state);
  }
}
