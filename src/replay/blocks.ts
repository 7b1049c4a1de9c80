import type { Block, BodyItem, Statement } from "../sql/ast.js";
import { parseVariable } from "../sql/parser/session.js";
import type { Token } from "../sql/token.js";
import type { RunContext } from "./context.js";
import { decide, evaluate } from "./evaluate.js";
import { runRivals, type Server } from "./rivals.js";
import type { Procedure, Routines } from "./routines.js";
import { NULL, type TextValue, UNKNOWN_TEXT } from "./values.js";

/** What runs the simple statements of a block. */
export interface BlockHost extends Server {
  routines: Routines;
  execute(statement: Statement, context: RunContext): void;
  /** Counts a statement against the limits, and reports it if it is past one. */
  admits(statement: Statement | undefined, context: RunContext): boolean;
}

/** Runs the compound statements of stored programs. Each method says whether its block may have been left early. */
export class BlockRunner {
  constructor(private readonly host: BlockHost) {}

  runProcedure(
    { parameters, body, database, mode }: Procedure,
    values: TextValue[],
    written: Token[][],
    outer: RunContext,
  ): void {
    const { connection } = this.host;
    const { locals, variables } = connection;
    const callersMode = { ...connection.mode };
    const context = { ...outer, nesting: outer.nesting + 1 };
    connection.locals = new Map();
    for (const [index, { name }] of parameters.entries())
      connection.declare(name, context.nesting, values[index] ?? UNKNOWN_TEXT);
    Object.assign(connection.mode, mode);
    connection.inDatabase(database, () => this.run(body, context));
    Object.assign(connection.mode, callersMode);
    const results = parameters.map(({ name }) => variables.held(connection.locals.get(name) ?? ""));
    connection.locals = locals;
    for (const [index, { writes }] of parameters.entries()) {
      const target = writes ? written[index]?.[0] : undefined;
      const key = target && connection.findKey(parseVariable(target));
      if (key) variables.set(key, results[index]);
    }
  }

  run(block: Block, outer: RunContext): boolean {
    const { host } = this;
    const { connection } = host;
    const context = { ...outer, nesting: outer.nesting + 1 };
    if (!host.admits(undefined, context)) return true;
    const { locals, unstable } = connection;
    const exit = block.findIndex((item) => this.runItem(item, block, context));
    // All that follows a possible exit may not run.
    if (exit >= 0) {
      const rest = (): void => {
        for (const item of block.slice(exit + 1)) this.runItem(item, block, { ...context, conditional: true });
      };
      runRivals([() => connection.variables.runBreakable(rest)], host);
    }
    for (const key of connection.unstable) connection.variables.set(key, UNKNOWN_TEXT);
    connection.locals = locals;
    connection.unstable = unstable;
    return exit >= 0;
  }

  private runItem(item: BodyItem, block: Block, context: RunContext): boolean {
    const { host } = this;
    const { connection, routines } = host;
    switch (item.kind) {
      case "statement":
        if (host.admits(item.statement, context)) host.execute(item.statement, context);
        return false;
      case "declare":
        for (const name of item.names)
          connection.declare(
            name,
            context.nesting,
            item.value ? evaluate(item.value, connection.scopeFor(item.source)) : NULL,
          );
        return false;
      case "block":
        return this.run(item.body, context);
      case "branches":
        return this.runBranches(item, context);
      case "loop":
        // The body is run once, so what it sets may hold an earlier round's value.
        connection.forget(routines.variablesSetBy(item.body));
        return this.runEither([item.body, []], context);
      case "handler":
        this.runHandler(item.body, block, context);
        // With a handler, a statement that cannot apply is expected to fail.
        return true;
      case "leave":
        return true;
    }
  }

  /** A handler may run after any statement of its block. */
  private runHandler(body: Block, block: Block, context: RunContext): void {
    const { connection, routines } = this.host;
    connection.variables.tryOut(() => {
      connection.forget(routines.variablesSetBy(block));
      this.runEither([body, []], context);
    });
    const keys = routines.variablesSetBy(body).map((name) => connection.locals.get(name) ?? name);
    connection.unstable = [...connection.unstable, ...keys];
  }

  private runBranches({ branches, source }: Extract<BodyItem, { kind: "branches" }>, context: RunContext): boolean {
    const possible: Block[] = [];
    for (const { condition, body } of branches) {
      const holds = condition ? decide(condition, this.host.connection.scopeFor(source)) : true;
      if (holds !== false) possible.push(body);
      if (holds) break;
    }
    return possible.length === 1 ? this.run(possible[0] ?? [], context) : this.runEither(possible, context);
  }

  private runEither(bodies: Block[], outer: RunContext): boolean {
    let mayHaveLeft = false;
    const rivals = bodies.map((body) => () => {
      if (this.run(body, { ...outer, conditional: true })) mayHaveLeft = true;
    });
    runRivals(rivals, this.host);
    return mayHaveLeft;
  }
}
