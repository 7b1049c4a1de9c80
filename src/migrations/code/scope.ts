import type { Source } from "../../base/source.js";
import { Dict, type Value } from "./values.js";

/** Unlike a map's keys, a variable that is only perhaps set is not read unless it was. */
export class Variables extends Dict {}

/** The variables of one function, block, class body or file. */
export class CodeScope {
  readonly variables = new Variables();

  constructor(
    readonly source: Source,
    readonly parent?: CodeScope,
    readonly isFunction = true,
  ) {}

  inner(isFunction = true): CodeScope {
    return new CodeScope(this.source, this, isFunction);
  }

  holder(name: string): CodeScope | undefined {
    return this.variables.has(name) ? this : this.parent?.holder(name);
  }

  get(name: string): Value {
    return this.holder(name)?.variables.get(name);
  }

  /** Where an assignment that declares nothing puts a name. */
  home(name: string): Dict {
    return (this.holder(name) ?? this.enclosingFunction).variables;
  }

  isWithin(other: CodeScope): boolean {
    return this === other || this.parent?.isWithin(other) === true;
  }

  get enclosingFunction(): CodeScope {
    return this.isFunction ? this : (this.parent?.enclosingFunction ?? this);
  }
}

/** The variable that holds a method's block. */
export const BLOCK = "its block";

// Variables that no language can spell.
export const IMPORTS = "its imports";

export const RETURNED = "its result";

export const OWN_CLASS = "its class";

/** The method that sets the fields which a class declares for each instance. */
export const FIELDS = "its fields";
