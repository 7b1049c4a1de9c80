const GAP = String.raw`(?:\s|/\*[^;]{0,200}?\*/|(?:--|#).{0,200})`;
const ACCOUNT = new RegExp(
  String.raw`\b(?:(?:CREATE|ALTER|REPLACE)${GAP}{1,40}(?:USER|SERVER)\b|GRANT\s[^;]{1,2000}?\sTO\b|START\s+(?:SLAVE|REPLICA|GROUP_REPLICATION)\b)`,
  "i",
);
const CREDENTIALS_IN_ACCOUNT = /\b(?:IDENTIFIED|BY|PASSWORD)\b/i;
const CREDENTIALS_ANYWHERE = new RegExp(
  String.raw`\bIDENTIFIED(?=\s+(?:BY\s*(?:PASSWORD\s*)?\\?['"]|WITH\s+\S+\s+(?:BY|AS)\b))|PASSWORD(?=['"\\]{0,4}\s*(?:=|\(\s*\\?['"]))|\bSET${GAP}{1,40}PASSWORD\b`,
  "i",
);

/** The second ending is that of a text that was clipped in the middle of the password. */
const URL_PASSWORD = /(:\/\/[^\s:/@'"]{0,200}:)(?:[^\s'"]{1,200}(?=@)|[^\s'"@/]{1,200}(?=…))/g;
const QUOTED_PASSWORD =
  /((?:password['"\\]{0,4}\s*(?:=>?|:)|identified\s+by)\s*(?:''(?=\w)|\\?['"]))[^'"\\\n]{1,200}/gi;

/** Hides the passwords in any text, and leaves the rest. */
export const maskPasswords = (text: string): string =>
  /:\/\/|password|identified/i.test(text)
    ? text.replace(URL_PASSWORD, "$1***").replace(QUOTED_PASSWORD, "$1***")
    : text;

/**
 * Cuts a statement off where credentials begin. Cutting, unlike masking, also holds for text that does not parse and for
 * SQL nested in a string.
 */
export function redact(sql: string): string {
  if (!/identified|password|user|grant/i.test(sql)) return sql;
  const endAfter = (pattern: RegExp, from: number): number => {
    const match = pattern.exec(sql.slice(from));
    return match ? from + match.index + match[0].length : sql.length;
  };
  const end = Math.min(endAfter(CREDENTIALS_IN_ACCOUNT, endAfter(ACCOUNT, 0)), endAfter(CREDENTIALS_ANYWHERE, 0));
  return end < sql.length ? `${sql.slice(0, end)} …` : sql;
}

export const holdsSecret = (sql: string): boolean => redact(sql) !== sql || maskPasswords(sql) !== sql;
