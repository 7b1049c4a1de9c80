import type { Block, Parameter, QualifiedName } from "../sql/ast.js";

export interface Procedure extends QualifiedName {
  parameters: Parameter[];
  body: Block;
}
