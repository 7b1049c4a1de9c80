// Compares what a reader makes of a migration with what the real tool sent for it.

import { checkFiles } from "./memory.js";

/** The findings that an author would have to act on. */
export const telling = (findings) =>
  findings
    .filter(({ level }) => level === "error" || level === "warning")
    .map(({ rule, message }) => `${rule}: ${message}`)
    .sort();

export const tellingFindings = async (files, path) => telling((await checkFiles(files, path)).findings);

/** The statements of the nth migration, as a file of plain SQL. */
export const twinOf = (n, sent) => [`sent/V${n}__sent.sql`, sent.map((sql) => `${sql};\n`).join("")];

/** One line for the order of each table's columns, and one for each column and key. */
export const partsOf = (tables) =>
  tables.flatMap(([name, { columns, indexes, foreignKeys }]) =>
    [columns.map((column) => column.name), ...columns, ...indexes, ...foreignKeys].map(
      (part) => `${name} ${Object.values(part).join(" ")}`,
    ),
  );

export const differences = (read, real) => [
  ...read.filter((one) => !real.includes(one)).map((one) => `read: ${one}`),
  ...real.filter((one) => !read.includes(one)).map((one) => `real: ${one}`),
];
