import { LIMITS, MIB } from "../limits.js";
import { applyIfPossible, applyStatement, type Effect } from "../schema/apply.js";
import { Catalog } from "../schema/catalog.js";
import type { Block, BodyItem, Node, ObjectStatement, Statement } from "../sql/ast.js";
import { variableOf } from "../sql/parser/session.js";
import { printName } from "../sql/print.js";
import { readStatements, type StatementReader } from "../sql/reader.js";
import { Source } from "../sql/source.js";
import type { Token } from "../sql/token.js";
import { code, count } from "../text.js";
import { forgetAssignedIn, runRivals } from "./branches.js";
import { Connection } from "./connection.js";
import { decide, evaluate } from "./evaluate.js";
import { postpone } from "./postpone.js";
import { isBuiltIn, type Procedure, Procedures } from "./procedures.js";
import type { ScriptReader } from "./script.js";
import type { Origin, Place, Step, Unread } from "./step.js";
import { harmlessWhateverFollows, wordsIn } from "./unread.js";
import { certainText, NULL, UNKNOWN, type Value, type Variant } from "./values.js";

export interface Script {
  reader: ScriptReader;
  /** Called once for each statement of the file, in order. One that gets no origin is left out. */
  originOf(statement: Statement): Origin | undefined;
  deferred?: "down";
  /** Nothing of it is under review, so a statement that no one follows may get no step and no call of `originOf`. */
  isHistory?: boolean;
}

export interface Observer {
  step(step: Step): void;
  /** Whether text at this place is part of the change under review. */
  isReviewed(place: Place): boolean;
  /** Whether the history's steps on a table of this name are of use. */
  follows(table: string): boolean;
}

/** How the statement at hand came to run. */
interface Context {
  trigger: Statement;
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
  private readonly procedures = new Procedures();
  private readonly connection: Connection;
  private budget = 0;

  constructor(
    database: string | undefined,
    private readonly observer: Observer,
  ) {
    this.connection = new Connection(database);
  }

  run({ reader, originOf, deferred, isHistory }: Script, sameDeployment: boolean): void {
    this.connection.startFile(reader.mode, sameDeployment);
    if (!this.temporaries.isEmpty) this.temporaries = new Catalog();
    const postpones = isHistory ? (section: StatementReader) => this.postponesNext(section, reader.source) : undefined;
    let unreadable = 0;
    for (let statement = reader.next(postpones); statement; statement = reader.next(postpones)) {
      const origin = originOf(statement);
      if (!origin) continue;
      const context = { trigger: statement, origin, conditional: false, deferred, depth: 0, caller: statement };
      if (statement.node.kind === "unreadable" && ++unreadable > LIMITS.unreadableStatements) {
        const detail = `more than ${count(LIMITS.unreadableStatements, "statement")} of this file are unreadable, so the rest was not read`;
        this.giveUp(statement, context, "limit", detail);
        return;
      }
      this.budget = LIMITS.statementsPerCall;
      this.execute(statement, context);
    }
  }

  private postponesNext(reader: StatementReader, source: Source): boolean {
    const skimmed = this.temporaries.isEmpty ? reader.skim(this.observer.follows) : undefined;
    if (skimmed) postpone(skimmed, source, this.catalog, this.connection.qualify);
    return skimmed !== undefined;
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
        this.catalog.doubt(wordsIn(source.slice(statement)));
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

  private emit(statement: Statement, context: Context, effect: Effect, unread?: Unread, texts?: string[]): void {
    const { trigger, conditional, deferred } = context;
    const showsOwnText = statement === trigger || this.observer.isReviewed(statement);
    this.observer.step({
      changes: effect.changes,
      after: effect.after,
      databaseDefaults: effect.databaseDefaults,
      temporary: effect.temporary,
      statement,
      origin: context.origin === "history" && showsOwnText && statement !== trigger ? "edited" : context.origin,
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
  doubt(text: string): void {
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
      if (node.verb === "drop") this.procedures.drop(name);
      else if (body && !(node.guarded && this.procedures.find(name)))
        this.procedures.define({ ...name, parameters, body });
    }
  }

  private executeText(value: Value, statement: Statement, outer: Context): void {
    const context = {
      ...outer,
      conditional: outer.conditional || value.length > 1,
      caller: this.placeOf(statement, outer),
    };
    const rivals = value.map((variant) => () => this.executeVariant(variant, statement, context));
    if (rivals.length === 1) rivals[0]?.();
    else runRivals(rivals, this.catalog, this.connection);
  }

  private placeOf(statement: Statement, context: Context): Place {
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
    const procedure = this.procedures.find(name);
    if (procedure) {
      const context = { ...outer, depth: outer.depth + 1, caller: this.placeOf(statement, outer) };
      if (this.withinLimits(statement, context)) this.runProcedure(procedure, values, node.arguments, context);
    } else if (isBuiltIn(name)) {
      this.emit(
        statement,
        outer,
        NO_EFFECT,
        undefined,
        values.map((value) => certainText(value) ?? ""),
      );
    } else if (printName(name, String).toLowerCase() === "sys.execute_prepared_stmt") {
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
      const variable = variableOf(target);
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
