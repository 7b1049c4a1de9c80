import { append } from "../../collections.js";
import { sameName } from "../../schema/table.js";
import type { QualifiedName } from "../../sql/ast.js";
import { code } from "../../text.js";
import type { Piece } from "./pieces.js";
import type { DmVerdict, Say } from "./rules/common.js";
import { RULES } from "./rules/index.js";
import type { TaskLink } from "./task/link.js";
import { type Role, roleOf } from "./task/scope.js";

export interface ShadowOutcome {
  verdict: DmVerdict;
  /** The stored pieces that a swap runs on the real table. */
  released: Piece[];
}

const keyOf = ({ database, name }: QualifiedName): string => `${database?.toLowerCase() ?? ""}\0${name}`;

/** What `online-ddl` does with the working tables of gh-ost and pt-osc. */
export class Shadows {
  private readonly stored = new Map<string, Piece[]>();

  constructor(private readonly link: TaskLink) {}

  /** Undefined for a piece that is about ordinary tables. */
  handle(piece: Piece, role: Role, siblings: readonly Piece[], say: Say): ShadowOutcome | undefined {
    if (role.kind === "real" && piece.kind !== "rename-table") return undefined;
    const facts = { real: code(role.real.name), other: code(piece.other?.name ?? "") };
    const outcome = (circumstance?: keyof typeof RULES.online.cases, released: Piece[] = []): ShadowOutcome => ({
      verdict: say(RULES.online, facts, circumstance),
      released,
    });
    const key = keyOf(piece.table);
    if (piece.kind === "rename-table") {
      const to = roleOf(this.link, piece.other).kind;
      if (to === "shadow") return outcome("toShadow");
      if (role.kind === "shadow" && to === "real") {
        const released = (this.stored.get(key) ?? []).map((stored) => ({
          ...stored,
          table: piece.other,
          span: piece.span,
        }));
        this.stored.delete(key);
        return outcome(released.length > 0 ? "swap" : "empty", released);
      }
      if (role.kind === "real" && to === "real") return undefined;
      const isSwap = siblings.some((other) => other !== piece && sameName(other.other?.name, piece.table.name));
      return outcome(isSwap || (role.kind !== "real" && to !== "real") ? "cleanUp" : "retired");
    }
    if (piece.kind === "create-table" || piece.kind === "drop-table") this.stored.delete(key);
    if (piece.kind === "drop-table") return outcome("cleanUp");
    if (piece.kind === "create-table" || role.kind === "trash") return outcome();
    append(this.stored, key, piece);
    return outcome("stored");
  }
}
