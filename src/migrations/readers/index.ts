import type { MigrationReader } from "../reader.js";
import { atlas } from "./atlas.js";
import { dbmate } from "./dbmate.js";
import { drizzle } from "./drizzle.js";
import { flyway } from "./flyway.js";
import { golangMigrate } from "./golang-migrate.js";
import { goose } from "./goose.js";
import { liquibase } from "./liquibase/index.js";
import { plain } from "./plain.js";
import { pop } from "./pop.js";
import { prisma } from "./prisma.js";
import { sqlMigrate } from "./sql-migrate.js";

/** In the order in which they are asked whether a folder is theirs. */
export const READERS: MigrationReader[] = [
  drizzle,
  prisma,
  liquibase,
  pop,
  golangMigrate,
  flyway,
  atlas,
  goose,
  dbmate,
  sqlMigrate,
  plain,
];
