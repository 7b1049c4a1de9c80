import { dbmate, drizzle, goose, sqlMigrate } from "./markers/directives.js";
import { liquibase } from "./markers/liquibase.js";
import type { Markers, Sections } from "./markers/markers.js";
import type { Format } from "./migration.js";

const ALL: readonly Markers[] = [liquibase, goose, sqlMigrate, dbmate, drizzle];

/**
 * Finds the parts of a file that run on the way up and on the way down. Where the tool is known, another tool's
 * marker is a comment: Flyway runs what follows `-- +goose Down`.
 */
export function sectionsOf(text: string, format: Format | undefined): Sections {
  const applies = (markers: Markers): boolean =>
    markers.format === format || ((!format || markers === liquibase || markers === drizzle) && markers.isIn(text));
  return ALL.find(applies)?.cut(text) ?? { up: [{ start: 0, end: text.length }], down: [] };
}
