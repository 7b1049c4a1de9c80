// The newest major version of each tool, with what only that version can do.

import { join } from "node:path";
import { TOOLS } from "../servers.js";
import { lines, mikroOrm, SERVER, sequelize, typeorm } from "./javascript.js";
import { liquibase, liquibaseOf } from "./liquibase.js";
import { django } from "./python.js";

const env = { NODE_PATH: join(TOOLS, "node-newest/node_modules"), APP_ROOT_PATH: "." };

const typeorm1 = {
  ...typeorm,
  name: "TypeORM 1",
  env,
  changes: [
    ...typeorm.changes,
    ...lines(`dropColumn("T", "gone", true)
      dropColumn("T", "c", true)
      dropIndex("T", "gone", true)
      dropForeignKey("T", "gone", true)`).map((call) => `await queryRunner.${call};`),
  ],
};

const sequelize7 = {
  ...sequelize,
  name: "Sequelize 7",
  project: () => ({ "package.json": '{ "dependencies": { "@sequelize/core": "7.0.0-alpha.48" } }' }),
  env,
  types: sequelize.types.filter((type) => !/true|^DECIMAL$/.test(type)),
  modifiers: sequelize.modifiers.map((modifier) => modifier.replace("Sequelize._", "Sequelize.DataTypes._")),
  plain: sequelize.plain.map((type) => type.replace("Sequelize.", "Sequelize.DataTypes.")),
  create: sequelize.create.replaceAll("Sequelize.", "Sequelize.DataTypes.").replace("model:", "table:"),
  changes: [
    ...sequelize.changes
      .filter((change) => !change.includes("bulkDelete"))
      .map((change) => change.replace('removeIndex("T", ["c"])', 'removeIndex("T", "T_c_unique")'))
      .map((change) => change.replaceAll("Sequelize.", "Sequelize.DataTypes.").replace("model:", "table:")),
    'await q.withoutForeignKeyChecks((connection) => q.truncate("T", { connection }));',
    'await q.listTables(); await q.showConstraints("T"); await q.sequelize.queryRaw("ALTER TABLE T DROP c");',
  ],
  command: (path) => [
    process.execPath,
    "-e",
    `const library = require("@sequelize/core"); const db = new library.Sequelize({ dialect: require("@sequelize/mysql").MySqlDialect, ${SERVER}, user: "root" });
    require("./${path}").up(db.queryInterface, library).then(() => db.close());`,
  ],
};

const mikroOrm7 = {
  ...mikroOrm,
  name: "MikroORM 7",
  env,
  changes: [
    ...mikroOrm.changes.filter((change) => !change.includes("getKnex")),
    'await this.getEntityManager().getKysely().schema.alterTable("T").renameColumn("c", "d").execute();',
  ],
  command: (path) => [join(TOOLS, "release/bin/node"), ...mikroOrm.command(path).slice(1)],
};

const liquibase5 = {
  ...liquibase,
  ...liquibaseOf("liquibase-newest", "5.0.5"),
  name: "Liquibase 5",
  changes: [...liquibase.changes, '<renameColumn tableName="T" oldColumnName="c" newColumnName="d"/>'],
};

const django6 = {
  ...django,
  name: "Django 6",
  project: () => ({ ...django.project(), "requirements.txt": "django==6.0.11" }),
  command: () => [join(TOOLS, "python-newest/bin/python"), ...django.command().slice(1)],
};

export const NEWEST = [typeorm1, sequelize7, mikroOrm7, liquibase5, django6];
