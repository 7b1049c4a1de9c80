import { bare, type Edit, type Span } from "../base/source.js";
import { code } from "../base/text.js";
import type { Change, TableChange } from "../schema/change.js";
import type { Statement } from "../sql/ast.js";
import { tableElements } from "../sql/elements.js";
import { NameSet } from "../sql/names.js";
import { backquote } from "../sql/print.js";
import type { Token } from "../sql/token.js";

/** Valid MySQL that the connector's grammar does not take. */
export interface Refusal {
  span: Span;
  what: string;
  instead: string;
  /** For a name: the same in backticks. */
  quoted?: Edit[];
}

/** Its keywords that MySQL takes as names. */
export const UNQUOTABLE = new Set(
  `ALWAYS CAST CURRENT_ROLE CYCLE ENCRYPTION_KEY_ID EXTRACT FIREWALL_RULES FOLLOWING GEOMCOLLECTION HISTOGRAM INCREMENT MINVALUE
  NOCACHE NOCYCLE NOMAXVALUE NOMINVALUE NVARCHAR PAGE_COMPRESSED PAGE_COMPRESSION_LEVEL PRECEDING RESTART RETAIN SECONDARY_ENGINE
  SERVICE_CONNECTION_ADMIN SKIP VECTOR`.split(/\s+/),
);

const LEAVE_OUT = "Leave it out.";
const UNLOGGED = "Run it after `SET sql_log_bin = 0`, on each MySQL server.";

/** Each is matched against a statement's keywords, in which `~` stands for a name or a value. */
const PHRASES: [pattern: RegExp, what: string, instead: string][] = [
  [/\bALTER CONSTRAINT\b/, "ALTER CONSTRAINT", "Write `ALTER CHECK`."],
  [/\bCONVERT TO (CHARSET|CHARACTER SET) DEFAULT\b/, "CONVERT TO CHARACTER SET DEFAULT", "Name the character set."],
  [/^ALTER TABLE .*\bORDER BY [~,. ]+(ASC|DESC)\b/, "ORDER BY with a direction", LEAVE_OUT],
  [/^(ALTER|CREATE) TABLE .*\bAUTOEXTEND_SIZE = \S*[KMG]\b/, "AUTOEXTEND_SIZE with a unit", "Give the size in bytes."],
  [/\bSECONDARY_ENGINE (= )?NULL\b/, "SECONDARY_ENGINE = NULL", UNLOGGED],
  [/\bSECONDARY_(UN)?LOAD\b/, "SECONDARY_LOAD", UNLOGGED],
  [/\bNOT SECONDARY\b/, "NOT SECONDARY", LEAVE_OUT],
  [/\bADD PARTITION PARTITIONS\b/, "ADD PARTITION PARTITIONS", "Name the new partitions."],
  [/\bREORGANIZE PARTITION$/, "REORGANIZE PARTITION without names", "Name the partitions."],
  [/\bREPAIR PARTITION .*\b(QUICK|EXTENDED)\b/, "an option of REPAIR PARTITION", LEAVE_OUT],
  [
    /^ALTER TABLE (?!~ (\. ~ )?REMOVE).*\bREMOVE PARTITIONING$/,
    "REMOVE PARTITIONING after another clause",
    "Give it a statement of its own.",
  ],
  [
    /\b(\w*CHAR|\w*TEXT)( \( ~ \))?( BINARY)? (ASCII|UNICODE|BYTE)\b/,
    "ASCII, UNICODE or BYTE after a type",
    "Write `CHARACTER SET`.",
  ],
  [/\bNULL SRID\b/, "SRID after NULL", "Put `SRID` right after the type."],
  [/\bENGINE (= )?MERGE\b/, "ENGINE = MERGE", "Write `MRG_MYISAM`."],
  [/\bDEFAULT (DATE|TIME|TIMESTAMP) ~/, "a typed literal as a default", "Write the string alone."],
  [/\b(KEY|INDEX) ~ TYPE (BTREE|HASH)\b/, "an index's TYPE", "Write `USING`."],
  [/^ALTER TABLE .*\bDROP (COLUMN )?~ CASCADE\b/, "CASCADE after a dropped column", LEAVE_OUT],
  [/^RENAME TABLES\b/, "RENAME TABLES", "Write `RENAME TABLE`."],
  [
    /^(CREATE|ALTER|DROP) UNDO TABLESPACE\b|^(CREATE|ALTER) TABLESPACE (?!.*\bDATAFILE\b)/,
    "this TABLESPACE statement",
    UNLOGGED,
  ],
  [/\( TABLE\b/, "TABLE as a subquery", "Write `SELECT * FROM`."],
];

const ENGINE_ATTRIBUTE = /^(SECONDARY_)?ENGINE_ATTRIBUTE$/;

/** The connector reads a versioned comment as a comment. */
function isHidden({ source, start }: Statement, token: Token): boolean {
  const before = source.text.slice(Math.max(0, start - 12), token.start);
  return before.lastIndexOf("/*!") > before.lastIndexOf("*/");
}

/** MySQL logs these in words of its own, or not at all. */
const isReworded = ({ node, tokens }: Statement): boolean =>
  ["drop-table", "write", "assign", "prepare", "execute", "call", "use", "inert"].includes(node.kind) ||
  (node.kind === "create-table" && Boolean(node.query)) ||
  tokens.some(({ key }) => key === "NO_WRITE_TO_BINLOG");

export function findRefusal(statement: Statement): Refusal | undefined {
  if (isReworded(statement)) return undefined;
  const isVersioned = statement.source.slice(statement).includes("/*!");
  const tokens = isVersioned ? statement.tokens.filter((token) => !isHidden(statement, token)) : statement.tokens;
  const names = tokens.filter(
    (token, index) => token.role === "name" && UNQUOTABLE.has(token.key) && tokens[index - 1]?.key !== ".",
  );
  if (names[0]) {
    const quoted = names.map((token) => ({ ...bare(token), text: backquote(token.text) }));
    return { span: statement, what: `the name ${code(names[0].text)}`, instead: "Put the name in backticks.", quoted };
  }
  const inColumn = (token: Token): boolean =>
    tableElements(statement.node).some(
      ({ kind, start, end }) => kind === "column" && start <= token.start && token.end <= end,
    );
  if (tokens.some((token) => !token.role && ENGINE_ATTRIBUTE.test(token.key) && inColumn(token)))
    return { span: statement, what: "a column's `ENGINE_ATTRIBUTE`", instead: LEAVE_OUT };
  const words = tokens
    .map(({ kind, key, role }) => (role === "name" || !key || kind === "number" ? "~" : key))
    .join(" ");
  const [, what, instead] = PHRASES.find(([pattern]) => pattern.test(words)) ?? [];
  return what && instead ? { span: statement, what: code(what), instead } : undefined;
}

/** The connector applies an ALTER's clauses one by one. It loses a column whose name a later clause frees. */
export function findLostColumn(changes: readonly Change[]): (TableChange & { name: string }) | undefined {
  const taken = new NameSet();
  for (const change of changes.toSorted((one, other) => one.span.start - other.span.start)) {
    if ((change.kind === "drop-column" || change.kind === "rename-column") && taken.has(change.name)) return change;
    if (change.kind === "add-column") taken.add(change.after.name);
    if (change.kind === "rename-column") taken.add(change.to);
  }
  return undefined;
}
