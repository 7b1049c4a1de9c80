// What shows that code may change the schema, whatever its language.

const OBJECTS =
  "tables?|columns?|index(es)?|primary(_keys?)?|foreign(_keys?)?|constraints?|unique|database|references?|timestamps";
const VERB = new RegExp(
  `^(create|drop|rename|alter|add|remove|change|modify|truncate|clear|batch_alter)_((join|all|unique|check|db|model)_)?(${OBJECTS})(_\\w+)?$` +
    "|^(drop_(if_exists|all|schema|nullable)|create_all|set_nullable|(create|delete|rename)_model|(add|alter|remove|rename)_field)$",
);

/** Whether a call is named like DDL, as `renameColumn` and `drop_table!` are. */
export const isSchemaVerb = (name: string): boolean =>
  VERB.test(
    name
      .replace(/(?<=[a-z])[A-Z]/g, "_$&")
      .replace(/!$/, "")
      .toLowerCase(),
  );

/** Files, texts and lists have methods of these names too. */
export const isVagueVerb = (name: string): boolean => /^(drop|rename|truncate)$/.test(name);

const NAME = String.raw`[^\s;,()]+`;
const END = String.raw`\s*(?:;|$)`;
export const GUARD = String.raw`(?:IF\s+(?:NOT\s+)?EXISTS\s+)?`;
/** A sentence may start with the same words, so each form goes on as SQL does, or breaks off to be joined to more. */
const FORMS = [
  String.raw`(?:ALTER|CREATE|DROP|RENAME|TRUNCATE)\s+TABLES?\s+${GUARD}[\x60"']?$`,
  String.raw`ALTER\s+(?:\w+\s+)?TABLE\s+${GUARD}${NAME}(?:\s*$|\s+(?:[$%{#]|(?:ADD|DROP|MODIFY|CHANGE|RENAME|ALTER|CONVERT|DEFAULT|ENGINE|CHAR\w+|COLLATE|AUTO_INCREMENT|ALGORITHM|\w+\s+(?:PARTITION|TABLESPACE)\w*|PARTITION)\b))`,
  String.raw`CREATE\s+(?:OR\s+REPLACE\s+)?TABLE\s+${GUARD}${NAME}(?:\s*\(|\s+(?:LIKE|AS|SELECT)\b)`,
  String.raw`(?:CREATE\s+(?:\w+\s+)?|DROP\s+)INDEX\s+${GUARD}${NAME}\s+(?:ON\s+${NAME}\s*(?:\(|;|$)|USING\b)`,
  String.raw`DROP\s+(?:TABLES?|DATABASE|SCHEMA)\s+${GUARD}${NAME}(?:\s*,|\s+CASCADE|${END})`,
  String.raw`RENAME\s+TABLES?\s+${NAME}\s+TO\b`,
  String.raw`TRUNCATE\s+(?:TABLE\s+)?${NAME}${END}`,
];
const DDL = new RegExp(String.raw`(?:^|;)\s*(?:${FORMS.join("|")})`, "i");

/** Whether a text holds a statement that changes a table, or the start of one. */
export const readsAsDdl = (text: string): boolean =>
  /table|index|database|schema|truncate/i.test(text) &&
  DDL.test(text.replace(/\/\*!\d*|\*\/|\/\*[^*]*|(?:--\s|#\s).*/g, " "));

/** A cheap look at a file that errs towards yes. */
export const mayChangeSchema = (text: string): boolean =>
  /\b(alter|drop|rename|create)\s+(table|index)|\btruncate\b/i.test(text) ||
  (text.match(/\w+(?:_|[A-Z])\w+/g) ?? []).some(isSchemaVerb);
