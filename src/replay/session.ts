import { LIMITS, MIB } from "../base/limits.js";
import { type Place, Source } from "../base/source.js";
import { code, count } from "../base/text.js";
import { applyIfPossible, applyStatement, type Effect } from "../schema/apply.js";
import { Catalog } from "../schema/catalog.js";
import { TableMap } from "../schema/identity.js";
import { exists, type SchemaView } from "../schema/table.js";
import type { Block, BodyItem, Node, ObjectStatement, Statement } from "../sql/ast.js";
import { isBuiltIn, runsItsArgument } from "../sql/built-ins.js";
import { parseVariable } from "../sql/parser/session.js";
import { printName } from "../sql/print.js";
import { readStatements } from "../sql/reader.js";
import type { Token } from "../sql/token.js";
import { forgetAssignedIn, runRivals } from "./branches.js";
import { Connection } from "./connection.js";
import { decide, evaluate } from "./evaluate.js";
import { expand } from "./expand.js";
import type { Operation, Unread, Written } from "./operation.js";
import type { Procedure } from "./procedures.js";
import type { Origin, Step } from "./step.js";
import { harmlessWhateverFollows, wordsIn } from "./unread.js";
import { certainText, NULL, UNKNOWN, type Value, type Variant } from "./values.js";

/** A file, or some of its parts. */
export interface Script {
  operations: readonly Operation[];
  origin: Origin;
  deferred?: "down" | undefined;
  /** What the migration tool remembers along its history. */
  state?: unknown;
}

export interface Observer {
  step(step: Omit<Step, "id">): void;
  /** Whether text at this place is part of the change under review. */
  isReviewed(place: Place): boolean;
}

/** How the statement at hand came to run. */
interface Context {
  trigger: Written;
  /** The statement that was sent to the server. */
  outermost: Statement | undefined;
  origin: Origin;
  conditional: boolean;
  deferred: Step["deferred"];
  depth: number;
  /** Where to show statements whose own text is not part of the change. */
  caller: Place;
}

const NO_EFFECT: Effect = { changes: [] };

/** Runs migrations one statement at a time, as a connection would, and reports each as a step. */
export class Session {
  readonly catalog = new Catalog();
  private temporaries = new Catalog();
  private readonly procedures = new TableMap<Procedure>();
  private readonly connection: Connection;
  private budget = 0;

  constructor(
    database: string | undefined,
    private readonly observer: Observer,
  ) {
    this.connection = new Connection(database);
  }

  /** Runs one step of another replay on this schema, as part of an edit. */
  redo(step: Omit<Step, "id">): void {
    const { catalog, connection } = this;
    const { statement, trigger, place, conditional, deferred, unread } = step;
    const context: Context = {
      trigger,
      outermost: place === statement ? statement : undefined,
      origin: "edited",
      conditional,
      deferred,
      depth: 0,
      caller: place,
    };
    connection.settings = step.settings;
    connection.use(step.settings.database);
    const { node } = statement;
    // An old CREATE TABLE must not take back what later migrations did to its table.
    const leavesNoTrace =
      deferred || (node.kind === "create-table" && exists(catalog.find(connection.qualify(node.table))));
    if (unread) this.emit(statement, context, NO_EFFECT, unread);
    else if (leavesNoTrace) catalog.tryOut(() => this.execute(statement, context));
    else this.execute(statement, context);
  }

  run({ operations, origin, deferred, state }: Script, sameDeployment = false): void {
    const { catalog, connection } = this;
    connection.startFile(sameDeployment);
    this.temporaries = new Catalog();
    const schema: SchemaView = {
      isPartial: catalog.isPartial,
      lookUp: (name) => catalog.lookUp(connection.qualify(name)),
    };
    for (const { written, conditional, statements } of expand(operations, connection.mode, schema, state)) {
      for (const statement of statements()) {
        const context = {
          trigger: written,
          outermost: statement,
          origin,
          conditional,
          deferred,
          depth: 0,
          caller: statement,
        };
        this.budget = LIMITS.statementsPerCall;
        this.execute(statement, context);
      }
    }
  }

  private execute(statement: Statement, context: Context): void {
    const { node, source } = statement;
    const { connection } = this;
    switch (node.kind) {
      case "inert":
        break;
      case "use":
        connection.use(node.database);
        break;
      case "assign":
        for (const assignment of node.assignments) connection.assign(assignment, source);
        break;
      case "prepare":
        connection.variables.set(`prepared ${node.name}`, this.evaluate(node.value, source));
        break;
      case "execute":
        this.executeText(connection.variables.get(`prepared ${node.name}`) ?? UNKNOWN, statement, context);
        break;
      case "execute-immediate":
        this.executeText(this.evaluate(node.value, source), statement, context);
        break;
      case "call":
        this.call(node, statement, context);
        break;
      case "unreadable":
        this.emit(statement, context, NO_EFFECT, { cause: node.cause, detail: node.reason, at: node.at });
        if (node.mayDoAnything) this.doubt(source.slice(statement));
        else this.catalog.doubt(wordsIn(source.slice(statement)));
        break;
      default:
        this.apply(statement, context);
        if (node.kind === "object") this.define(node, context);
    }
  }

  private evaluate(tokens: Token[], source: Source): Value {
    return evaluate(tokens, this.connection.scopeFor(source));
  }

  private apply(statement: Statement, context: Context): void {
    const { catalog, temporaries, connection } = this;
    const { conditional } = context;
    const apply = conditional ? applyIfPossible : applyStatement;
    const effect = apply(statement.node, statement, { catalog, temporaries, qualify: connection.qualify, conditional });
    if (effect) this.emit(statement, context, effect);
  }

  private emit(
    statement: Statement,
    context: Context,
    effect: Effect,
    unread?: Step["unread"],
    texts?: string[],
  ): void {
    const { trigger, outermost, conditional, deferred } = context;
    const showsOwnText = statement === outermost || this.observer.isReviewed(statement);
    this.observer.step({
      ...effect,
      statement,
      origin: context.origin === "history" && showsOwnText && statement !== outermost ? "edited" : context.origin,
      trigger,
      place: showsOwnText ? statement : context.caller,
      settings: this.connection.settings,
      qualify: this.connection.qualify,
      conditional,
      deferred,
      arguments: texts,
      unread,
    });
  }

  /** Something unread has run. The tables that its text names become uncertain, or all of them if it names none. */
  private doubt(text: string): void {
    if (!this.catalog.doubt(wordsIn(text))) this.catalog.doubtAll();
  }

  /** Reports a statement that could have done anything. */
  private giveUp(statement: Statement, context: Context, cause: Unread["cause"], detail: string, knownText = ""): void {
    this.emit(statement, context, NO_EFFECT, { cause, detail, at: statement });
    this.doubt(knownText);
  }

  private define(node: ObjectStatement, context: Context): void {
    const { body, parameters } = node;
    if (node.object === "event" && body && !context.deferred) {
      const { variables, settings } = this.connection;
      this.connection.variables = new Map();
      this.catalog.tryOut(() => this.runBlock(body, { ...context, deferred: "event" }));
      Object.assign(this.connection, { variables, settings });
    }
    if (node.object !== "procedure") return;
    for (const name of node.names.map(this.connection.qualify)) {
      const old = this.procedures.resolve(name);
      if (old && node.verb === "create" && node.guarded) continue;
      if (old && node.verb !== "alter") this.procedures.delete(old);
      if (body) this.procedures.set(name, { ...name, parameters, body });
    }
  }

  private executeText(value: Value, statement: Statement, outer: Context): void {
    const context = {
      ...outer,
      conditional: outer.conditional || value.length > 1,
      caller: this.shownAt(statement, outer),
    };
    const rivals = value.map((variant) => () => this.executeVariant(variant, statement, context));
    if (rivals.length === 1) rivals[0]?.();
    else runRivals(rivals, this.catalog, this.connection);
  }

  private shownAt(statement: Statement, context: Context): Place {
    return this.observer.isReviewed(statement) ? statement : context.caller;
  }

  private executeVariant({ text, rest, places }: Variant, statement: Statement, outer: Context): void {
    if (text === null) return;
    const edited = outer.origin === "history" && places.some((place) => this.observer.isReviewed(place));
    const context: Context = { ...outer, origin: edited ? "edited" : outer.origin, depth: outer.depth + 1 };
    if (rest === "too large") {
      const detail = `it builds a string of more than ${LIMITS.builtStringLength / MIB} MiB, or one of more than ${LIMITS.builtStringVariants} possible strings`;
      this.giveUp(statement, context, "limit", detail, text);
    } else if (rest === "unknown") {
      if (harmlessWhateverFollows(text)) return;
      this.giveUp(statement, context, "dynamic", "", text);
    } else if (this.withinLimits(statement, context)) {
      const [literal] = places;
      if (literal && this.observer.isReviewed(literal)) context.caller = literal;
      for (const built of readStatements(new Source("", text), undefined, this.connection.mode))
        this.execute(built, context);
    }
  }

  private withinLimits(statement: Statement, context: Context): boolean {
    if (this.budget < 0) return false;
    const tooDeep = context.depth > LIMITS.callDepth;
    if (!tooDeep && --this.budget >= 0) return true;
    this.budget = -1;
    const detail = tooDeep
      ? `calls nest deeper than ${LIMITS.callDepth} levels`
      : `one call runs more than ${count(LIMITS.statementsPerCall, "statement")}`;
    this.giveUp(statement, context, "limit", detail);
    return false;
  }

  private call(node: Extract<Node, { kind: "call" }>, statement: Statement, outer: Context): void {
    const name = this.connection.qualify(node.procedure);
    const values = node.arguments.map((argument) => this.evaluate(argument, statement.source));
    const procedure = this.procedures.resolve(name);
    if (procedure) {
      const context = { ...outer, depth: outer.depth + 1, caller: this.shownAt(statement, outer) };
      if (this.withinLimits(statement, context)) this.runProcedure(procedure, values, node.arguments, context);
    } else if (isBuiltIn(name)) {
      this.emit(
        statement,
        outer,
        NO_EFFECT,
        undefined,
        values.map((value) => certainText(value) ?? ""),
      );
    } else if (runsItsArgument(name)) {
      this.executeText(values[0] ?? UNKNOWN, statement, outer);
    } else {
      const texts = values.flat().map((variant) => variant.text);
      this.giveUp(statement, outer, "procedure", code(printName(node.procedure, String)), texts.join(" "));
    }
  }

  private runProcedure(
    { parameters, body, database }: Procedure,
    values: Value[],
    written: Token[][],
    context: Context,
  ): void {
    const { connection } = this;
    const isShared = ([name]: [string, Value]): boolean => name.startsWith("@") || name.startsWith("prepared ");
    const callers = [...connection.variables].filter((entry) => !isShared(entry));
    const callersDatabase = connection.settings.database;
    for (const [name] of callers) connection.variables.delete(name);
    parameters.forEach(({ name }, index) => void connection.variables.set(name, values[index] ?? UNKNOWN));
    connection.use(database ?? callersDatabase);
    this.runBlock(body, context);
    connection.use(callersDatabase);
    const results = connection.variables;
    connection.variables = new Map([...[...results].filter(isShared), ...callers]);
    parameters.forEach(({ name, writes }, index) => {
      const target = written[index]?.[0];
      if (!writes || !target) return;
      const variable = parseVariable(target);
      connection.variables.set(
        variable.scope === "user" ? `@${variable.name}` : variable.name,
        results.get(name) ?? UNKNOWN,
      );
    });
  }

  /** Returns whether the block may have been left early, which makes all that follows conditional. */
  private runBlock(block: Block, outer: Context): boolean {
    let mayHaveLeft = false;
    for (const item of block) {
      if (this.budget < 0) break;
      if (this.runItem(item, mayHaveLeft ? { ...outer, conditional: true } : outer)) mayHaveLeft = true;
    }
    return mayHaveLeft;
  }

  private runItem(item: BodyItem, context: Context): boolean {
    const { connection } = this;
    switch (item.kind) {
      case "statement":
        if (this.withinLimits(item.statement, context)) this.execute(item.statement, context);
        return false;
      case "declare":
        for (const name of item.names)
          connection.variables.set(name, item.value ? this.evaluate(item.value, item.source) : NULL);
        return false;
      case "block":
        return this.runBlock(item.body, context);
      case "branches":
        return this.runBranches(item, context);
      case "loop":
        forgetAssignedIn(item.body, connection.variables);
        return this.runPerhaps(item.body, context);
      case "handler":
        // With a handler, a statement that cannot apply is expected to fail.
        this.runPerhaps(item.body, context);
        return true;
      case "leave":
        return true;
    }
  }

  private runPerhaps(body: Block, context: Context): boolean {
    return this.runEither([body, []], context);
  }

  private runBranches({ branches, source }: Extract<BodyItem, { kind: "branches" }>, context: Context): boolean {
    const possible: Block[] = [];
    for (const { condition, body } of branches) {
      const holds = condition ? decide(condition, this.connection.scopeFor(source)) : true;
      if (holds !== false) possible.push(body);
      if (holds) break;
    }
    return possible.length === 1 ? this.runBlock(possible[0] ?? [], context) : this.runEither(possible, context);
  }

  private runEither(bodies: Block[], outer: Context): boolean {
    let mayHaveLeft = false;
    const rivals = bodies.map((body) => () => {
      if (this.runBlock(body, { ...outer, conditional: true })) mayHaveLeft = true;
    });
    runRivals(rivals, this.catalog, this.connection);
    return mayHaveLeft;
  }
}
