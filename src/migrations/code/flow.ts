import type { Conditions, Way } from "../sending/guarded.js";
import { Variables } from "./scope.js";
import type { ExitKind } from "./syntax.js";
import { Dict, limitListLength, oneOf, SHOWN, tick, UNKNOWN, UNSURE, Unknown, unsure, type Value } from "./values.js";

/** Thrown to leave a function or a loop. */
export class Exit {
  constructor(
    readonly how: ExitKind,
    readonly value: Value,
  ) {}
}

/** A write to a map or a variable, or the growth of a list. */
type Mutation = { holder: Dict; name: string; had: boolean; previous: Value } | { list: Value[]; wasSure: boolean };

/** A point from which changes are noted, since they may not happen. What is made after `time` needs no note. */
interface Mark {
  position: number;
  time: number;
}

interface WayEnd {
  value: Value;
  exit?: Exit;
  written: Map<Dict, Map<string, Value>>;
}

/** Each round makes more values unknown, and few loops have a longer chain of them. */
const MOST_ROUNDS = 5;

/** Follows code whose conditions may be unknown. Each way is then taken, and what they disagree on becomes unknown. */
export class ControlFlow implements Conditions {
  /** The ways that lead here, outermost first. */
  readonly ways: Way[] = [];
  private catchers = 0;
  /** Exits that may have been taken, so that what follows only may run. */
  private pending: (Mark & { exit: Exit })[] = [];
  private readonly journal: Mutation[] = [];
  /** The time of the innermost mark that is not an exit's. */
  private watchedSince = 0;
  private readonly listsBorn = new WeakMap<Value[], number>();

  get isConditional(): boolean {
    return this.ways.length > 0 || this.pending.length > 0;
  }

  /** How many conditions that are not known lead here. */
  get depth(): number {
    return this.ways.length + this.pending.length;
  }

  newList(): Value[] {
    const list: Value[] = [];
    this.listsBorn.set(list, tick());
    return list;
  }

  private bornAt(holder: Dict | Value[]): number {
    return holder instanceof Dict ? holder.born : (this.listsBorn.get(holder) ?? 0);
  }

  /** Whether a change to it is sure to happen, if it exists at all. */
  owns(holder: Dict | Value[]): boolean {
    return this.bornAt(holder) >= Math.max(this.watchedSince, this.pending.at(-1)?.time ?? 0);
  }

  set(holder: Dict, name: string, value: Value): void {
    if (!this.owns(holder)) this.journal.push({ holder, name, had: holder.has(name), previous: holder.get(name) });
    holder.set(name, value);
  }

  push(list: Value[], items: readonly Value[]): void {
    limitListLength(list.length + items.length);
    if (!this.owns(list)) this.journal.push({ list, wasSure: !UNSURE.has(list) });
    list.push(...items);
  }

  private mark(): Mark {
    return { position: this.journal.length, time: tick() };
  }

  /** Notes the changes that `work` makes. */
  private watching<Result>(work: (mark: Mark) => Result): Result {
    const [outer, mark] = [this.watchedSince, this.mark()];
    this.watchedSince = mark.time;
    try {
      return work(mark);
    } finally {
      this.watchedSince = outer;
    }
  }

  private changesSince({ position, time }: Mark): Mutation[] {
    return this.journal
      .slice(position)
      .filter((change) => this.bornAt("list" in change ? change.list : change.holder) < time);
  }

  /** The code after a mark may have stopped at any point, so any of its changes may be missing. */
  private doubtSince(mark: Mark): void {
    for (const change of this.changesSince(mark))
      if ("list" in change) unsure(change.list, "doubtful");
      else if (change.had || !(change.holder instanceof Variables)) {
        const { holder, name, had, previous } = change;
        if (had && previous === holder.get(name)) continue;
        holder.isPartial ||= !had;
        this.set(holder, name, oneOf([previous, holder.get(name), UNKNOWN]));
      }
  }

  /** Runs one way, and undoes its writes. A list that it grew keeps the items, which are then in doubt. */
  private attempt(way: () => Value, place: Way): WayEnd {
    const written: WayEnd["written"] = new Map();
    return this.watching(({ position }) => {
      this.ways.push(place);
      try {
        return { value: way(), written };
      } catch (exit) {
        if (exit instanceof Exit) return { value: undefined, exit, written };
        throw exit;
      } finally {
        this.ways.pop();
        for (const change of this.journal.splice(position).reverse()) {
          if ("list" in change) {
            unsure(change.list, "doubtful");
            this.journal.push(change);
            continue;
          }
          const { holder, name, had, previous } = change;
          const own = written.get(holder) ?? new Map<string, Value>();
          if (!own.has(name)) written.set(holder, own.set(name, holder.get(name)));
          if (had) holder.set(name, previous);
          else holder.delete(name);
        }
        for (const exit of this.pending) exit.position = Math.min(exit.position, position);
      }
    });
  }

  private merge(outcomes: readonly WayEnd[]): void {
    const mergeOne = (holder: Dict, name: string) => {
      const writers = outcomes.flatMap(({ written }) => written.get(holder) ?? []).filter((own) => own.has(name));
      const isSure = writers.length === outcomes.length;
      const values = writers.map((own) => own.get(name));
      return { holder, name, isSure, value: oneOf(isSure ? values : [...values, holder.get(name)]) };
    };
    const writes = outcomes.flatMap(({ written }) => [...written]);
    const merged = writes.flatMap(([holder, own]) => [...own.keys()].map((name) => mergeOne(holder, name)));
    for (const { holder, name, isSure, value } of merged) {
      const isInDoubt = !isSure && !holder.has(name) && !(holder instanceof Variables);
      holder.isPartial ||= isInDoubt;
      this.set(holder, name, isInDoubt ? oneOf([value, UNKNOWN]) : value);
    }
  }

  /** A throw with nothing to catch it fails the migration, so nothing follows from it. */
  private goesOnAfter(exit: Exit | undefined): boolean {
    return exit?.how !== "throw" || this.catchers > 0;
  }

  /** One of these ways is taken. */
  either(...ways: (() => Value)[]): Value {
    const outcomes = ways
      .map((way, index) => this.attempt(way, { fork: ways, index }))
      .filter(({ exit }) => this.goesOnAfter(exit));
    this.merge(outcomes);
    const exits = outcomes.flatMap(({ exit }) => exit ?? []);
    const staying = outcomes.filter(({ exit }) => !exit);
    // Where all ways leave, the one that skips the least is taken, and the others may have been.
    const least = ["continue", "break", "return", "throw"].flatMap((how) => exits.filter((exit) => exit.how === how));
    const taken = staying.length > 0 ? undefined : (least[0] ?? new Exit("throw", UNKNOWN));
    for (const exit of exits) if (exit !== taken) this.pending.push({ ...this.mark(), exit });
    if (taken) throw taken;
    return oneOf(staying.map(({ value }) => value));
  }

  perhaps(way: () => Value): Value {
    return this.either(way, () => undefined);
  }

  /** Whether `work` changes anything that was there before it. It tells only where changes are noted, as under a condition. */
  observing(work: () => Value): { value: Value; hasChanged: boolean } {
    return this.isConditional ? this.noting(work, tick()) : { value: work(), hasChanged: true };
  }

  /** Whether `work` changes anything that was made before `time`. */
  noting(work: () => Value, time: number): { value: Value; hasChanged: boolean } {
    return this.watching(({ position }) => ({
      value: work(),
      hasChanged: this.changesSince({ position, time }).length > 0,
    }));
  }

  /** Runs what may run any number of times. It runs again until it meets every value that it changes as unknown. */
  repeatedly(round: () => Value): Value {
    const results: Value[] = [];
    const isNews = (change: Mutation): boolean => {
      if ("list" in change) return change.wasSure;
      if (!change.had) return !(change.holder instanceof Variables);
      return !(change.previous instanceof Unknown) && change.previous !== change.holder.get(change.name);
    };
    const play = (mark: Mark): boolean => {
      results.push(this.perhaps(round));
      const changes = this.changesSince(mark);
      for (const change of changes) if ("list" in change) unsure(change.list, "partial");
      return changes.some(isNews);
    };
    while (this.watching(play) && results.length < MOST_ROUNDS);
    return oneOf(results);
  }

  /** Runs `work` up to its end or an exit of this kind. `isSure` is false if such an exit only may have been taken. */
  until(how: ExitKind, work: () => Value): { value: Value; hasLeft: boolean; isSure: boolean } {
    const start = this.pending.length;
    let value: Value;
    let left: Exit | undefined;
    try {
      value = work();
    } catch (exit) {
      if (!(exit instanceof Exit)) throw exit;
      left = exit;
    }
    const own = this.pending.splice(start);
    const possible = own.filter(({ exit }) => exit.how === how);
    this.pending.push(...own.filter(({ exit }) => exit.how !== how));
    const [first, last] = [possible[0], possible.at(-1)];
    if (first && last) this.doubtSince({ position: first.position, time: last.time });
    const values = possible.map(({ exit }) => exit.value);
    if (!left || left.how === how) values.unshift(left ? left.value : value);
    else if (!first || how === "throw") throw left;
    // An exit that leads further out is taken only if none of this kind was.
    else if (this.goesOnAfter(left)) this.pending.push({ ...this.mark(), exit: left });
    return { value: oneOf(values), hasLeft: left !== undefined, isSure: !first };
  }

  /** Any statement of the body may fail, so each handler may run, and may find any part of the body undone. */
  catching(body: () => Value, handlers: readonly (() => Value)[]): Value {
    let ending: (() => Value)[] = [];
    const mark = this.watching((own) => {
      this.catchers++;
      try {
        const { value, hasLeft } = this.until("throw", body);
        if (!hasLeft) ending = [() => value];
      } catch (exit) {
        if (!(exit instanceof Exit)) throw exit;
        ending = [() => rethrow(exit)];
      } finally {
        this.catchers--;
      }
      return own;
    });
    const handling = handlers.map((handler) => () => {
      this.doubtSince(mark);
      return handler();
    });
    return this.either(...ending, ...handling);
  }

  /** A loop over a list. Where the list may have more items, further rounds get an unknown one. */
  each(items: Value[], round: (item: Value, index: Value) => Value): Value[] {
    const results: Value[] = [];
    const state = UNSURE.get(items);
    const play = (item: Value, index: Value): undefined => {
      const { value, hasLeft, isSure } = this.until("continue", () => round(item, index));
      if (!hasLeft || value !== undefined) results.push(value);
      if (!isSure) unsure(results, "doubtful");
    };
    const watched = [items, ...(SHOWN.get(items) ?? [])].map((list) => ({ list, atStart: [...list] }));
    const { isSure } = this.until("break", () => {
      for (const [index, item] of [...items].entries())
        if (state) this.perhaps(() => play(item, UNKNOWN));
        else play(item, index);
      // A list that its own loop changes has rounds that were not played.
      const hasChanged = watched.some(
        ({ list, atStart }) =>
          list.length !== atStart.length || list.some((item, index) => !Object.is(item, atStart[index])),
      );
      const isOpen = UNSURE.get(items) === "partial" || hasChanged;
      if (isOpen) this.repeatedly(() => play(UNKNOWN, UNKNOWN));
      return unsure(results, isOpen ? "partial" : state);
    });
    return unsure(results, isSure ? state : "partial");
  }
}

function rethrow(exit: Exit): never {
  throw exit;
}
