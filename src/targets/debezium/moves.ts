import { groupBy, unique } from "../../base/collections.js";
import { code, listed, spaced } from "../../base/text.js";
import { entriesLike, isCaptured } from "../../envelope/capture.js";
import type { Connector, FileStyle } from "../../envelope/connector.js";
import { fieldNamed, shieldOf, topicLabel } from "../../envelope/message.js";
import type { Snippet } from "../../replay/spelling.js";
import type { Table } from "../../schema/table.js";
import type { LinkEdit, Move } from "../target.js";
import type { DebeziumLink } from "./links/read.js";
import { extended } from "./rules/common.js";
import { shielding } from "./rules/exposure.js";

type Revision = Record<string, string>;

const isOmitted = (connector: Connector, table: Table, name: string): boolean =>
  fieldNamed(connector, table, name).isOmitted;

/** What makes a connector send, mask or leave out the new column as it does the old. */
function settingsFor(connector: Connector, { table, from, to }: Move): Revision {
  const old = { table, column: from.name };
  const shield = shieldOf(connector, table, from.name, "perhaps");
  const keeping = shieldOf(connector, table, to.name);
  const isLeftOut = keeping?.does === "allow" && !isOmitted(connector, table, from.name);
  const included = isLeftOut ? extended(keeping, entriesLike(connector, keeping, old, { table, column: to.name })) : {};
  const isExposed = shield && !shieldOf(connector.revised(included), table, to.name);
  return { ...included, ...(isExposed && shielding(connector, shield, old, table, to.name)) };
}

function prepare(connector: Connector, moves: readonly Move[]): { connector: Connector; settings: Revision } {
  const settings: Revision = {};
  for (const move of moves.filter(({ table }) => isCaptured(connector, table)))
    Object.assign(settings, settingsFor(connector.revised(settings), move));
  return { connector: connector.revised(settings), settings };
}

const LINES: Record<FileStyle["language"], (key: string, value: string) => string> = {
  properties: (key, value) => `${key}=${value.replaceAll("\\", "\\\\")}`,
  yaml: (key, value) => `${key}: ${JSON.stringify(value)}`,
  json: (key, value) => `"${key}": ${JSON.stringify(value)}`,
};

function printSettings({ style: { language, prefix, isEnvironment } }: Connector, settings: Revision): Snippet {
  const spell = (key: string): string => prefix + (isEnvironment ? key.toUpperCase().replace(/\W/g, "_") : key);
  const lines = Object.entries(settings).map(([key, value]) => LINES[language](spell(key), value));
  return { language, code: lines.join(language === "json" ? ",\n" : "\n") };
}

function moveConsumers(connector: Connector, all: readonly Move[], leg: number): LinkEdit<DebeziumLink>[] {
  const moves = all.filter(({ table, to }) => isCaptured(connector, table) && !isOmitted(connector, table, to.name));
  const topics = unique(moves.map(({ table }) => topicLabel(connector, table)));
  const fields = moves.map(({ from, to }) => `from ${code(from.name)} to ${code(to.name)}`);
  return moves.length > 0
    ? [{ leg, stage: "move", title: `The consumers of ${listed(topics)} switch ${listed(fields)}` }]
    : [];
}

/** `versions` are one connector before the change and, if the change edits it, after. */
function moveConnector(versions: readonly Connector[], legs: readonly (readonly Move[])[]): LinkEdit<DebeziumLink>[] {
  let current = versions;
  return legs.flatMap((moves, leg) => {
    const before = current.at(-1) as Connector;
    const prepared = current.map((version) => prepare(version, moves));
    current = prepared.map(({ connector }) => connector);
    const { connector, settings } = prepared.at(-1) as (typeof prepared)[number];
    const lost = moves.filter(
      ({ table, from, to }) =>
        shieldOf(before, table, from.name)?.does === "mask" && isOmitted(connector, table, to.name),
    );
    const loss = `A mask takes only text, so ${listed(lost.map(({ to }) => code(to.name)))} is left out, and the consumers lose the field.`;
    const preparation: LinkEdit<DebeziumLink> = {
      leg,
      stage: "prepare",
      title: `The owners of ${code(connector.name ?? "")} prepare it for the new column`,
      note: spaced(
        `Merge ${code(connector.file)} in a pull request of its own, and deploy it before the next step.`,
        Object.keys(settings).some((key) => key.includes(".with.salt.")) &&
          "Edit the line that you have, so that your own salt stays in the place of `YOUR_SALT`.",
        lost.length > 0 ? loss : "",
      ),
      ...(Object.keys(settings).length > 0 && { snippet: printSettings(connector, settings) }),
      revise: (link) =>
        link.kind === "source" && link.name === connector.name ? prepare(link, moves).connector : link,
    };
    const isNeeded = prepared.some((version) => Object.keys(version.settings).length > 0);
    return [...(isNeeded ? [preparation] : []), ...moveConsumers(connector, moves, leg)];
  });
}

export const moveConnectors = (
  connectors: readonly Connector[],
  legs: readonly (readonly Move[])[],
): LinkEdit<DebeziumLink>[] =>
  [...groupBy(connectors, ({ name }) => name).values()].flatMap((versions) => moveConnector(versions, legs));
