import type { Answer } from "../../../base/answer.js";
import { wordSet } from "../../../base/collections.js";
import type { Inspector } from "../../sending/inspector.js";
import { descendants, type Syntax } from "../syntax.js";
import { nameOf } from "./stretches.js";

const GROWS = wordSet("push append unshift extend concat add set update merge!");
const CHOICES = new Set<Syntax["kind"]>(["if", "each", "while", "operator", "call"]);

/** The variable or the field in which a target is kept. */
function holdersOf(target: Syntax): string[] {
  if (target.kind === "name") return [target.name];
  if (target.kind === "member") return [nameOf(target), ...holdersOf(target.object)];
  return descendants(target).flatMap((part) => (part.kind === "name" ? part.name : []));
}

/** What a node assigns to, or adds items to. */
function changedBy(node: Syntax): Syntax | undefined {
  if (node.kind === "assign") return node.target;
  if (node.kind === "operator" && (node.operator === "append" || node.operator === "extend")) return node.left;
  return node.kind === "call" && node.callee.kind === "member" && GROWS.has(nameOf(node))
    ? node.callee.object
    : undefined;
}

/** Tells which code depends on what the schema or the dialect has answered. Variables are told apart by name alone. */
export class Answers {
  private given = 0;
  private readonly dependent = new Set<Syntax>();
  private readonly names = new Set<string>();

  constructor(private readonly schema: Inspector) {}

  /** It grows whenever an answer is given or read again. */
  get count(): number {
    return this.given + this.schema.questions;
  }

  /** Notes what the dialect has decided, if anything. */
  note(answer: Answer): Answer {
    if (answer !== undefined) this.given++;
    return answer;
  }

  decide(node: Syntax): boolean {
    return this.dependent.has(node);
  }

  /** A node has run, before which the count was `before`. */
  trace(node: Syntax, before: number): void {
    if (this.count === 0) return;
    if (node.kind === "name" ? this.names.has(node.name) : node.kind === "member" && this.names.has(nameOf(node)))
      this.given++;
    if (node.kind === "assign") this.bind(node.target, node.value);
    if (this.count === before || this.dependent.has(node)) return;
    this.dependent.add(node);
    // What a branch changes, or would have changed, depends on its test.
    for (const part of CHOICES.has(node.kind) ? descendants(node) : []) this.mark(changedBy(part));
  }

  bind(target: Syntax, value: Syntax): void {
    if (this.decide(value)) this.mark(target);
    // A lowering uses its own variables again, and their names have a space.
    else if (target.kind === "name" && target.name.includes(" ")) this.names.delete(target.name);
  }

  private mark(target: Syntax | undefined): void {
    for (const name of target ? holdersOf(target) : []) if (name && name !== "this") this.names.add(name);
  }
}
