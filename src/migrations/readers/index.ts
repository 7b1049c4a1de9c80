import type { MigrationReader } from "../reader.js";
import { alembic } from "./alembic/index.js";
import { atlas } from "./atlas.js";
import { dbmate } from "./dbmate.js";
import { django } from "./django/index.js";
import { doctrine } from "./doctrine/index.js";
import { drizzle } from "./drizzle.js";
import { flyway } from "./flyway.js";
import { golangMigrate } from "./golang-migrate.js";
import { goose } from "./goose.js";
import { knex } from "./knex/index.js";
import { kysely } from "./kysely/index.js";
import { laravel } from "./laravel/index.js";
import { liquibase } from "./liquibase/index.js";
import { lucid } from "./lucid/index.js";
import { mikroOrm } from "./mikro-orm/index.js";
import { phinx } from "./phinx/index.js";
import { plain } from "./plain.js";
import { pop } from "./pop.js";
import { prisma } from "./prisma.js";
import { rails } from "./rails/index.js";
import { sequelize } from "./sequelize/index.js";
import { sqlMigrate } from "./sql-migrate.js";
import { typeorm } from "./typeorm/index.js";

/** In the order in which they are asked whether a folder is theirs. */
export const READERS: MigrationReader[] = [
  django,
  alembic,
  rails,
  doctrine,
  phinx,
  laravel,
  typeorm,
  mikroOrm,
  sequelize,
  lucid,
  kysely,
  knex,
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
