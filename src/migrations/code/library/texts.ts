import { LIMITS } from "../../../base/limits.js";
import type { Call } from "../call.js";
import { itemsOf } from "../members.js";
import { aliased, Dict, HOLE, joinItems, joinText, UNKNOWN, type Value } from "../values.js";

export type Method<Subject = Value> = (subject: Subject, call: Call) => Value;

/** Fills `%s` and `%(name)s`. */
export function formatText(template: string, values: readonly Value[], byName?: Value): Value {
  const rest = [...values];
  const fill = (part: string): Value => {
    if (part === "%%") return "%";
    const name = /^%[(<{](\w+)/.exec(part)?.[1];
    return (name === undefined ? rest.shift() : byName instanceof Dict ? byName.get(name) : undefined) ?? UNKNOWN;
  };
  return joinText(
    template.split(/(%%|%(?:[(<]\w+[)>])?[sd]|%\{\w+\})/).map((part, index) => (index % 2 ? fill(part) : part)),
  );
}

/** Fills `{}`, `{0}` and `{name}`. */
const formatBraces: Method<string> = (template, { args, named }) => {
  let next = 0;
  const fill = (key: string): Value =>
    (key === "" ? args[next++] : /^\d+$/.test(key) ? args[Number(key)] : named.get(key)) ?? UNKNOWN;
  return joinText(template.split(/\{(\w*)\}/).map((part, index) => (index % 2 ? fill(part) : part)));
};

const withText =
  (work: (text: string, argument: string) => Value): Method<string> =>
  (text, { args: [argument] }) =>
    typeof argument === "string" ? work(text, argument) : UNKNOWN;

/** What keeps the known parts of a text meaningful, so it also applies to one with unknown parts. */
export const TIDYING: Record<string, (text: string) => string> = aliased({
  "trim strip lstrip rstrip chomp trimStart trimEnd strip_heredoc": (text: string) => text.trim(),
  squish: (text: string) => text.trim().replace(/\s+/g, " "),
  "to_s to_sym toString freeze dup": (text: string) => text,
});

export const TEXT_METHODS = aliased<Method<string>>({
  "toLowerCase lower downcase": (text) => text.toLowerCase(),
  "toUpperCase upper upcase": (text) => text.toUpperCase(),
  "startsWith startswith start_with?": withText((text, start) => text.startsWith(start)),
  "endsWith endswith end_with?": withText((text, end) => text.endsWith(end)),
  "includes include?": withText((text, part) => text.includes(part)),
  "indexOf find": withText((text, part) => text.indexOf(part)),
  "length size": (text) => text.length,
  "empty? blank?": (text) => text === "",
  split: (text, { args: [separator] }) =>
    separator === undefined
      ? text.trim().split(/\s+/)
      : typeof separator === "string"
        ? text.split(separator, LIMITS.listLength)
        : UNKNOWN,
  "replace replaceAll gsub sub": (text, { args: [from, to] }) =>
    typeof from === "string" && from !== "" ? joinText(text.split(from), typeof to === "string" ? to : HOLE) : UNKNOWN,
  concat: (text, { args }) => joinText([text, ...args]),
  format: formatBraces,
  join: (separator, { args: [items] }) => joinItems(itemsOf(items, "keys"), separator),
});
