// Files of plain data, in which a link may be nested anywhere.

import { parse as parseProperties } from "dot-properties";
import { UsageError } from "../base/errors.js";
import { LINE_END, Source } from "../base/source.js";
import { escapeRegExp } from "../base/text.js";
import { type KeyPath, YamlFile } from "../base/yaml-file.js";
import { EXPRESSION, findTemplate } from "./deployed.js";
import type { UnreadLink } from "./reading.js";

/** One value, under the dotted path that leads to it. A variable such as `TOPIC_PREFIX` counts as `topic.prefix`. */
export interface Setting {
  key: string;
  /** The last part of its path, as it is written. */
  written: string;
  /** The parts of `key`, as the file nests them. */
  path?: string[];
  value: string;
  findLine(): number;
}

export interface DataDocument {
  source: Source;
  language: "properties" | "json" | "yaml";
  settings: Setting[];
}

/** Fills the lines before a text, so that it keeps its line numbers. */
const atLine = ({ path }: Source, line: number, text: string): Source => new Source(path, "\n".repeat(line - 1) + text);

/** The documents of a YAML stream that hold the mark. */
export const splitDocuments = (file: Source, mark: RegExp): Source[] =>
  [...file.text.matchAll(/(?:^---)?.*?(?=^---(?:\s|$)|(?!.))/gms)]
    .filter(([text]) => mark.test(text))
    .map(({ index, 0: text }) => atLine(file, file.lineAt(index), text));

export const openYaml = (source: Source): YamlFile => new YamlFile(source, EXPRESSION);

export const isVariable = (name: string): boolean => /^[A-Z][A-Z\d]*(_[A-Z\d]+)+$/.test(name);

const dotted = (name: string): string => (isVariable(name) ? name.toLowerCase().replaceAll("_", ".") : name);

/** An item of an environment: `NAME=value`, or a mapping with `name`. */
function asVariable(item: unknown): [name: string, value: string] | undefined {
  if (typeof item === "string") {
    const [, name = "", value] = /^([\w.]+)(?:=(.*))?$/s.exec(item) ?? [];
    return isVariable(name) || (name.includes(".") && value !== undefined) ? [name, value ?? `\${${name}}`] : undefined;
  }
  const { name, value, valueFrom } = (item ?? {}) as Record<string, unknown>;
  if (typeof name !== "string") return undefined;
  if (valueFrom) return [name, `\${${name}}`];
  return typeof value === "string" ? [name, value] : undefined;
}

export function flatten(file: YamlFile): Setting[] {
  const setting = (names: readonly string[], path: KeyPath, value: string): Setting => ({
    key: names.map(dotted).join("."),
    path: names.map(dotted),
    written: names.at(-1) ?? "",
    value,
    findLine: () => file.findLine(path),
  });
  // An alias may lead back to what holds it, so `above` has what the node stands in.
  const walk = (node: unknown, names: readonly string[], path: KeyPath, above: readonly unknown[]): Setting[] => {
    if (node === null || above.includes(node)) return [];
    const isList = Array.isArray(node);
    // A list of plain strings is one value, with commas between them.
    const isValue = isList
      ? node.every((item) => typeof item === "string" && !asVariable(item))
      : typeof node !== "object";
    if (isValue) return [setting(names, path, String(node))];
    return Object.entries(node as object).flatMap(([name, child]) => {
      const at = [...path, isList ? Number(name) : name];
      const variable = isList && asVariable(child);
      return variable
        ? setting([...names, variable[0]], at, variable[1])
        : walk(child, [...names, name], at, [...above, node]);
    });
  };
  return walk(file.valueWithTags(), [], [], []);
}

function readProperties(source: Source): DataDocument {
  const settings = Object.entries(parseProperties(source.text)).map(([written, value]) => ({
    key: dotted(written),
    written,
    value: String(value),
    findLine: () =>
      source.lineAt(Math.max(0, source.text.search(new RegExp(`^[ \\t]*${escapeRegExp(written)}\\b`, "m")))),
  }));
  return { source, language: "properties", settings };
}

const readYaml = (source: Source): DataDocument => ({
  source,
  language: /^\s*[[{]/.test(source.text) ? "json" : "yaml",
  settings: flatten(openYaml(source)),
});

/** The file that a string holds, as in a ConfigMap. A block of text starts on the line after its key. */
export const embeddedIn = (file: Source, { value, findLine }: Setting): Source =>
  atLine(file, findLine() + Number(LINE_END.test(value)), value);

/** Undefined for a string that is no data. */
export function readEmbedded(file: Source, setting: Setting): DataDocument | undefined {
  const source = embeddedIn(file, setting);
  if (!setting.key || findTemplate(source)) return undefined;
  try {
    return /^[\w.%-]+[ \t]*=/m.test(setting.value) ? readProperties(source) : readYaml(source);
  } catch (error) {
    if (error instanceof UsageError) return undefined;
    throw error;
  }
}

/** The documents of a JSON, YAML or properties file that hold the mark. */
export function readDocuments(file: Source, mark: RegExp): { documents: DataDocument[]; unread: UnreadLink[] } {
  const isProperties = /\.properties(\.\w+)?$/i.test(file.path);
  const sources = isProperties ? [file].filter(({ text }) => mark.test(text)) : splitDocuments(file, mark);
  return {
    documents: sources.filter((source) => !findTemplate(source)).map(isProperties ? readProperties : readYaml),
    unread: sources.flatMap((source) => findTemplate(source) ?? []),
  };
}
