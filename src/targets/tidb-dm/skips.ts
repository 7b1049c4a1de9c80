import type { Step } from "../../replay/step.js";
import type { Administration, ObjectStatement, Statement } from "../../sql/ast.js";
import { code } from "../../text.js";
import type { DmVerdict, Say } from "./rules/common.js";
import { RULES } from "./rules/index.js";

// Statements that DM has no use for. `page` is what its DDL page says, and `actual` differs where it still fails.

export interface Skip {
  page: DmVerdict;
  actual?: DmVerdict;
}

const unparsable = (what: string, instead: string, say: Say): Skip => ({
  page: say(RULES.alterTable),
  actual: say(RULES.syntax, { what, instead }),
});

export function judgeSkip(step: Step, say: Say): Skip | undefined {
  const { node } = step.statement;
  if (step.temporary && node.kind !== "write") return { page: say(RULES.temporary) };
  if (node.kind === "create-search-view" || node.kind === "drop-search-view") return { page: say(RULES.polardb) };
  if (node.kind === "object") return judgeObject(node, step.statement, say);
  return node.kind === "administration" ? judgeAdministration(node, step.statement, say) : undefined;
}

function judgeObject({ object, verb }: ObjectStatement, statement: Statement, say: Say): Skip {
  switch (object) {
    case "view":
      return { page: say(RULES.view) };
    case "trigger":
    case "procedure":
    case "function":
    case "event":
    case "tablespace": {
      // MySQL prints most CREATE statements afresh, without comments, and TiDB can parse DROP PROCEDURE.
      const isSafe = verb === "create" ? object !== "tablespace" : verb === "drop" && object === "procedure";
      return { page: say(RULES[object]), actual: isSafe ? undefined : hiddenByComment(statement, say) };
    }
    case "spatial reference system":
      return unparsable("a spatial reference system", "Run it after `SET sql_log_bin = 0`, on each MySQL server.", say);
    case "instance":
    case "logfile group":
      return { page: say(RULES.server), actual: say(RULES.server, {}, "logged") };
    default:
      return { page: say(RULES.server) };
  }
}

function judgeAdministration({ topic, label, unlogged }: Administration, statement: Statement, say: Say): Skip {
  if (topic === "xa") return unparsable("an XA transaction", "Use an ordinary transaction.", say);
  if (topic === "role") return { page: say(RULES.account, {}, "role") };
  const isExposed = topic === "maintenance" && !unlogged && /^(OPTIMIZE|REPAIR)/.test(label);
  return { page: say(RULES[topic]), actual: isExposed ? hiddenByComment(statement, say) : undefined };
}

/** DM's skip list matches the first two words from the very start of the logged text. */
function hiddenByComment({ source, leadStart, start, tokens }: Statement, say: Say): DmVerdict | undefined {
  const [first, second] = tokens;
  if (!first || !second) return undefined;
  const inside = source.text.slice(start, first.start) + source.text.slice(first.end, second.start);
  const facts = { statement: code(`${first.key} ${second.key}`) };
  if (inside.includes("/*!")) return say(RULES.comment, facts);
  const hasComment = /\/\*|--|#/.test(source.text.slice(leadStart, start) + inside);
  return hasComment ? say(RULES.comment, facts, "ordinary") : undefined;
}
