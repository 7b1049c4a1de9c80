import { SaxesParser } from "saxes";
import { isAlias, isMap, isScalar, isSeq, parseDocument, type Node as YamlNode } from "yaml";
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

function readYaml(text: string): Element[] {
  const document = parseDocument(text, {
    schema: "failsafe",
    merge: true,
    uniqueKeys: false,
    prettyErrors: false,
    logLevel: "error",
  });
  if (document.errors[0]) throw document.errors[0];
  let budget = LIMITS.codeSteps;
  /** A map and a list of maps mean the same. */
  const fill = (own: Element, written: unknown): Element => {
    if (--budget < 0) throw new Error("its aliases expand too far");
    const node = isAlias(written) ? written.resolve(document) : written;
    if (isScalar(node)) own.text = String(node.value ?? "");
    if (isSeq(node)) for (const item of node.items) fill(own, item);
    for (const { key, value } of isMap(node) ? node.items : []) {
      const { source: name = "", range } = key as YamlNode & { source?: string };
      const target = isAlias(value) ? value.resolve(document) : value;
      if (name === "<<") own.attributes = { ...fill(element("", 0, 0), value).attributes, ...own.attributes };
      if (name === "<<") own.children.push(...fill(element("", 0, 0), value).children);
      else if (WRAPPERS.test(name)) fill(own, value);
      else if (isScalar(target)) own.attributes[name] = String(target.value ?? "");
      else
        own.children.push(
          fill(
            element(name, range?.[0] ?? 0, text.slice(0, (value as YamlNode | null)?.range?.[1]).trimEnd().length),
            value,
          ),
        );
    }
    return own;
  };
  return fill(element("", 0, text.length), document.contents).children;
}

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
