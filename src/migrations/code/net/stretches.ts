// Finds the text that a step may run, by names alone.

import { append } from "../../../base/collections.js";
import type { Source } from "../../../base/source.js";
import type { Site } from "../../sending/sender.js";
import { HOLE } from "../../sending/unknown.js";
import { meansMysql } from "../databases.js";
import type { Module } from "../modules.js";
import type { MapEntry } from "../syntax.js";
import { descendants, isFunction, partsOf, type Syntax, textIn } from "../syntax.js";
import type { Vocabulary } from "../vocabulary.js";

/** The last name in a variable, a member or a call. */
export function nameOf(node: Syntax): string {
  if (node.kind === "call") return nameOf(node.callee);
  return (node.kind === "name" ? node.name.replace(/^\./, "") : node.kind === "member" ? textIn(node.key) : "") ?? "";
}

function pathOf(node: Syntax): string {
  if (node.kind === "call") return pathOf(node.callee);
  const owner = node.kind === "member" && nameOf(node.object) !== "this" ? `${nameOf(node.object)}.` : "";
  return owner + nameOf(node);
}

export const literalIn = (node: Syntax): string | undefined =>
  node.kind === "text" ? node.parts.map((part) => literalIn(part) ?? HOLE).join("") : textIn(node);

/** A piece of text that the step may run, and the place in the migration's own file that leads to it. */
export interface Stretch {
  node: Syntax;
  source: Source;
  via: Site;
}

/** What following the step has shown. */
interface Trace {
  site: Site;
  /** The functions that ran. */
  entered: Iterable<Stretch>;
  isOut(node: Syntax): boolean;
  wasFollowed(call: Syntax): boolean;
}

/** The text that the step may run: the file's own, less its way back, and the helpers that it names. */
export function findStretches(
  main: Module,
  others: readonly Module[],
  vocabulary: Vocabulary,
  trace: Trace,
): Stretch[] {
  const definitions = new Map<string, Stretch[]>();
  const named = new Set<string>();
  const [found, seen] = [[...trace.entered], new Set<Syntax>()];
  const helpers = others.flatMap(({ syntax, source }) =>
    descendants(syntax, isFunction).flatMap((node) =>
      definedBy(node, vocabulary).map(([own, value]) => ({ own, node: value, source })),
    ),
  );
  // A base class may call the migration's methods, from its step or from its way back.
  const callers = [...found, ...helpers.filter(({ own }) => vocabulary.has("waysBack", own))].filter(
    ({ source }) => source !== main.source,
  );
  const isImport = (node: Syntax): boolean => node.kind === "assign" && node.value.kind === "import";
  const mentioned = new Set(
    [main.syntax, ...callers.map(({ node }) => node)].flatMap((root) =>
      descendants(root, isImport).flatMap(namesUsedBy),
    ),
  );
  const add = (stretch: Stretch): void => void found.push(stretch);
  const name = (wanted: string, { via }: Stretch): void => {
    if (named.has(wanted) || vocabulary.has("waysBack", wanted)) return;
    named.add(wanted);
    for (const definition of definitions.get(wanted) ?? []) add({ ...definition, via });
  };
  const define = (own: string, stretch: Stretch): void => {
    const isEntry = stretch.source === main.source && !mentioned.has(own);
    if (vocabulary.has("waysBack", own)) return;
    if (isEntry || named.has(own)) add(stretch);
    else append(definitions, own, stretch);
  };

  add({ node: main.syntax, source: main.source, via: trace.site });
  for (const { own, node, source } of helpers) append(definitions, own, { node, source, via: trace.site });
  const stretches: Stretch[] = [];
  for (const outer of found) {
    const { node, source } = outer;
    if (seen.has(node) || trace.isOut(node)) continue;
    seen.add(node);
    const at = { source, start: node.start, end: node.end };
    const stretch = source === main.source ? { node, source, via: { at, callers: [at], conditional: false } } : outer;
    stretches.push(stretch);
    const isFollowed = node.kind === "call" && trace.wasFollowed(node);
    if (!isFollowed && (node.kind === "call" || node.kind === "name" || node.kind === "member"))
      name(nameOf(node), stretch);
    if (source === main.source && textIn(node)) name(textIn(node) ?? "", stretch);
    const defined = definedBy(node, vocabulary);
    for (const [own, value] of defined) define(own, { ...stretch, node: value });
    for (const part of forwardParts(node, isFollowed, vocabulary))
      if (!defined.some(([, value]) => value === part)) add({ ...stretch, node: part });
  }
  return stretches;
}

/** The names that a node gives to values, which count only where those names are used. */
function definedBy(node: Syntax, vocabulary: Vocabulary): [name: string, value: Syntax][] {
  if (node.kind === "map")
    return node.entries.flatMap(({ key, value }) => {
      const own = textIn(key);
      return own && (isFunction(value) || vocabulary.has("waysBack", own)) ? [[own, value]] : [];
    });
  if (node.kind !== "assign" || node.value.kind === "class") return [];
  const own = nameOf(node.target);
  return own && (node.target.kind === "name" || isFunction(node.value) || vocabulary.has("waysBack", own))
    ? [[own, node.value]]
    : [];
}

/** The names that stand in the parts of a node, other than to be defined there. */
function namesUsedBy(node: Syntax): string[] {
  const nameIn = (part: Syntax): string => textIn(part) ?? nameOf(part);
  if (node.kind === "assign") return [nameIn(node.value)];
  return node.kind === "map" ? node.entries.map(({ value }) => nameIn(value)) : partsOf(node).map(nameIn);
}

/** The parts of a node, less a way back, what is logged, and what is filed under another database's name. */
function forwardParts(node: Syntax, isFollowed: boolean, vocabulary: Vocabulary): Syntax[] {
  const isForward = (key: string): boolean => !vocabulary.has("waysBack", key) && meansMysql(key) !== false;
  const forward = (entries: MapEntry[]): Syntax[] =>
    entries.flatMap(({ key, value }) => (isForward(textIn(key) ?? "") ? value : []));
  if (node.kind === "map") return forward(node.entries);
  if (node.kind === "assign") return [node.value];
  if (node.kind === "text") return node.parts.filter((part) => literalIn(part) === undefined);
  if (node.kind === "member") return [node.object, ...(textIn(node.key) === undefined ? [node.key] : [])];
  if (node.kind !== "call") return partsOf(node);
  const { callee, args, named = [], block } = node;
  const receiver =
    callee.kind === "member"
      ? forwardParts(callee, false, vocabulary)
      : isFollowed && callee.kind === "name"
        ? []
        : [callee];
  if (vocabulary.has("waysBack", nameOf(node))) return receiver;
  const given = vocabulary.has("forwardFirst", nameOf(node)) ? args.slice(0, 1) : args;
  const said = vocabulary.has("logging", pathOf(node)) ? given.filter((arg) => literalIn(arg) === undefined) : given;
  return [...receiver, ...said, ...forward(named), ...(block ? [block] : [])];
}
