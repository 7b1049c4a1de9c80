import { type CaseOf, type Facts, type Rule, type Verdict, verdictOf } from "../../rules/rule.js";
import type { TableChange } from "../../schema/change.js";
import { type Column, covers, knownType, rowKeysOf, sameName } from "../../schema/table.js";
import { printType, sameType } from "../../schema/types.js";
import { quoteIfNeeded } from "../../sql/print.js";
import { clip, code, listed } from "../../text.js";
import { compareTypes } from "./compatibility.js";
import type { ColumnUse, Reader } from "./reader.js";
import { RULES } from "./rules.js";

/** What the rest of the statement, and the statements just before it, mean for one change. */
export interface Circumstances {
  /** Lower-case names of the columns that the statement drops or renames. */
  freed: ReadonlySet<string>;
  /** Whether a DELETE has just removed all rows of the table, or of these partitions. */
  emptied(change: TableChange, partitions: readonly string[]): boolean;
}

type Of<Kind> = Extract<TableChange, { kind: Kind }>;

export const viewLabel = (link: string | null): string => (link === null ? "any Search View on it" : code(link));

/** What one change does to one view. */
export class Judge {
  /** The view reads the table, but not the column that changes. */
  untouched = false;

  constructor(
    private readonly change: TableChange,
    private readonly reader: Reader,
    private readonly circumstances: Circumstances,
  ) {}

  verdict(): Verdict | undefined {
    const { change } = this;
    switch (change.kind) {
      case "create-table":
        return undefined;
      case "drop-table":
        return this.say(RULES.dropTable);
      case "rename-table":
        return this.say(RULES.renameTable);
      case "truncate":
        return this.removal(RULES.truncate, []);
      case "add-column":
        return this.say(
          RULES.addColumn,
          this.column(change.after.name),
          !change.duplicate && this.takesReadName(change.after.name) ? "replaces" : undefined,
        );
      case "drop-column":
        return this.dropColumn(change);
      case "rename-column":
        return this.renameColumn(change);
      case "modify-column":
        return this.modifyColumn(change);
      case "column-attribute":
        return this.say(RULES.columnAttributes, this.column(change.name));
      case "primary-key":
        return this.say(
          RULES.primaryKey,
          {},
          change.after && !change.before && change.table.complete ? "added" : undefined,
        );
      case "drop-index": {
        const losesRowKey =
          change.before &&
          !change.after &&
          rowKeysOf(change.table).includes(change.before) &&
          change.table.presence === "created";
        return this.say(RULES.index, { index: code(change.name) }, losesRowKey ? "rowKey" : undefined);
      }
      case "add-index":
      case "alter-index":
        return this.say(RULES.index);
      case "add-foreign-key":
        return change.after.cascade
          ? this.say(RULES.cascade, { action: code(change.after.cascade) })
          : this.say(RULES.table);
      case "table-option":
        return this.option(change);
      case "lifecycle-policy":
        return this.say(RULES.expiry);
      case "tablespace":
        return this.say(change.operation === "import" ? RULES.importTablespace : RULES.discardTablespace);
      case "partition":
        return this.partition(change);
      case "other":
        return this.say(RULES.table);
    }
  }

  say<R extends Rule>(rule: R, facts: Facts = {}, circumstance?: CaseOf<R>): Verdict {
    const { link } = this.reader;
    this.untouched = circumstance === "unread";
    facts.table = code(this.change.table.name);
    facts.view = viewLabel(link);
    return verdictOf(rule, link, this.change.span, facts, circumstance);
  }

  private column(name: string): Facts {
    return { column: code(`${this.change.table.name}.${name}`) };
  }

  private isRowKey(name: string): boolean {
    return rowKeysOf(this.change.table).some((index) => covers(index, name));
  }

  /** A view depends on its tables' keys, whether or not it selects them. */
  private useOf(name: string, column: Column | undefined): ColumnUse | undefined {
    const use = this.reader.use(name, column);
    if (!this.isRowKey(name)) return use;
    return use && { ...use, role: "key" };
  }

  private takesReadName(name: string): boolean {
    const use = this.reader.use(name, undefined);
    return use !== undefined && (use.vacated || this.circumstances.freed.has(name.toLowerCase()));
  }

  private dropColumn({ name, before }: Of<"drop-column">): Verdict | undefined {
    const role = this.useOf(name, before)?.role ?? "unread";
    // The change to the table's own key is a finding already.
    if (this.isRowKey(name)) return undefined;
    return this.say(RULES.dropColumn, this.column(name), role === "selected" ? undefined : role);
  }

  private renameColumn({ name, to, before }: Of<"rename-column">): Verdict {
    const facts = { ...this.column(name), from: code(name), to: code(to) };
    if (this.useOf(name, before))
      return this.say(RULES.renameColumn, facts, sameName(name, to) ? "respelled" : undefined);
    return this.say(RULES.renameColumn, facts, this.takesReadName(to) ? "replaces" : "unread");
  }

  private modifyColumn({ name, before, after }: Of<"modify-column">): Verdict | undefined {
    // The rename in the same clause decides.
    if (!sameName(name, after.name)) return undefined;
    const facts = this.column(name);
    const use = this.useOf(name, before);
    const regenerated = after.generated && before && before.generated?.expression !== after.generated.expression;
    if (use && regenerated) return this.say(RULES.generatedColumn, facts);
    const previous = knownType(before);
    if (previous && sameType(previous, after.type)) return this.say(RULES.columnAttributes, facts);
    if (!use) return this.say(RULES.changeType, facts, "unread");

    const comparison = compareTypes(use.type, after.type);
    facts.before = use.type ? code(clip(printType(use.type), 80)) : "its old type";
    facts.after = code(clip(printType(after.type), 80));
    facts.why = comparison?.why ?? "";
    if (use.type && sameType(use.type, after.type))
      return this.say(RULES.changeType, { ...facts, why: "That is the type it was built for." }, "compatible");
    return this.say(
      RULES.changeType,
      facts,
      use.role === "key" && comparison?.verdict === "undecided" ? "key" : comparison?.verdict,
    );
  }

  private option({ option: { name, value } }: Of<"table-option">): Verdict {
    const expires =
      (name === "TTL" && value !== "") ||
      (name === "STORAGE" && sameName(value, "OSS")) ||
      (name === "ENGINE" && /^(csv|orc)$/i.test(value));
    if (expires) return this.say(RULES.expiry);
    return this.say(RULES.table, {}, name === "ENGINE" && sameName(value, "BLACKHOLE") ? "blackhole" : undefined);
  }

  private partition({ operation, names, lostValues }: Of<"partition">): Verdict {
    switch (operation) {
      case "drop":
        return this.removal(RULES.dropPartition, names);
      case "truncate":
        return this.removal(RULES.truncatePartition, names);
      case "exchange":
        return this.say(RULES.exchangePartition);
      case "repair":
        return this.say(RULES.repairPartition);
      case "import":
        return this.say(RULES.importTablespace);
      case "discard":
        return this.say(RULES.discardTablespace);
      case "reorganize": {
        const circumstance = !lostValues ? "unknownValues" : lostValues.length > 0 ? "losesValues" : undefined;
        return this.say(RULES.reorganizePartition, { values: listed((lostValues ?? []).map(code)) }, circumstance);
      }
      default:
        return this.say(RULES.partitionLayout);
    }
  }

  private removal(rule: typeof RULES.truncate, partitions: string[]): Verdict {
    const scope = partitions.length > 0 ? ` PARTITION (${partitions.map(quoteIfNeeded).join(", ")})` : "";
    const deletion = code(`DELETE FROM ${quoteIfNeeded(this.change.table.name)}${scope}`);
    return this.say(rule, { deletion }, this.circumstances.emptied(this.change, partitions) ? "emptied" : undefined);
  }
}
