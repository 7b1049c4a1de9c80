import type { Table } from "../../../schema/table.js";
import type { Inspector, TablePart } from "../../sending/inspector.js";
import type { Native, Value } from "../values.js";
import { Dict, truthValue, UNKNOWN, unsure } from "../values.js";

/** What a tool tells of a column, an index or a key. It has more attributes than are given. */
export const partialMap = (attributes: Record<string, Value>): Dict => Dict.of(attributes).perhapsMore();

/** Undefined leaves a part out. */
type Describe<Kind extends TablePart> = (part: Table[Kind][number]) => Value;

/** The methods by which code asks about the schema. Their first argument is a table, which `named` gives its full name. */
export class Questions {
  constructor(
    private readonly schema: Inspector,
    private readonly named = (table: string): string => table,
  ) {}

  about(answer: (table: string, ...rest: Value[]) => Value): Native {
    return ({ args, named }) => {
      const [table = named.get("table_name"), ...rest] = args;
      return typeof table === "string" ? answer(this.named(table), ...rest) : UNKNOWN;
    };
  }

  readonly tables: Native = () => unsure(this.schema.tableNames(), "partial");
  readonly hasTable = this.about((table) => truthValue(this.schema.hasTable(table)));
  readonly hasColumn = this.about((table, column) =>
    typeof column === "string" ? truthValue(this.schema.hasColumn(table, column)) : UNKNOWN,
  );

  partsOf<Kind extends TablePart>(table: string, kind: Kind, describe: Describe<Kind>): Value[] {
    const { sure, isWhole } = this.schema.list(table, kind);
    const parts = sure.map(describe).filter((part) => part !== undefined);
    return unsure(parts, isWhole ? undefined : "partial");
  }

  listing<Kind extends TablePart>(kind: Kind, describe: Describe<Kind>): Native {
    return this.about((table) => this.partsOf(table, kind, describe));
  }

  columnsByName(table: string, describe: Describe<"columns">): Dict {
    const { sure, isWhole } = this.schema.list(table, "columns");
    return new Dict(sure.map((column) => [column.name, describe(column)])).perhapsMore(!isWhole);
  }
}
