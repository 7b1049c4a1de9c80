import { isDirect, type Step } from "./step.js";

/** What other SQL must respect to stand in the place of a step's. */
export interface StatementSlot {
  takesOneStatement: boolean;
  takesNoEscapes: boolean;
}

export const slotOf = (step: Step): StatementSlot => ({
  takesOneStatement: step.statement.isOneQuery || !isDirect(step),
  takesNoEscapes: step.statement.takesNoEscapes === true,
});

/** `printed` is the part of the new statements that syncguard wrote, with backslashes for escapes. */
export const fits = (
  { takesOneStatement, takesNoEscapes }: StatementSlot,
  statements: number,
  printed: string,
): boolean => !(takesOneStatement && statements > 1) && !(takesNoEscapes && printed.includes("\\"));
