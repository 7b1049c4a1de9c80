import { unique } from "../base/collections.js";
import { nameKey } from "../sql/names.js";
import { either, NULL, type TextValue, UNKNOWN_TEXT } from "./values.js";

/** What a stretch of statements made of the variables that it set. Undefined is a variable that is not set. */
export type Settled = Map<string, TextValue | undefined>;

/** A connection's variables: `@name`, `prepared name`, and those of routines. */
export class ConnectionVariables {
  private readonly values = new Map<string, TextValue>();
  /** Those that this file has set. */
  private readonly recent = new Set<string>();
  private journal: [name: string, previous: TextValue | undefined][] | undefined;
  /** What a variable holds that nothing is known to have set. */
  private unset = NULL;

  get(name: string): TextValue | undefined {
    return this.values.get(name);
  }

  /** What it keeps when an assignment does not happen. */
  held(name: string): TextValue {
    return this.get(name) ?? this.unset;
  }

  set(name: string, value: TextValue | undefined): void {
    this.journal?.push([name, this.get(name)]);
    this.recent.add(name);
    if (value) this.values.set(name, value);
    else this.values.delete(name);
  }

  /** The next file may or may not run on the same connection. */
  startFile(): void {
    for (const name of this.recent) if (this.values.has(name)) this.values.set(name, either(this.held(name), NULL));
    this.recent.clear();
    this.unset = NULL;
  }

  /** Something unread has run, and may have set any user variable. */
  forgetAll(): void {
    this.unset = UNKNOWN_TEXT;
    for (const name of this.values.keys()) if (name.startsWith("@")) this.set(name, undefined);
  }

  /** Runs `work`, and gives what each variable held before each time that it was set. */
  private record(work: () => void): [name: string, previous: TextValue | undefined][] {
    const outer = this.journal;
    const journal: NonNullable<typeof outer> = [];
    this.journal = journal;
    work();
    this.journal = outer;
    return journal;
  }

  /** Runs `work` and undoes it. */
  tryOut(work: () => void): Settled {
    const journal = this.record(work);
    const settled: Settled = new Map(journal.map(([name]) => [name, this.get(name)]));
    this.record(() => {
      for (const [name, previous] of journal.reverse()) this.set(name, previous);
    });
    return settled;
  }

  /** Takes the outcomes of alternatives, one of which came about. */
  merge(outcomes: readonly Settled[]): void {
    for (const name of unique(outcomes.flatMap((outcome) => [...outcome.keys()])))
      this.set(
        name,
        either(...outcomes.map((outcome) => (outcome.has(name) ? outcome.get(name) : this.get(name)) ?? this.unset)),
      );
  }

  /** Runs `work`, which may stop anywhere. A variable then holds any value that it had on the way. */
  runBreakable(work: () => void): void {
    const journal = this.record(work);
    for (const entry of journal) this.journal?.push(entry);
    for (const [name, previous] of journal) this.set(name, either(this.held(name), previous ?? this.unset));
  }
}

/** The user variables that a text of SQL may set, without a parse. */
export const variablesSetIn = (sql: string): string[] =>
  sql.includes("@")
    ? (sql.match(/@[\w$.]+\s*:=|\b(?:INTO|SET)\s+@[\w$.]+(?:\s*,\s*@[\w$.]+)*/gi) ?? [])
        .flatMap((match) => match.match(/@[\w$.]+/g) ?? [])
        .map(nameKey)
    : [];
