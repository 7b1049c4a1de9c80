import { isOneOf } from "../../../base/collections.js";
import type { Step } from "../../../replay/step.js";
import type { AlterContext } from "../../../schema/alter.js";
import { NO_CHARSET } from "../../../schema/charset.js";
import { TableMap } from "../../../schema/identity.js";
import type { SchemaView } from "../../../schema/table.js";
import type { TaskLink } from "../links/link.js";
import { onlyDatabase } from "../links/scope.js";
import { TidbForeignKeys } from "./foreign-keys.js";
import type { Piece } from "./pieces.js";
import type { TidbRelease } from "./version.js";

/** What is known about one link, and about its tables in TiDB, along one history. */
export class Downstream {
  /** The tables whose primary key came by ALTER TABLE, which TiDB does not cluster. */
  readonly unclustered = new TableMap<true>();
  /** The tables that were repartitioned, which DM's own record misses. */
  readonly repartitioned = new TableMap<true>();
  /** The DDL of each shadow table, which waits for the swap. */
  readonly stored = new TableMap<Piece[]>();

  readonly foreignKeys = new TidbForeignKeys();

  /** `confirmed`: the user has said that DM runs. */
  constructor(
    readonly link: TaskLink,
    readonly release: TidbRelease,
    readonly confirmed: boolean,
    readonly schema: SchemaView,
  ) {}

  /** In a task that copies one database, an unqualified name must mean that one. */
  alterContext({ qualify, databaseDefaults = NO_CHARSET }: Step): AlterContext {
    const only = onlyDatabase(this.link);
    return { databaseDefaults, qualify: (name) => ({ database: qualify(name).database ?? only, name: name.name }) };
  }

  track(step: Step): void {
    const { changes, origin } = step;
    this.foreignKeys.track(step);
    for (const change of changes) {
      if (change.kind === "partition" && isOneOf(change.operation, ["reorganize", "repartition"])) {
        this.repartitioned.set(change.table, true);
      } else if (change.kind === "primary-key" && change.after && !change.before && origin === "new") {
        // An older key may have reached TiDB by the first full import instead, which clusters it.
        this.unclustered.set(change.table, true);
      } else if (change.kind === "drop-table") {
        this.unclustered.delete(change.table);
        this.repartitioned.delete(change.table);
      }
    }
  }
}
