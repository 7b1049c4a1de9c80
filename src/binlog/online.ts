import type { OnlineTool, Step } from "../replay/step.js";
import type { TableChange } from "../schema/change.js";
import { TableMap } from "../schema/identity.js";
import type { Table } from "../schema/table.js";
import type { QualifiedName } from "../sql/ast.js";

/** How gh-ost and pt-online-schema-change name their working tables. The group is the real table. */
export const SHADOW_TABLE = /^_(.+)_(?:new|gho)$/;
export const TRASH_TABLE = /^_(.+)_(?:ghc|del|old)$/;

const SHADOW_SUFFIX: Record<OnlineTool, string> = { "gh-ost": "gho", "pt-online-schema-change": "new" };

export const shadowOf = ({ database, name }: QualifiedName, tool: OnlineTool): QualifiedName => ({
  database,
  name: `_${name}_${SHADOW_SUFFIX[tool]}`,
});

export const isWorkingTable = ({ name }: QualifiedName): boolean => SHADOW_TABLE.test(name) || TRASH_TABLE.test(name);

/** The RENAME that puts an altered shadow table in its table's place. */
export interface CutOver {
  /** The table's own rename, to a trash name. */
  away: TableChange & { to: Table };
  shadow: Table;
  /** The shadow's changes, as if they were made to the table. */
  changes: TableChange[];
}

/** The tables that gh-ost and pt-online-schema-change alter in another's place. */
export class Shadows {
  private readonly altered = new TableMap<TableChange[]>();

  observe(change: TableChange): void {
    if (!SHADOW_TABLE.test(change.table.name)) return;
    if (change.kind === "create-table") {
      if (change.like && SHADOW_TABLE.exec(change.table.name)?.[1] === change.like.name)
        this.altered.set(change.table, []);
    } else if (change.kind === "drop-table" || change.kind === "rename-table") this.altered.delete(change.table);
    else this.altered.get(change.table)?.push(change);
  }

  findCutOver(step: Step): CutOver | undefined {
    if (step.changes.length !== 2) return undefined;
    const [away, into] = step.changes;
    if (away?.kind !== "rename-table" || into?.kind !== "rename-table") return undefined;
    const { name, database } = away.table;
    const isSwap =
      TRASH_TABLE.exec(away.to.name)?.[1] === name &&
      SHADOW_TABLE.exec(into.table.name)?.[1] === name &&
      into.to.name === name;
    const altered = isSwap ? this.altered.get(into.table) : undefined;
    const changes = altered?.map((change) => ({
      ...change,
      span: into.span,
      table: { ...change.table, name, database },
    }));
    return changes && { away, shadow: into.table, changes };
  }
}
