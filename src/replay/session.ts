import { LIMITS, MIB } from "../base/limits.js";
import { type Place, Source } from "../base/source.js";
import { code, count } from "../base/text.js";
import { applyIfPossible, applyStatement, type Effect } from "../schema/apply.js";
import { Catalog } from "../schema/catalog.js";
import { exists, type SchemaView, type Table } from "../schema/table.js";
import type { Node, ObjectStatement, Statement } from "../sql/ast.js";
import { isBuiltIn, runsItsArgument } from "../sql/built-ins.js";
import { printName } from "../sql/print.js";
import { readStatements } from "../sql/reader.js";
import type { Token } from "../sql/token.js";
import { type BlockHost, BlockRunner } from "./blocks.js";
import { Connection } from "./connection.js";
import type { RunContext } from "./context.js";
import { evaluate } from "./evaluate.js";
import { type Expanded, expand } from "./expand.js";
import type { Omitted, Operation, Unread } from "./operation.js";
import { runRivals } from "./rivals.js";
import { Routines } from "./routines.js";
import { checksForeignKeys, type Origin, type Step } from "./step.js";
import { findWrite, harmlessWhateverFollows, wordsIn } from "./unread.js";
import { certainText, known, type TextValue, UNKNOWN_TEXT, type Variant } from "./values.js";
import { variablesSetIn } from "./variables.js";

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
  /** Called with each part of a new migration that is not for this database. */
  omit?(operation: Omitted): void;
  /** Called where a new migration may read or write rows with no statement to show for it. */
  runsDataCode?(): void;
}

const NO_EFFECT: Effect = { changes: [] };

function findExcess({ depth, nesting }: RunContext, budget: number): string | undefined {
  if (depth > LIMITS.callDepth) return `calls nest deeper than ${LIMITS.callDepth} levels`;
  if (nesting > LIMITS.nesting) return `calls and their blocks nest deeper than ${LIMITS.nesting} levels`;
  return budget < 0 ? `one call runs more than ${count(LIMITS.statementsPerCall, "statement")}` : undefined;
}

/** Runs migrations one statement at a time, as a connection would, and reports each as a step. */
export class Session implements BlockHost {
  readonly catalog = new Catalog();
  temporaries = new Catalog();
  readonly routines = new Routines();
  readonly connection: Connection;
  private readonly blocks = new BlockRunner(this);
  private budget = 0;

  constructor(
    database: string | undefined,
    private readonly observer: Observer,
  ) {
    this.connection = new Connection(database);
  }

  /** Runs one step of another replay on this schema. */
  redo(step: Omit<Step, "id">, origin: Origin): void {
    const { catalog, connection } = this;
    const { statement, trigger, place, conditional, deferred, unread } = step;
    const outermost = place === statement ? statement : undefined;
    const context = { trigger, outermost, origin, conditional, deferred, depth: 0, nesting: 0, caller: place };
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
      get isPartial() {
        return catalog.isPartial;
      },
      lookUp: (name) => catalog.lookUp(connection.qualify(name)),
      tables: () => catalog.tables(),
    };
    const omit = (operation: Omitted): void => void (origin === "new" && this.observer.omit?.(operation));
    const runsDataCode = (): void => void (origin === "new" && !deferred && this.observer.runsDataCode?.());
    const visit = ({ written: trigger, conditional, statements }: Expanded): void => {
      for (const outermost of statements) {
        const context = { trigger, outermost, origin, conditional, deferred, depth: 0, nesting: 0, caller: outermost };
        this.budget = LIMITS.statementsPerCall;
        if (conditional || outermost.mayBeSkipped)
          runRivals([() => this.execute(outermost, { ...context, conditional: true }), () => undefined], this);
        else this.execute(outermost, context);
      }
    };
    for (const operation of operations)
      expand(operation, { mode: connection.mode, schema, state, visit, omit, runsDataCode });
  }

  execute(statement: Statement, context: RunContext): void {
    const { connection, routines } = this;
    connection.forget(routines.variablesSetUnder(statement));
    this.perform(statement, context);
    connection.forget(routines.variablesSetUnder(statement));
  }

  private perform(statement: Statement, context: RunContext): void {
    const { node, source } = statement;
    const { connection } = this;
    const { variables } = connection;
    switch (node.kind) {
      case "inert":
        break;
      case "use":
        connection.use(node.database);
        break;
      case "assign":
        connection.assign(node.assignments, source, node.isSet === true && context.nesting === 0);
        break;
      case "prepare":
        variables.set(`prepared ${node.name}`, this.evaluate(node.value, source));
        // MySQL binds its names now.
        variables.set(`database of ${node.name}`, known(connection.settings.database ?? ""));
        break;
      case "execute": {
        const key = `prepared ${node.name}`;
        const text = connection.unstable.includes(key) ? UNKNOWN_TEXT : (variables.get(key) ?? UNKNOWN_TEXT);
        const database = variables.held(`database of ${node.name}`).find((variant) => variant.text !== null)?.text;
        const own = connection.settings.database;
        if (typeof database === "string") connection.use(database || undefined);
        this.executeText(text, statement, context);
        connection.use(own);
        break;
      }
      case "execute-immediate":
        this.executeText(this.evaluate(node.value, source), statement, context);
        break;
      case "call":
        this.call(node, statement, context);
        break;
      case "unreadable":
        this.emit(statement, context, NO_EFFECT, {
          cause: node.cause,
          detail: node.reason,
          at: node.at,
          table: node.onlyTable === undefined ? undefined : this.lookUp(node.onlyTable),
        });
        if (node.mayDoAnything) this.doubt(node.mentions ?? source.slice(statement));
        else this.catalog.doubt(wordsIn(source.slice(statement)));
        variables.forgetAll();
        break;
      default:
        this.apply(statement, context);
        if (node.kind === "object") this.define(node, context);
        else if (node.kind === "write" || node.kind === "create-table")
          connection.forget(variablesSetIn(source.slice(statement)));
    }
  }

  private lookUp(dotted: string): Table {
    const [name = "", database] = dotted.split(".").reverse();
    return this.catalog.lookUp(this.connection.qualify({ database, name }));
  }

  private evaluate(tokens: Token[], source: Source): TextValue {
    return evaluate(tokens, this.connection.scopeFor(source));
  }

  private apply(statement: Statement, context: RunContext): void {
    const { catalog, temporaries, connection } = this;
    const { conditional } = context;
    const ignoresForeignKeys = !checksForeignKeys(connection.settings);
    const apply = conditional ? applyIfPossible : applyStatement;
    const effect = apply(statement.node, statement, {
      catalog,
      temporaries,
      qualify: connection.qualify,
      conditional,
      ignoresForeignKeys,
    });
    const isPassedOver = conditional && effect.impossible && !(effect.hinges && this.isUnderReview(statement, context));
    if (!isPassedOver) this.emit(statement, context, effect);
  }

  private isUnderReview(statement: Statement, { origin }: RunContext): boolean {
    return origin !== "history" || this.observer.isReviewed(statement);
  }

  private emit(
    statement: Statement,
    context: RunContext,
    effect: Effect,
    unread?: Step["unread"],
    texts?: string[],
  ): void {
    const { trigger, outermost, conditional, deferred } = context;
    const showsOwnText = statement === outermost || this.observer.isReviewed(statement);
    this.observer.step({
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
      ...effect,
    });
  }

  /** Something unread has run. The tables that its text names become uncertain, or all of them if it names none. */
  private doubt(text: string): void {
    if (!this.catalog.doubt(wordsIn(text))) this.catalog.doubtAll();
  }

  /** Reports a statement that could have done anything. */
  private giveUp(
    statement: Statement,
    context: RunContext,
    cause: Unread["cause"],
    detail: string,
    knownText = "",
  ): void {
    this.emit(statement, context, NO_EFFECT, { cause, detail, at: statement });
    this.doubt(knownText);
    this.connection.variables.forgetAll();
  }

  private define(node: ObjectStatement, context: RunContext): void {
    const { connection, temporaries } = this;
    const { body } = node;
    this.routines.define(node, connection);
    if (node.object !== "event" || !body || context.deferred) return;
    // An event runs on a connection of its own.
    const { settings, variables } = connection;
    this.temporaries = new Catalog();
    variables.tryOut(() => {
      variables.forgetAll();
      this.catalog.tryOut(() => this.blocks.run(body, { ...context, deferred: "event" }));
    });
    this.temporaries = temporaries;
    connection.settings = settings;
  }

  private executeText(value: TextValue, statement: Statement, outer: RunContext): void {
    // PREPARE refuses NULL, so the script stops there.
    const variants = value.filter(({ text }) => text !== null);
    const context = {
      ...outer,
      conditional: outer.conditional || value.length > 1,
      caller: this.shownAt(statement, outer),
    };
    const rivals = variants.map((variant) => () => this.executeVariant(variant, statement, context));
    if (rivals.length > 1) runRivals(rivals, this);
    else rivals[0]?.();
  }

  private shownAt(statement: Statement, context: RunContext): Place {
    return this.observer.isReviewed(statement) ? statement : context.caller;
  }

  private executeVariant({ text, rest, later = "", places }: Variant, statement: Statement, outer: RunContext): void {
    if (text === null) return;
    const edited = outer.origin === "history" && places.some((place) => this.observer.isReviewed(place));
    const context: RunContext = { ...outer, origin: edited ? "edited" : outer.origin, depth: outer.depth + 1 };
    if (rest === "too large") {
      const detail = `it builds a string of more than ${LIMITS.builtStringLength / MIB} MiB, or one of more than ${LIMITS.builtStringVariants} possible strings`;
      this.giveUp(statement, context, "limit", detail, text);
    } else if (rest === "unknown") {
      const write = findWrite(text);
      if (!harmlessWhateverFollows(text)) this.giveUp(statement, context, "dynamic", "", text);
      else if (write) this.apply({ ...statement, node: write }, context);
      this.connection.forget(variablesSetIn(`${text} ${later}`));
    } else if (this.admits(statement, context)) {
      const [literal] = places;
      if (literal && this.observer.isReviewed(literal)) context.caller = literal;
      for (const built of readStatements(new Source("", text), undefined, this.connection.mode))
        this.execute(built, context);
    }
  }

  admits(statement: Statement | undefined, context: RunContext): boolean {
    if (this.budget < 0) return false;
    if (statement) this.budget--;
    const detail = findExcess(context, this.budget);
    const culprit = statement ?? context.outermost;
    if (!detail || !culprit) return true;
    this.budget = -1;
    this.giveUp(culprit, context, "limit", detail);
    return false;
  }

  private call(node: Extract<Node, { kind: "call" }>, statement: Statement, outer: RunContext): void {
    const name = this.connection.qualify(node.procedure);
    const values = node.arguments.map((argument) => this.evaluate(argument, statement.source));
    const procedures = this.routines.find(name);
    if (procedures.length > 0) {
      const conditional = outer.conditional || procedures.length > 1;
      const context = { ...outer, conditional, depth: outer.depth + 1, caller: this.shownAt(statement, outer) };
      const rivals = procedures.map(
        (procedure) => () => this.blocks.runProcedure(procedure, values, node.arguments, context),
      );
      if (!this.admits(statement, context)) return;
      if (rivals.length > 1) runRivals(rivals, this);
      else rivals[0]?.();
    } else if (isBuiltIn(name)) {
      const texts = values.map((value) => certainText(value) ?? "");
      this.emit(statement, outer, NO_EFFECT, undefined, texts);
    } else if (runsItsArgument(name)) {
      this.executeText(values[0] ?? UNKNOWN_TEXT, statement, outer);
    } else {
      const texts = values.flat().map((variant) => variant.text);
      this.giveUp(statement, outer, "procedure", code(printName(node.procedure, String)), texts.join(" "));
    }
  }
}
