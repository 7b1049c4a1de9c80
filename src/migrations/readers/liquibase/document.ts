import { SaxesParser } from "saxes";
import {
  type Document,
  isAlias,
  isMap,
  isScalar,
  isSeq,
  parseDocument,
  type Scalar,
  visit,
  type Node as YamlNode,
} from "yaml";
import { LIMITS, MIB } from "../../../base/limits.js";
import type { Source, Span } from "../../../base/source.js";

/** An element of a changelog, whether that is XML, YAML or JSON. */
export interface Element extends Span {
  name: string;
  attributes: Record<string, string>;
  children: Element[];
  text: string;
}

const element = (name: string, start: number, end: number): Element => ({
  name,
  start,
  end,
  attributes: {},
  children: [],
  text: "",
});

/** saxes resolves no entity but XML's own. */
function readXml(text: string): Element[] {
  const parser = new SaxesParser();
  const open = [element("", 0, text.length)];
  const addText = (more: string): void => {
    (open.at(-1) as Element).text += more;
  };
  parser.on("opentag", ({ name, attributes }) => {
    const own = {
      ...element(name.replace(/^\w+:/, ""), text.lastIndexOf("<", parser.position - 1), 0),
      attributes: { ...attributes },
    };
    open.at(-1)?.children.push(own);
    if (open.push(own) > LIMITS.nesting) throw new Error("it nests too deeply");
  });
  parser.on("closetag", () => {
    (open.pop() as Element).end = parser.position;
  });
  parser.on("text", addText);
  parser.on("cdata", addText);
  parser.write(text).close();
  return open[0]?.children ?? [];
}

/** Lists that only wrap their items. */
const WRAPPERS = /^(changes|columns)$/;

/** Attributes that may be written as a list of words. */
const LISTS = /^(labels|contexts?|contextFilter|dbms)$/;

/** What each alias stands for. The library would search the whole document for each one. */
function resolveAliases(document: Document): Map<unknown, unknown> {
  const [anchors, targets] = [new Map<string, YamlNode>(), new Map<unknown, unknown>()];
  visit(document, {
    Node(_key, node) {
      if (isAlias(node)) targets.set(node, anchors.get(node.source));
      else if (node.anchor) anchors.set(node.anchor, node);
    },
  });
  return targets;
}

/** Liquibase reads words without quotes as YAML 1.1 does. Undefined is no value. */
function textOf({ type, value }: Scalar): string | undefined {
  const text = String(value ?? "");
  if (type !== "PLAIN") return text;
  if (/^(|~|null)$/i.test(text)) return undefined;
  return /^(true|yes|on)$/i.test(text) ? "true" : /^(false|no|off)$/i.test(text) ? "false" : text;
}

function readYaml(text: string): Element[] {
  const document = parseDocument(text, {
    schema: "failsafe",
    merge: true,
    uniqueKeys: false,
    prettyErrors: false,
    logLevel: "error",
  });
  if (document.errors[0]) throw document.errors[0];
  const aliases = resolveAliases(document);
  let budget = LIMITS.aliasedNodes + text.length;
  const resolve = (written: unknown): unknown => {
    const node = aliases.get(written) ?? written;
    budget -= 1 + (isScalar(node) ? String(node.value).length / 100 : 0);
    if (budget < 0) throw new Error("its aliases expand too far");
    return node;
  };
  const addEntry = (own: Element, key: YamlNode & { source?: string }, value: YamlNode | null): void => {
    const { source: name = "", range } = key;
    const target = resolve(value);
    const child = element(name, range?.[0] ?? 0, text.slice(0, value?.range?.[1]).trimEnd().length);
    if (name === "<<") {
      const { attributes, children } = fill(child, target);
      own.attributes = { ...attributes, ...own.attributes };
      own.children.push(...children);
    } else if (WRAPPERS.test(name)) fill(own, target);
    else if (LISTS.test(name) && isSeq(target) && target.items.every(isScalar))
      own.attributes[name] = target.items.map(({ value }) => value).join();
    // A list of changes may hold several plain texts of SQL.
    else if (!isScalar(target) || (name === "sql" && /^(changeSet|rollback)$/.test(own.name)))
      own.children.push(fill(child, target));
    else {
      const attribute = textOf(target);
      if (attribute !== undefined) own.attributes[name] = attribute;
    }
  };
  /** A map and a list of maps mean the same. */
  const fill = (own: Element, node: unknown): Element => {
    if (isScalar(node)) own.text = String(node.value ?? "");
    if (isSeq(node)) for (const item of node.items) fill(own, resolve(item));
    if (isMap<YamlNode, YamlNode>(node)) for (const { key, value } of node.items) addEntry(own, key, value);
    return own;
  };
  return fill(element("", 0, text.length), document.contents).children;
}

export const isTrue = (attribute: string | undefined): boolean => /^(true|1)$/i.test(attribute ?? "");
export const isFalse = (attribute: string | undefined): boolean => /^(false|0)$/i.test(attribute ?? "");

/** The root of a changelog. Throws for a text that is not well formed. */
export function readChangelog({ path, text }: Source): Element | undefined {
  if (text.length > LIMITS.codeBytes * 4) throw new Error(`it is larger than ${(LIMITS.codeBytes * 4) / MIB} MiB`);
  return (/\.xml$/i.test(path) ? readXml(text) : readYaml(text)).find(({ name }) => name === "databaseChangeLog");
}

export const childrenNamed = ({ children }: Element, name: string): Element[] =>
  children.filter((child) => child.name === name);

export const elementsIn = (root: Element): Element[] => [root, ...root.children.flatMap(elementsIn)];

/** Equal for two elements that differ only in layout and comments. */
export const elementIdentity = ({ name, attributes, children, text }: Element): string =>
  name === "comment"
    ? ""
    : JSON.stringify([name, Object.entries(attributes).sort(), text.replace(/\s+/g, " ").trim()]) +
      children.map(elementIdentity).join("");
