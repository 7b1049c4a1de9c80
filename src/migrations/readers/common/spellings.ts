import type { Spelling } from "../../../replay/spelling.js";

// What the readers write their advice with. `…` stands for what the author's line holds already.

/** JSON's strings are JavaScript's and Python's too. */
export const quoted = (text: string): string => JSON.stringify(text);

export const phpQuoted = (text: string): string => `'${text.replace(/['\\]/g, "\\$&")}'`;

export const camelCase = (name: string): string =>
  name.replace(/(?<=[^_])_+(.)/g, (_, next: string) => next.toUpperCase());

export const callEach =
  (language: string, call: (sql: string) => string): NonNullable<Spelling["migration"]> =>
  (statements) => ({ language, code: statements.map(call).join("\n") });

export const modelLine =
  (language: string, line: (field: string, column: string) => string): NonNullable<Spelling["keepColumn"]> =>
  ({ name }, field) => ({ language, code: line(field, name) });
