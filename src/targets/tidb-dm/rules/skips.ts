import { code } from "../../../base/text.js";
import type { Step } from "../../../replay/step.js";
import type { Administration, ObjectStatement, Statement } from "../../../sql/ast.js";
import { rescuingFilter } from "../links/scope.js";
import type { Downstream } from "../model/downstream.js";
import { loggedText } from "../model/print.js";
import {
  caveat,
  DDL_PAGE,
  DM_SOURCE,
  type DmRule,
  type DmRuling,
  type DmSay,
  type JudgedPiece,
  pauses,
  RUN_UNLOGGED,
  sayAt,
  skipped,
} from "./common.js";
import { PAGE_RULES } from "./page.js";
import { SYNTAX_RULES } from "./syntax.js";

const onPage = { ...skipped, basis: "documented", source: DDL_PAGE } as const;

/** Statements that are not about a table's definition. */
export const SKIP_RULES = {
  trigger: {
    ...onPage,
    id: "dm/trigger",
    title: "Create or drop a trigger",
    message: "DM copies the rows that a trigger writes, not the trigger.",
  },
  procedure: {
    ...onPage,
    id: "dm/procedure",
    title: "Create, alter or drop a procedure",
    message: "DM copies the rows that a procedure writes, not the procedure.",
  },
  function: {
    ...onPage,
    id: "dm/function",
    title: "Create, alter or drop a function",
    message: "DM does not copy functions, so queries on TiDB cannot call it.",
  },
  event: {
    ...onPage,
    id: "dm/event",
    title: "Create, alter or drop an event",
    message: "DM copies the rows that an event writes, not the event.",
  },
  view: {
    ...onPage,
    id: "dm/view",
    title: "Create, alter, drop or rename a view",
    message: "DM does not copy views.",
    remedy: "Run the statement on TiDB too if the view is used there.",
    cases: {
      renamed: {
        ...pauses,
        when: "`RENAME TABLE` names a view",
        message: "{task} pauses, because it sends this as a table rename and TiDB has no view {table}.",
        remedy: "Drop the view and create it under its new name.",
      },
    },
  },
  tablespace: {
    ...onPage,
    id: "dm/tablespace",
    title: "Create, alter or drop a tablespace",
    message: "DM does not copy tablespaces, since TiDB has none.",
  },
  account: {
    ...onPage,
    id: "dm/account",
    title: "Manage users, roles or privileges",
    message: "DM does not copy accounts or privileges.",
    remedy: "Make the same change on TiDB if the account is used there.",
    cases: { role: { when: "It is about a role", basis: "source" } },
  },
  flush: { ...onPage, id: "dm/flush", title: "Flush", message: "DM skips `FLUSH`." },
  savepoint: { ...onPage, id: "dm/savepoint", title: "Set a savepoint", message: "DM skips savepoints." },
  maintenance: {
    ...onPage,
    id: "dm/maintenance",
    title: "Optimize, analyze or repair a table",
    message: "DM skips table maintenance.",
  },
  temporary: {
    ...onPage,
    id: "dm/temporary-table",
    title: "Create, alter or drop a temporary table",
    message: "Temporary tables never reach TiDB.",
  },
  server: {
    ...onPage,
    id: "dm/server",
    title: "Change the server's own objects",
    basis: "source",
    source: `${DM_SOURCE}/syncer/ddl.go`,
    message: "MySQL keeps this out of the binlog, so DM never sees it.",
    cases: {
      logged: {
        ...caveat,
        when: "`ALTER INSTANCE`, or a logfile group",
        basis: "inferred",
        message: "{task} may pause, because MySQL logs this and TiDB's parser is not known to read it.",
        remedy: RUN_UNLOGGED,
      },
    },
  },
  polardb: {
    id: "dm/polardb",
    title: "A Search View or another PolarDB statement",
    class: "normal",
    basis: "inferred",
    source: DDL_PAGE,
    message: "This changes no table that DM copies.",
    remedy: "",
  },
  comment: {
    ...pauses,
    id: "dm/comment",
    title: "A comment in front of a statement that DM would skip",
    source: `${DM_SOURCE}/pkg/utils/util.go`,
    message: "{task} pauses, because the version comment hides {statement} from its skip list and it cannot run it.",
    remedy: "Write the statement without `/*! … */`.",
    cases: {
      sent: {
        when: "It is an ordinary comment, or the tool's own marker, and the migration tool sends it to the server",
        message:
          "{task} pauses, because your migration tool sends the comment or marker above {statement} with it, and DM skips only the bare statement.",
        remedy: "Remove the comment. After a marker, put another statement first, such as `DO 0;`.",
      },
      ordinary: {
        when: "It is an ordinary comment, and the migration tool is not known to send or strip it",
        class: "skipped",
        warns: true,
        message:
          "{task} pauses if your migration tool sends the comment with {statement}: DM skips only the bare statement.",
        remedy: "Remove the comment, or move it into the statement after its first two words.",
      },
    },
  },
} satisfies Record<string, DmRule>;

/** `page` is what DM's DDL page says, and `actual` differs where DM still fails. */
interface Skip {
  page: DmRuling;
  actual?: DmRuling;
}

export function judgeSkipped(step: Step, downstream: Downstream): JudgedPiece[] {
  const { statement, settings } = step;
  const skip = judgeSkip(step, sayAt(downstream, statement));
  if (!skip) return [];
  const fails = settings.logsToBinlog && !rescuingFilter(downstream.link, loggedText(statement));
  return [{ piece: undefined, rulings: [(fails && skip.actual) || skip.page], page: () => skip.page }];
}

const unparsable = (what: string, instead: string, say: DmSay): Skip => ({
  page: say(PAGE_RULES.alterTable),
  actual: say(SYNTAX_RULES.syntax, { what, instead }),
});

function judgeSkip(step: Step, say: DmSay): Skip | undefined {
  const { node } = step.statement;
  if (step.temporary && node.kind !== "write") return { page: say(SKIP_RULES.temporary) };
  if (node.kind === "create-search-view" || node.kind === "drop-search-view") return { page: say(SKIP_RULES.polardb) };
  if (node.kind === "object") return judgeObject(node, step.statement, say);
  return node.kind === "administration" ? judgeAdministration(node, step.statement, say) : undefined;
}

function judgeObject({ object, verb }: ObjectStatement, statement: Statement, say: DmSay): Skip {
  switch (object) {
    case "view":
      return { page: say(SKIP_RULES.view) };
    case "trigger":
    case "procedure":
    case "function":
    case "event":
    case "tablespace": {
      // MySQL prints most CREATE statements afresh, without comments, and TiDB can parse DROP PROCEDURE.
      const isSafe = verb === "create" ? object !== "tablespace" : verb === "drop" && object === "procedure";
      return { page: say(SKIP_RULES[object]), actual: isSafe ? undefined : hiddenByComment(statement, say) };
    }
    case "spatial reference system":
      return unparsable("a spatial reference system", RUN_UNLOGGED, say);
    case "instance":
    case "logfile group":
      return { page: say(SKIP_RULES.server), actual: say(SKIP_RULES.server, {}, "logged") };
    default:
      return { page: say(SKIP_RULES.server) };
  }
}

function judgeAdministration({ topic, label, unlogged }: Administration, statement: Statement, say: DmSay): Skip {
  if (topic === "xa") return unparsable("an XA transaction", "Use an ordinary transaction.", say);
  if (topic === "role") return { page: say(SKIP_RULES.account, {}, "role") };
  const isExposed = topic === "maintenance" && !unlogged && /^(OPTIMIZE|REPAIR)/.test(label);
  return { page: say(SKIP_RULES[topic]), actual: isExposed ? hiddenByComment(statement, say) : undefined };
}

/** DM's skip list matches the first two words from the very start of the logged text. */
function hiddenByComment({ source, leadStart, start, tokens, comments }: Statement, say: DmSay): DmRuling | undefined {
  const [first, second] = tokens;
  if (!first || !second) return undefined;
  const lead = source.text.slice(leadStart, start);
  const inside = source.text.slice(start, first.start) + source.text.slice(first.end, second.start);
  const facts = { statement: code(`${first.key} ${second.key}`) };
  if (inside.includes("/*!")) return say(SKIP_RULES.comment, facts);
  const kept = { sent: lead + inside, stripped: "", "lines stripped": lead.replace(/^\s*--.*/gm, "") + inside };
  if (!/\/\*|--|#/.test(kept[comments ?? "sent"])) return undefined;
  return say(SKIP_RULES.comment, facts, comments ? "sent" : "ordinary");
}
