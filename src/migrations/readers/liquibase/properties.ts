import type { Answer } from "../../../base/answer.js";
import { groupBy } from "../../../base/collections.js";
import { LIMITS } from "../../../base/limits.js";
import { Source } from "../../../base/source.js";
import { readText } from "../../../repo/tree.js";
import { perFolder } from "../../project.js";
import type { Folder } from "../../reader.js";
import { findContexts, runsIn } from "./contexts.js";
import { contextOf, dependsOnContext, isForMysql } from "./dbms.js";
import { childrenNamed, type Element, isFalse, readChangelog } from "./document.js";
import { changelogsInOrder } from "./includes.js";

const propertiesIn = (root: Element | undefined): Element[] =>
  (root ? childrenNamed(root, "property") : []).filter(isForMysql);

/** The properties that a history's changelogs give each other. */
const findShared = perFolder(async (folder) => {
  const properties: Element[] = [];
  for (const name of await changelogsInOrder(folder)) {
    const text = await readText(folder.tree, name);
    try {
      if (/property\b/.test(text)) properties.push(...propertiesIn(readChangelog(new Source(name, text))));
    } catch {
      // The file's own review reports it.
    }
  }
  return properties.filter(({ attributes }) => !isFalse(attributes.global));
});

/** The first value of each property counts. One that has rivals in other contexts has no known value. */
export async function findValues(root: Element, folder: Folder): Promise<Record<string, string>> {
  const contexts = await findContexts(folder);
  const applies = (property: Element): Answer => runsIn(contexts, contextOf(property));
  const all = [...(await findShared(folder)), ...propertiesIn(root)].filter((one) => applies(one) !== false);
  const pairs = [...groupBy(all, ({ attributes }) => attributes.name ?? "")].flatMap(([name, rivals]) => {
    const sure = rivals.findIndex(
      (property) => !dependsOnContext(property) || (applies(property) && !property.attributes.labels),
    );
    const [value, ...others] = rivals.slice(0, sure + 1 || undefined).map(({ attributes }) => attributes.value);
    return value !== undefined && others.every((other) => other === value) ? [[name, value]] : [];
  });
  return { ...Object.fromEntries(pairs), ...folder.placeholders };
}

const DEEPEST_PROPERTY = 5;

/** Throws if properties that hold each other make too much text. */
export function withProperties(root: Element, values: Readonly<Record<string, string>>): Element {
  let budget = LIMITS.codeBytes;
  const fill = (text: string, depth = 0): string =>
    text.replace(/\$\{([^}]+)\}/g, (whole, name: string) => {
      const value = Object.hasOwn(values, name) && depth < DEEPEST_PROPERTY ? values[name] : undefined;
      budget -= value?.length ?? 0;
      if (budget < 0) throw new Error("its properties expand too far");
      return value === undefined ? whole : fill(value, depth + 1);
    });
  const filled = (element: Element): Element => ({
    ...element,
    attributes: Object.fromEntries(Object.entries(element.attributes).map(([name, value]) => [name, fill(value)])),
    text: fill(element.text),
    children: element.children.map(filled),
  });
  return filled(root);
}
