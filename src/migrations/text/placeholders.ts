import { matchSpan, rewritten, type Source } from "../../base/source.js";

/** Replaces each `${name}` that has a value. One that has none stays, and may match anything. */
export function fillPlaceholders(source: Source, values: Readonly<Record<string, string>>): Source {
  const known = [...source.text.matchAll(/\$\{([\w.:-]+)\}/g)].filter(([, name = ""]) => Object.hasOwn(values, name));
  return rewritten(
    source,
    known.map((match) => ({ ...matchSpan(match), text: values[match[1] ?? ""] ?? "" })),
  );
}
