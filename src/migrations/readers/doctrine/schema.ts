import { remembered } from "../../../base/collections.js";
import { code } from "../../../base/text.js";
import { nameKey } from "../../../sql/names.js";
import type { Call } from "../../code/call.js";
import type { Evaluator } from "../../code/evaluator.js";
import { builder, type Host, oneOf, truthValue, UNKNOWN, unsure, type Value } from "../../code/values.js";
import type { Site } from "../../sending/sender.js";
import { CLAUSE, tableSql } from "../../sending/specs.js";
import { NotKnown } from "../../sending/unknown.js";
import { Comparison } from "./comparison.js";
import { Parts, type Removal } from "./parts.js";
import type { DoctrineSettings } from "./settings.js";
import { bareName, DraftTable } from "./table.js";

const RENAMING = "DBAL knows no rename of a table: it creates an empty one, and drops the old one with its rows.";

/** The `Schema` object that a step is handed. What is done to it is sent once the step has returned. */
export class DraftSchema {
  private readonly tables = new Parts<DraftTable>();
  private readonly opened = new Map<string, DraftTable>();
  private readonly renamed = new Set<Site>();

  constructor(
    private readonly settings: DoctrineSettings,
    private readonly evaluator: Evaluator,
  ) {}

  private existing(name: string): DraftTable {
    return remembered(this.opened, nameKey(name), () => new DraftTable(name, false, this.settings, this.evaluator));
  }

  private getTable(name: string): Value {
    const own = this.tables.addition(name);
    if (!own) return this.existing(name).host();
    // Where a guard has created it, the database may have had it already.
    const mayBeOld = own.site.conditional && this.evaluator.sender.schema.hasTable(name) !== false;
    return mayBeOld ? oneOf([own.part.host(), this.existing(name).host()]) : own.part.host();
  }

  private createTable({ args, site }: Call): Host {
    const name = bareName(args[0], "table");
    if (this.tables.removal(name))
      throw new NotKnown(`DBAL compares the new ${code(name)} with the one that was dropped`);
    const table = new DraftTable(name, true, this.settings, this.evaluator);
    this.tables.add(table, site);
    return table.host();
  }

  private renameTable({ args, site }: Call): void {
    const [from, to] = [bareName(args[0], "table"), bareName(args[1], "new name")];
    const own = this.tables.addition(from)?.part;
    const table = own ?? this.existing(from);
    if (!own) {
      this.opened.delete(nameKey(from));
      this.tables.remove(from, site);
      this.tables.add(table, site);
      this.renamed.add(site);
    }
    table.name = to;
  }

  host(): Host {
    const { sender, net } = this.evaluator;
    const host: Host = builder("Doctrine's schema", {
      getTable: ({ args }) => this.getTable(bareName(args[0], "table")),
      hasTable: ({ args: [name] }) =>
        typeof name === "string"
          ? truthValue(net.answers.note(this.tables.has(bareName(name), sender.schema.hasTable(bareName(name)))))
          : UNKNOWN,
      getTables: () =>
        unsure(
          sender.schema.tableNames().map((name) => this.getTable(name)),
          "partial",
        ),
      getName: () => UNKNOWN,
      createTable: (call) => this.createTable(call),
      dropTable: ({ args, site }) => {
        this.tables.remove(bareName(args[0], "table"), site);
        return host;
      },
      renameTable: (call) => {
        this.renameTable(call);
        return host;
      },
    });
    return host;
  }

  /** DBAL first drops a table's own foreign keys and, before version 4, those that point at it. */
  private dropForeignKeys({ name }: Removal): void {
    const { sender } = this.evaluator;
    const inward = this.settings.version.isAtLeast("4") ? [] : sender.schema.foreignKeysTo(name);
    for (const { child, key } of inward)
      if (!this.tables.removal(child) && !this.opened.get(nameKey(child))?.keys.removal(key.name))
        sender.alter(child, CLAUSE.dropForeignKey(key.name));
    for (const key of sender.schema.table(name).foreignKeys) sender.alter(name, CLAUSE.dropForeignKey(key.name));
  }

  send(): void {
    const { sender } = this.evaluator;
    const { added, removed } = this.tables;
    const compare = (table: DraftTable, work: (comparison: Comparison) => void): void =>
      sender.about(table.name, () => work(new Comparison(table, sender, this.settings)));
    for (const { part, site } of added)
      sender.resume(site, () => {
        if (part.isNew) compare(part, (comparison) => comparison.create());
        else sender.send(`CREATE TABLE ${tableSql(part.name)} LIKE ${tableSql(part.before.name)}`);
      });
    for (const { part } of added)
      compare(part, (comparison) => (part.isNew ? comparison.addForeignKeys() : comparison.alter()));
    // The keys that a migration removes itself must be gone before their parent is.
    const kept = [...this.opened.values()].filter(({ name }) => this.tables.removal(name)?.site.conditional !== false);
    for (const table of kept) compare(table, (comparison) => comparison.alter());
    for (const removal of removed) sender.resume(removal.site, () => this.dropForeignKeys(removal));
    for (const { name, site } of removed)
      sender.resume(site, () => sender.dropTable(name, false, this.renamed.has(site) ? RENAMING : undefined));
  }
}
