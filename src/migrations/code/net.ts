// The net looks at a step's text once the step has been followed. It makes a bug in the evaluator loud.

import { append } from "../../base/collections.js";
import type { Source } from "../../base/source.js";
import { code } from "../../base/text.js";
import type { Sender, Site } from "../sending/sender.js";
import { isSchemaVerb, isVagueVerb, readsAsDdl } from "../text/signs.js";
import { isMysqlDriver, meansMysql } from "./databases.js";
import type { Module } from "./modules.js";
import { descendants, isFunction, partsOf, type Syntax } from "./syntax.js";
import { isLogging } from "./unseen.js";
import { type Closure, HOLE, type Truth } from "./values.js";

/** What a migration calls the parts that its tool does not run on the way forward. */
const NOT_FORWARD = /^(down(grade\w*)?|safeDown|reverse_(sql|code)|state_operations|database_backwards)$/i;

const textIn = (node: Syntax | undefined): string | undefined =>
  node?.kind === "value" && typeof node.value === "string" ? node.value : undefined;

/** The last name in a variable, a member or a call. */
function nameOf(node: Syntax): string {
  if (node.kind === "call") return nameOf(node.callee);
  return (node.kind === "name" ? node.name.replace(/^\./, "") : node.kind === "member" ? textIn(node.key) : "") ?? "";
}

const pathOf = (node: Syntax): string =>
  node.kind === "call"
    ? pathOf(node.callee)
    : node.kind === "member" && nameOf(node.object) !== "this"
      ? `${nameOf(node.object)}.${nameOf(node)}`
      : nameOf(node);

const literalIn = (node: Syntax): string | undefined =>
  node.kind === "text" ? node.parts.map((part) => literalIn(part) ?? HOLE).join("") : textIn(node);

function isVerbCall(node: Syntax): boolean {
  if (node.kind !== "call") return false;
  const [first] = node.args;
  const takesNumber = first?.kind === "value" && typeof first.value === "number";
  return isSchemaVerb(nameOf(node)) || (isVagueVerb(nameOf(node)) && node.callee.kind === "member" && !takesNumber);
}

const isSign = (node: Syntax): boolean => isVerbCall(node) || readsAsDdl(literalIn(node) ?? "");

/** The words of a text, less its placeholders. */
const wordsOf = (text: string): string[] =>
  text
    .toLowerCase()
    .replace(/\{[^{}]*\}|%(\(\w+\)|<\w+>|\d+\$)?\w|:\w+/g, " ")
    .match(/[a-z]{2,}/g) ?? [];

/** A piece of text that the step may run, and the place in the migration's own file that leads to it. */
interface Stretch {
  node: Syntax;
  source: Source;
  via: Site;
}

/** What has become of the calls and texts of one step. */
export class Net {
  private readonly ran = new Set<Syntax>();
  private readonly ruledOut = new Set<Syntax>();
  /** Calls that were reported as they ran, or whose work is not for this database. */
  private readonly closed = new Set<Syntax>();
  private readonly awaited = new Set<Syntax>();
  private readonly entered = new Map<Syntax, Stretch>();
  private readonly unfollowed = new Set<Syntax>();
  private readonly handedOver = new Map<string, Site>();
  private readonly reworked = new Set<string>();
  private hasAnswers = false;

  constructor(private readonly sender: Sender) {}

  run(node: Syntax): void {
    this.ran.add(node);
  }

  enter({ syntax, scope }: Closure, via: Site): void {
    if (!this.entered.has(syntax)) this.entered.set(syntax, { node: syntax, source: scope.source, via });
  }

  /** A call that only describes an operation counts once the tool has `taken` it. */
  await(call: Syntax): void {
    this.awaited.add(call);
  }

  taken(call: Syntax | undefined): void {
    if (call) this.awaited.delete(call);
  }

  close(node: Syntax | undefined): void {
    if (node) this.closed.add(node);
  }

  /** A call went to code that is not known, which may be a function of the repository by that name. */
  missed(call: Syntax | undefined): void {
    if (call) this.unfollowed.add(call);
  }

  /** DDL that reaches code which cannot be seen must still be sent. */
  expect(text: string): void {
    if (readsAsDdl(text)) this.handedOver.set(text, this.sender.site);
  }

  /** A text was turned into another, which now stands for it. */
  rework(text: string, result: string): void {
    this.reworked.add(text);
    this.expect(result);
  }

  /** Notes that the dialect has decided something. */
  noteAnswer(truth: Truth): Truth {
    this.hasAnswers ||= truth !== undefined;
    return truth;
  }

  /** Code did not run. That needs a reason: the dialect, a guard, or one that the caller knows. */
  skip(nodes: readonly Syntax[], hasReason: boolean): void {
    if (hasReason || this.hasAnswers || this.sender.schema.wasAsked) for (const node of nodes) this.ruledOut.add(node);
  }

  holdsSigns(node: Syntax): boolean {
    return descendants(node).some(isSign);
  }

  /** Each of MySQL's drivers is taken to be the one in use, so a test for a second one rules nothing out. */
  private isOut(node: Syntax): boolean {
    if (this.closed.has(node)) return true;
    const asksForDriver = (part: Syntax): boolean => isMysqlDriver(textIn(part) ?? "");
    return this.ruledOut.has(node) && !this.ran.has(node) && !descendants(node).some(asksForDriver);
  }

  /** The text that the step may run: the file's own, less its way back, and the helpers that it names. */
  private findStretches(main: Module, others: readonly Module[]): Stretch[] {
    const definitions = new Map<string, Stretch[]>();
    const named = new Set<string>();
    const mentioned = new Set(
      descendants(main.syntax, (node) => node.kind === "assign" && node.value.kind === "import").flatMap(namesUsedBy),
    );
    const [found, seen] = [[...this.entered.values()], new Set<Syntax>()];
    const add = (stretch: Stretch): void => void found.push(stretch);
    const name = (wanted: string, { via }: Stretch): void => {
      if (named.has(wanted) || NOT_FORWARD.test(wanted)) return;
      named.add(wanted);
      for (const definition of definitions.get(wanted) ?? []) add({ ...definition, via });
    };
    const define = (own: string, stretch: Stretch): void => {
      const isEntry = stretch.source === main.source && !mentioned.has(own);
      if (NOT_FORWARD.test(own)) return;
      if (isEntry || named.has(own)) add(stretch);
      else append(definitions, own, stretch);
    };

    add({ node: main.syntax, source: main.source, via: this.sender.site });
    for (const { syntax, source } of others)
      for (const node of descendants(syntax, isFunction))
        for (const [own, value] of definedBy(node))
          append(definitions, own, { node: value, source, via: this.sender.site });
    const stretches: Stretch[] = [];
    for (const outer of found) {
      const { node, source } = outer;
      if (seen.has(node) || this.isOut(node)) continue;
      seen.add(node);
      const at = { source, start: node.start, end: node.end };
      const stretch = source === main.source ? { node, source, via: { at, callers: [at], conditional: false } } : outer;
      stretches.push(stretch);
      const isFollowed = node.kind === "call" && this.ran.has(node) && !this.unfollowed.has(node);
      if (!isFollowed && (node.kind === "call" || node.kind === "name" || node.kind === "member"))
        name(nameOf(node), stretch);
      if (source === main.source && textIn(node)) name(textIn(node) ?? "", stretch);
      const defined = definedBy(node);
      for (const [own, value] of defined) define(own, { ...stretch, node: value });
      for (const part of forwardParts(node, isFollowed))
        if (!defined.some(([, value]) => value === part)) add({ ...stretch, node: part });
    }
    return stretches;
  }

  /** Reports each schema call and each DDL text that gave no statement, and was not ruled out. */
  haul(main: Module, others: readonly Module[]): void {
    const { sender } = this;
    const report = (detail: string, site: Site): void => sender.unread({ cause: "call", detail }, site);
    let sentWords: Set<string> | undefined;
    const wasSent = (text: string): boolean => {
      sentWords ??= new Set(sender.texts.flatMap((sent) => sent.toLowerCase().match(/[a-z]{2,}/g) ?? []));
      return this.reworked.has(text) || wordsOf(text).every((word) => sentWords?.has(word));
    };
    const reported = new Set<number>();
    const once = (detail: string, site: Site): void => {
      if (!reported.has(site.at.start)) report(detail, site);
      reported.add(site.at.start);
    };
    const LOST_TEXT = "it holds DDL, and syncguard did not see where that is sent";
    for (const site of sender.unkept) once("this builder is not seen to be awaited or returned", site);
    for (const { node, via } of this.findStretches(main, others)) {
      const text = literalIn(node) ?? "";
      if (isVerbCall(node) && (!this.ran.has(node) || this.awaited.has(node)))
        once(`syncguard did not follow the way to ${code(nameOf(node))}, and cannot rule it out`, via);
      else if (readsAsDdl(text) && !wasSent(text)) once(LOST_TEXT, via);
    }
    if (reported.size === 0) for (const [text, site] of this.handedOver) if (!wasSent(text)) once(LOST_TEXT, site);
  }
}

/** The names that a node gives to values, which count only where those names are used. */
function definedBy(node: Syntax): [name: string, value: Syntax][] {
  if (node.kind === "map")
    return node.entries.flatMap(({ key, value }) => {
      const own = textIn(key);
      return own && (isFunction(value) || NOT_FORWARD.test(own)) ? [[own, value]] : [];
    });
  if (node.kind !== "assign" || node.value.kind === "class") return [];
  const own = nameOf(node.target);
  return own && (node.target.kind === "name" || isFunction(node.value) || NOT_FORWARD.test(own))
    ? [[own, node.value]]
    : [];
}

/** The names that stand in the parts of a node, other than to be defined there. */
const namesUsedBy = (node: Syntax): string[] =>
  (node.kind === "assign"
    ? [node.value]
    : node.kind === "map"
      ? node.entries.map(({ value }) => value)
      : partsOf(node)
  ).map((part) => textIn(part) ?? nameOf(part));

/** The parts of a node, less a way back, what is logged, and what is filed under another database's name. */
function forwardParts(node: Syntax, isFollowed: boolean): Syntax[] {
  const isForward = (key: Syntax | undefined): boolean =>
    !NOT_FORWARD.test(textIn(key) ?? "") && meansMysql(textIn(key) ?? "") !== false;
  if (node.kind === "map") return node.entries.flatMap(({ key, value }) => (isForward(key) ? value : []));
  if (node.kind === "assign") return [node.value];
  if (node.kind === "text") return node.parts.filter((part) => literalIn(part) === undefined);
  if (node.kind === "member") return [node.object, ...(textIn(node.key) === undefined ? [node.key] : [])];
  if (node.kind !== "call") return partsOf(node);
  const { callee, args, named = [], block } = node;
  const receiver =
    callee.kind === "member" ? forwardParts(callee, false) : isFollowed && callee.kind === "name" ? [] : [callee];
  if (NOT_FORWARD.test(nameOf(node))) return receiver;
  const given = /^Run(SQL|Python)$/.test(nameOf(node)) ? args.slice(0, 1) : args;
  const said = isLogging(pathOf(node)) ? given.filter((arg) => literalIn(arg) === undefined) : given;
  return [
    ...receiver,
    ...said,
    ...named.flatMap(({ key, value }) => (isForward(key) ? value : [])),
    ...(block ? [block] : []),
  ];
}
