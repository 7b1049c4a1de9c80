import type { QualifiedName } from "./ast.js";
import { sameName } from "./names.js";

/** The server's and the cloud vendors' own procedures that run no DDL of the caller's. */
export function isBuiltIn({ database, name }: QualifiedName): boolean {
  return /^(?:dbms_etl\.|dbms_dlm\.|mysql\.(?:rds|az)_|sys\.(?!execute_prepared_stmt))/i.test(`${database}.${name}`);
}

export const runsItsArgument = ({ database, name }: QualifiedName): boolean =>
  sameName(database, "sys") && sameName(name, "execute_prepared_stmt");
