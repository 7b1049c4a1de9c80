import type { Node, Statement } from "../sql/ast.js";
import { defaultSqlMode } from "../sql/lexer.js";
import { type Section, StatementReader } from "../sql/reader.js";
import type { Source } from "../sql/source.js";

/** Any other statement may set the `sql_mode`, so what follows it cannot be read until it has run. */
const KEEPS_MODE = new Set<Node["kind"]>([
  "create-table",
  "alter-table",
  "drop-table",
  "rename-table",
  "truncate",
  "write",
  "inert",
]);

type Skipper = (reader: StatementReader) => boolean;

/** The statements of a file's sections, in order. */
export class ScriptReader {
  /** Each file starts with the default, and its statements change it as they run. */
  readonly mode = defaultSqlMode();
  private readonly ahead: Statement[] = [];
  private reader: StatementReader | undefined;
  private opened = 0;

  constructor(
    readonly source: Source,
    private readonly sections: readonly Section[],
  ) {
    this.openNextSection();
  }

  /** Reads the first statements before any has run, until they hold `most` tokens. Returns how many they hold. */
  readAhead(most: number): number {
    let tokens = 0;
    while (tokens < most) {
      const statement = this.read();
      if (!statement) break;
      this.ahead.push(statement);
      tokens += statement.tokens.length;
      if (!KEEPS_MODE.has(statement.node.kind)) break;
    }
    return tokens;
  }

  /** `stepsOver` may take the coming statement from the reader unparsed, and says whether it did. */
  next(stepsOver?: Skipper): Statement | undefined {
    return this.ahead.shift() ?? this.read(stepsOver);
  }

  private read(stepsOver?: Skipper): Statement | undefined {
    for (; this.reader; this.openNextSection()) {
      while (stepsOver?.(this.reader));
      const statement = this.reader.next();
      if (statement) return statement;
    }
    return undefined;
  }

  private openNextSection(): void {
    const section = this.sections[this.opened++];
    this.reader = section && new StatementReader(this.source, section, this.mode);
  }
}
