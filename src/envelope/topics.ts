import { code } from "../base/text.js";
import type { QualifiedName } from "../sql/ast.js";
import { dottedName } from "./capture.js";
import type { Connector, Rewrite } from "./connector.js";

/** Kafka takes no longer name. Routers that repeat their groups could otherwise double it without end. */
const LONGEST_TOPIC = 249;

/** Undefined where the pattern does not match. One that only may match is not counted on. */
function rewrite(topic: string, { pattern, replacement }: Rewrite): string | undefined {
  const groups = pattern.exec(topic);
  if (!groups) return undefined;
  const name = replacement.replace(/\$(\d)(\d?)/g, (_, first: string, second: string) =>
    Number(first + second) < groups.length
      ? (groups[Number(first + second)] ?? "")
      : (groups[Number(first)] ?? "") + second,
  );
  return name.slice(0, LONGEST_TOPIC);
}

/** A table's topic, and what routers have put into each key to tell it from other tables there. */
export function routeOf(connector: Connector, table: QualifiedName): { topic: string; marks: string[] } {
  const { topicPrefix, topicDelimiter, routers } = connector;
  const name = dottedName(connector, table).replace(".", topicDelimiter);
  let topic = topicPrefix + (topicDelimiter + name).replace(/[^\w.-]/g, "_");
  const marks: string[] = [];
  for (const router of routers) {
    const routed = rewrite(topic, router);
    if (routed === undefined) continue;
    if (router.marksKey) marks.push((router.mark && rewrite(topic, router.mark)) ?? topic);
    topic = routed;
  }
  return { topic, marks };
}

export const topicOf = (connector: Connector, table: QualifiedName): string => routeOf(connector, table).topic;

/** With no connector declared, the topic's name is not known. */
export const topicLabel = (connector: Connector, table: QualifiedName): string =>
  connector.name === null ? `the topic of ${code(table.name)}` : code(topicOf(connector, table));
