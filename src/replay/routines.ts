import { TableMap } from "../schema/identity.js";
import type { Block, Node, ObjectStatement, Parameter, QualifiedName, Statement } from "../sql/ast.js";
import type { SqlMode } from "../sql/lexer.js";
import { NameSet, nameKey } from "../sql/names.js";
import type { Connection } from "./connection.js";
import { variablesSetIn } from "./variables.js";

export interface Procedure extends QualifiedName {
  parameters: Parameter[];
  body: Block;
  /** It runs under the mode in which it was created. */
  mode: SqlMode;
}

const toKey = ({ database, name }: QualifiedName): QualifiedName => ({ database, name: nameKey(name) });

/** The stored programs that the migrations have defined. */
export class Routines {
  private readonly procedures = new TableMap<Procedure>();
  private readonly functions = new NameSet();
  /** The user variables that some function or trigger sets. */
  private readonly setAside = new Set<string>();

  define({ object, verb, guarded, body, parameters, names }: ObjectStatement, { qualify, mode }: Connection): void {
    if (body && (object === "function" || object === "trigger")) {
      for (const { name } of object === "function" ? names : []) this.functions.add(name);
      for (const name of this.variablesSetBy(body)) if (name.startsWith("@")) this.setAside.add(name);
    }
    for (const name of object === "procedure" ? names.map(qualify).map(toKey) : []) {
      if (verb === "drop") this.procedures.delete(name);
      else if (body && !(guarded && this.procedures.get(name)))
        this.procedures.set(name, { ...name, parameters, body, mode: { ...mode } });
    }
  }

  /** Where a database is not known, a name may mean several. */
  find(name: QualifiedName): Procedure[] {
    return this.procedures.matching(name);
  }

  /** The user variables that a statement may set through the functions and triggers that it runs. */
  variablesSetUnder({ node, tokens }: Statement): Iterable<string> {
    if (this.setAside.size === 0 || node.kind === "object") return [];
    return node.kind === "write" || tokens.some(({ text }) => this.functions.has(text)) ? this.setAside : [];
  }

  /** Every variable and prepared statement that a block may set, as it is written. */
  variablesSetBy(body: Block, seen = new Set<Block>()): string[] {
    if (seen.has(body)) return [];
    seen.add(body);
    return body.flatMap((item) => {
      if (item.kind === "branches") return item.branches.flatMap((branch) => this.variablesSetBy(branch.body, seen));
      if ("body" in item) return this.variablesSetBy(item.body, seen);
      if (item.kind !== "statement") return [];
      const { statement } = item;
      return [
        ...this.variablesNamedBy(statement.node, seen),
        ...variablesSetIn(statement.source.slice(statement)),
        ...this.variablesSetUnder(statement),
      ];
    });
  }

  private variablesNamedBy(node: Node, seen: Set<Block>): string[] {
    if (node.kind === "assign")
      return node.assignments.map(({ scope, name }) => (scope === "user" ? `@${name}` : name));
    if (node.kind === "prepare") return [`prepared ${node.name}`];
    if (node.kind !== "call") return [];
    return this.find(node.procedure).flatMap(({ parameters, body }) => [
      ...parameters.flatMap(({ writes }, index) => (writes ? nameKey(node.arguments[index]?.[0]?.text ?? "") : [])),
      ...this.variablesSetBy(body, seen).filter((name) => /^(@|prepared )/.test(name)),
    ]);
  }
}
