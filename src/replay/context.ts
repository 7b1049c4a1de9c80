import type { Place } from "../base/source.js";
import type { Statement } from "../sql/ast.js";
import type { Written } from "./operation.js";
import type { Origin, Step } from "./step.js";

/** How the statement at hand came to run. */
export interface RunContext {
  trigger: Written;
  /** The statement that was sent to the server. */
  outermost: Statement | undefined;
  origin: Origin;
  conditional: boolean;
  deferred: Step["deferred"];
  /** How many calls it is in. */
  depth: number;
  /** How many blocks it is in, in all those calls together. */
  nesting: number;
  /** Where to show statements whose own text is not part of the change. */
  caller: Place;
}
