import type { OnlineTool } from "../replay/step.js";
import type { QualifiedName } from "../sql/ast.js";

/** How gh-ost and pt-online-schema-change name their working tables. The group is the real table. */
export const SHADOW_TABLE = /^_(.+)_(?:new|gho)$/;
export const TRASH_TABLE = /^_(.+)_(?:ghc|del|old)$/;

const SHADOW_SUFFIX: Record<OnlineTool, string> = { "gh-ost": "gho", "pt-online-schema-change": "new" };

export const shadowOf = ({ database, name }: QualifiedName, tool: OnlineTool): QualifiedName => ({
  database,
  name: `_${name}_${SHADOW_SUFFIX[tool]}`,
});
