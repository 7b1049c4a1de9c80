// The net looks at a step's text once the step has been followed. It makes a bug in the evaluator loud.

import { code } from "../../../base/text.js";
import type { Sender, Site } from "../../sending/sender.js";
import { isSchemaVerb, isVagueVerb, readsAsDdl } from "../../text/signs.js";
import { isMysqlDriver } from "../databases.js";
import type { Module } from "../modules.js";
import { descendants, type Syntax, textIn } from "../syntax.js";
import type { Closure } from "../values.js";
import type { Vocabulary } from "../vocabulary.js";
import { Answers } from "./answers.js";
import { findStretches, literalIn, nameOf, type Stretch } from "./stretches.js";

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
    .match(/[a-z][a-z\d]+/g) ?? [];

/** Whether one of the texts holds these words, in this order. */
function isAmong(words: readonly string[], texts: Iterable<string>): boolean {
  for (const text of texts) {
    const lower = text.toLowerCase();
    let from = 0;
    const comesNext = (word: string): boolean => {
      from = lower.indexOf(word, from) + 1;
      return from > 0;
    };
    if (words.every(comesNext)) return true;
  }
  return words.length === 0;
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
  readonly answers: Answers;

  constructor(
    private readonly sender: Sender,
    private readonly vocabulary: Vocabulary,
  ) {
    this.answers = new Answers(sender.schema);
  }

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

  /** Code did not run, for a known reason. */
  ruleOut(nodes: readonly Syntax[]): void {
    for (const node of nodes) this.ruledOut.add(node);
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

  /** Reports each schema call and each DDL text that gave no statement, and was not ruled out. */
  reportUnsent(main: Module, others: readonly Module[]): void {
    const { sender } = this;
    const sent = new Set(sender.texts);
    const wasSent = (text: string): boolean =>
      sent.has(text) || this.reworked.has(text) || text.split(";").every((part) => isAmong(wordsOf(part), sent));
    const reported = new Set<number>();
    const once = (detail: string, site: Site): void => {
      if (!reported.has(site.at.start)) sender.unread({ cause: "call", detail }, site);
      reported.add(site.at.start);
    };
    const LOST_TEXT = "it holds DDL, and syncguard did not see where that is sent";
    const stretches = findStretches(main, others, this.vocabulary, {
      site: sender.site,
      entered: this.entered.values(),
      isOut: (node) => this.isOut(node),
      wasFollowed: (call) => this.ran.has(call) && !this.unfollowed.has(call),
    });
    for (const site of sender.unkept) once("this builder is not seen to be awaited or returned", site);
    for (const { node, via } of stretches) {
      const text = literalIn(node) ?? "";
      if (isVerbCall(node) && (!this.ran.has(node) || this.awaited.has(node)))
        once(`syncguard did not follow the way to ${code(nameOf(node))}, and cannot rule it out`, via);
      else if (readsAsDdl(text) && !wasSent(text)) once(LOST_TEXT, via);
    }
    if (reported.size === 0) for (const [text, site] of this.handedOver) if (!wasSent(text)) once(LOST_TEXT, site);
  }
}
