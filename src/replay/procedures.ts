import { mayBeSameDatabase } from "../schema/table.js";
import type { Block, Parameter, QualifiedName } from "../sql/ast.js";

export interface Procedure extends QualifiedName {
  parameters: Parameter[];
  body: Block;
}

/** The stored procedures that the migrations so far have left. */
export class Procedures {
  private readonly byName = new Map<string, Procedure[]>();

  find({ database, name }: QualifiedName): Procedure | undefined {
    return this.byName
      .get(name.toLowerCase())
      ?.findLast((procedure) => mayBeSameDatabase(procedure.database, database));
  }

  define(procedure: Procedure): void {
    this.byName.set(procedure.name.toLowerCase(), [...this.others(procedure), procedure]);
  }

  drop(name: QualifiedName): void {
    this.byName.set(name.name.toLowerCase(), this.others(name));
  }

  private others({ database, name }: QualifiedName): Procedure[] {
    return this.byName.get(name.toLowerCase())?.filter((other) => !mayBeSameDatabase(other.database, database)) ?? [];
  }
}

/** The server's and the cloud vendors' own procedures that run no DDL of the caller's. */
export function isBuiltIn({ database, name }: QualifiedName): boolean {
  return /^(?:dbms_etl\.|dbms_dlm\.|mysql\.(?:rds|az)_|sys\.(?!execute_prepared_stmt))/i.test(`${database}.${name}`);
}
