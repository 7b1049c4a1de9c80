import type { Span } from "../base/source.js";
import type {
  AlterTable,
  Collated,
  CreateTable,
  DatabaseStatement,
  DropTable,
  Node,
  ObjectStatement,
  QualifiedName,
  RenameTable,
} from "../sql/ast.js";
import { sameName } from "../sql/names.js";
import { type AlterContext, alterTable, renamed } from "./alter.js";
import type { Catalog } from "./catalog.js";
import { type Change, type Qualify, type TableEffect, tableChange } from "./change.js";
import { collatedBy, NO_CHARSET, resolveCollated } from "./charset.js";
import { createTable } from "./create.js";
import { isGuess, PRESENCE, withGuesses, withPresence } from "./guesses.js";
import { isSameTable } from "./identity.js";
import { doubted, emptyTable, exists, type Table } from "./table.js";

export interface Effect {
  changes: Change[];
  /** The table that a CREATE or ALTER TABLE leaves. */
  after?: Table;
  /** What `CHARACTER SET DEFAULT` meant to an ALTER TABLE. */
  databaseDefaults?: Collated | undefined;
  /** The known schema says that MySQL would refuse the statement. */
  impossible?: boolean;
  /** It is impossible only if some guarded DDL before it ran. */
  hinges?: boolean;
  /** It acts on a temporary table, which is never logged. */
  temporary?: boolean;
}

export interface ApplyContext {
  catalog: Catalog;
  /** The connection's temporary tables, which hide real ones. */
  temporaries: Catalog;
  qualify: Qualify;
  /** Whether it runs only under a guard, such as "if the table exists". */
  conditional: boolean;
  /** With `foreign_key_checks` off, as in a dump, a foreign key does not show that its parent exists. */
  ignoresForeignKeys: boolean;
}

const NOTHING: Effect = { changes: [] };

const alterContextFor = (table: QualifiedName, catalog: Catalog, qualify: Qualify): AlterContext => ({
  qualify,
  databaseDefaults: catalog.databases.get(table.database ?? "") ?? NO_CHARSET,
});

/** Applies a statement to the catalog and says what it changed. */
export function applyStatement(node: Node, span: Span, context: ApplyContext): Effect {
  switch (node.kind) {
    case "create-table":
      return create(node, span, context);
    case "alter-table":
      return alter(node, context);
    case "drop-table":
      return drop(node, context);
    case "rename-table":
      return rename(node, context);
    case "truncate": {
      if (isTemporary(node.table, context)) return { changes: [], temporary: true };
      const table = touch(node.table, context);
      return {
        changes: [tableChange(table, span, { kind: "truncate" })],
        impossible: !exists(table),
        hinges: isGuess(table, PRESENCE),
      };
    }
    case "write":
      if (node.tables.every((name) => isTemporary(name, context))) return { changes: [], temporary: true };
      for (const { name } of node.tables) context.catalog.mention(name);
      return NOTHING;
    case "administration":
      return {
        changes: node.tables.map((name) =>
          tableChange(context.catalog.lookUp(context.qualify(name)), span, { kind: "other", label: node.label }),
        ),
      };
    case "database":
      return applyToDatabase(node, span, context);
    case "object":
      return applyToObject(node, span, context);
    default:
      return NOTHING;
  }
}

/** Leaves the catalog as it was if MySQL would refuse the statement. */
export function applyIfPossible(node: Node, span: Span, context: ApplyContext): Effect {
  let effect = NOTHING;
  const patch = context.catalog.tryOut(() => {
    effect = applyStatement(node, span, context);
  });
  if (!effect.impossible) context.catalog.apply(patch);
  return effect;
}

/** A temporary table that may not have been made hides no real one. */
function isTemporary(written: QualifiedName, { catalog, temporaries, qualify }: ApplyContext): boolean {
  const name = qualify(written);
  const table = temporaries.find(name);
  if (!table || !exists(table) || table.name !== name.name) return false;
  const real = catalog.find(name);
  return (table.complete && isSameTable(table, name)) || !(exists(real) || isGuess(real, PRESENCE));
}

/** Looks up a table that the statement needs, and notes when the history does not hold it. */
function touch(name: QualifiedName, { catalog, qualify, conditional }: ApplyContext): Table {
  const table = catalog.lookUp(qualify(name));
  if (table.presence === "assumed") {
    catalog.mention(name.name);
    if (!conditional) catalog.isPartial = true;
  }
  return table;
}

function create(node: CreateTable, span: Span, context: ApplyContext): Effect {
  const { catalog, temporaries, qualify } = context;
  const name = qualify(node.table);
  const lookUp = (other: QualifiedName): Table =>
    (isTemporary(other, context) ? temporaries : catalog).lookUp(qualify(other));
  const { table, changes } = createTable(node, alterContextFor(name, catalog, qualify), lookUp);
  if (node.temporary) {
    temporaries.put({ ...table, complete: true });
    return { changes: [], after: table, temporary: true };
  }
  if (!context.ignoresForeignKeys) for (const key of table.foreignKeys) catalog.mention(key.parent.name);
  const like = node.like && lookUp(node.like);
  const found = catalog.find(name);
  // Without a guard the statement proves that its exact name was free.
  const isSame =
    node.ifNotExists || node.orReplace || context.conditional || (found !== undefined && isSameTable(found, name));
  const old = exists(found) && isSame ? found : undefined;
  if (node.orReplace) {
    catalog.put(table);
    const dropped = old ? [tableChange(old, span, { kind: "drop-table", doubted: false })] : [];
    return {
      changes: [...dropped, tableChange(table, span, { kind: "create-table", like, existed: false }), ...changes],
      after: table,
    };
  }
  if (node.ifNotExists && old?.presence === "created") {
    return { changes: [tableChange(old, span, { kind: "create-table", like, existed: true })], after: old };
  }
  const isUnheardOf = !catalog.wasNamed(name);
  const mayExist = found ? isGuess(found, PRESENCE) : catalog.isPartial || !isUnheardOf;
  const existed = old !== undefined || (node.ifNotExists && mayExist);
  const after = node.ifNotExists && old ? doubted({ ...table, database: old.database, name: old.name }) : table;
  catalog.put(withPresence(after, context.conditional));
  const created = tableChange(after, span, { kind: "create-table", like, existed, doubted: existed && isUnheardOf });
  return {
    changes: [created, ...changes],
    after,
    databaseDefaults: catalog.databases.get(name.database ?? ""),
    impossible: old?.presence === "created",
    hinges: isGuess(old, PRESENCE),
  };
}

function alter(node: AlterTable, context: ApplyContext): Effect {
  const { qualify } = context;
  const temporary = isTemporary(node.table, context);
  const catalog = temporary ? context.temporaries : context.catalog;
  const before = temporary ? catalog.lookUp(qualify(node.table)) : touch(node.table, context);
  if (node.ifExists && !exists(before) && !isGuess(before, PRESENCE)) return NOTHING;
  const alterContext = alterContextFor(before, context.catalog, qualify);
  const { table, changes, conflicts } = alterTable(before, node.clauses, alterContext);
  const moves = changes.some((change) => change.kind === "rename-table");
  const impossible =
    !exists(before) || (before.complete && conflicts.length > 0) || (moves && isTaken(table, before, catalog));
  const hinges = isGuess(before, PRESENCE) || moves || conflicts.every(({ name }) => isGuess(before, name));
  const isGuarded = context.conditional && !temporary;
  if (moves) {
    catalog.renamedAway.add(before.name);
    catalog.drop(before, isGuarded);
  }
  if (exists(before)) catalog.put(withPresence(withGuesses(table, changes, isGuarded), moves && isGuarded));
  if (temporary) return { changes: [], after: table, temporary };
  for (const clause of node.clauses) {
    if (clause.kind !== "partition" || !clause.partner) continue;
    const exchange: TableEffect = { kind: "partition", operation: "exchange", names: [], lostValues: [] };
    changes.push(tableChange(touch(clause.partner, context), clause, exchange));
  }
  return {
    changes,
    after: table,
    databaseDefaults: alterContext.databaseDefaults,
    impossible,
    hinges: hinges && (exists(before) || isGuess(before, PRESENCE)),
  };
}

function isTaken(name: QualifiedName, by: Table, catalog: Catalog): boolean {
  const holder = catalog.find(name);
  return holder?.presence === "created" && holder !== by && holder.name === name.name;
}

function drop(node: DropTable, context: ApplyContext): Effect {
  const { catalog, temporaries, qualify } = context;
  const effect: Effect = { changes: [], temporary: true };
  for (const written of node.tables) {
    const name = qualify(written);
    if (node.temporary || isTemporary(written, context)) {
      temporaries.drop(temporaries.lookUp(name));
      continue;
    }
    effect.temporary = false;
    const table = catalog.lookUp(name);
    const mayExist = exists(table) || isGuess(table, PRESENCE);
    if (!mayExist && node.ifExists) continue;
    effect.impossible ||= !mayExist;
    const guarded = node.ifExists || context.conditional;
    effect.changes.push(
      tableChange(table, written, { kind: "drop-table", doubted: guarded && !catalog.wasNamed(name) }),
    );
    // Under another spelling or database, the statement may have meant another table.
    catalog.drop(table, context.conditional || !isSameTable(table, name));
  }
  return effect;
}

function rename(node: RenameTable, context: ApplyContext): Effect {
  const { catalog, qualify } = context;
  const effect: Effect = { changes: [] };
  for (const pair of node.pairs) {
    const from = touch(pair.from, context);
    const to = renamed(from, qualify(pair.to));
    effect.hinges ||= isGuess(from, PRESENCE) || isGuess(catalog.find(to), PRESENCE);
    effect.impossible ||= from.presence === "dropped" || isTaken(to, from, catalog);
    const isView = from.presence === "view";
    const renaming: TableEffect = isView ? { kind: "other", label: "RENAME VIEW" } : { kind: "rename-table", to };
    effect.changes.push(tableChange(from, pair, renaming));
    if (from.presence === "dropped") continue;
    catalog.renamedAway.add(from.name);
    catalog.drop(from, context.conditional || !isSameTable(from, qualify(pair.from)));
    catalog.put(withPresence(to, context.conditional));
  }
  return effect;
}

function applyToDatabase(node: DatabaseStatement, span: Span, { catalog, qualify, conditional }: ApplyContext): Effect {
  const database = node.name ?? qualify({ database: undefined, name: "" }).database ?? "";
  const { guarded } = node;
  if (node.verb === "drop") {
    const tables = catalog.tables().filter((table) => sameName(table.database, database));
    for (const table of tables) catalog.drop(table, conditional);
    catalog.databases.delete(database);
    return { changes: [{ kind: "drop-database", database, guarded, tables, span }] };
  }
  const defaults = catalog.databases.get(database);
  if (node.verb === "alter" || !defaults)
    catalog.databases.set(database, resolveCollated(collatedBy(node.options), defaults ?? NO_CHARSET));
  return node.verb === "create" ? { changes: [{ kind: "create-database", database, guarded, span }] } : NOTHING;
}

function applyToObject(node: ObjectStatement, span: Span, { catalog, qualify }: ApplyContext): Effect {
  if (node.object === "tablespace" && node.verb === "drop") {
    return { changes: [{ kind: "drop-tablespace", name: node.names[0]?.name ?? "", span }] };
  }
  if (node.object === "trigger") applyToTrigger(node, catalog, qualify);
  for (const name of node.object === "view" ? node.names.map(qualify) : []) {
    // A view statement never removes a table, whatever it is named.
    if (exists(catalog.find(name))) continue;
    if (node.verb !== "drop") catalog.put(emptyTable(name, "view"));
    else if (catalog.find(name)) catalog.drop(emptyTable(name, "view"));
  }
  return NOTHING;
}

function applyToTrigger({ names: [trigger], firesOn }: ObjectStatement, catalog: Catalog, qualify: Qualify): void {
  if (!trigger) return;
  const isSame = ({ name }: { name: string }): boolean => sameName(name, trigger.name);
  const { database } = qualify(trigger);
  for (const table of catalog.tables())
    if (table.triggers.some(isSame) && sameName(table.database, database))
      catalog.put({ ...table, triggers: table.triggers.filter((other) => !isSame(other)) });
  const table = firesOn && catalog.find(qualify(firesOn.table));
  if (firesOn && table)
    catalog.put({ ...table, triggers: [...table.triggers, { name: trigger.name, verb: firesOn.verb }] });
}
