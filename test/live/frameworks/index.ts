import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { expect, inject } from "vitest";
import { doctrine } from "./doctrine.js";
import { JAVASCRIPT } from "./javascript.js";
import { liquibase } from "./liquibase.js";
import { NEWEST } from "./newest.js";
import { alembic, django } from "./python.js";
import { laravel, rails } from "./ruby-php.js";

export const FRAMEWORKS = [...JAVASCRIPT, liquibase, rails, laravel, doctrine, django, alembic, ...NEWEST];

/** Runs one of a framework's commands in a project, against the live server. */
export function runIn(project, framework, [command, ...args]) {
  const { hostname, port } = new URL(inject("mysql"));
  const env = { ...process.env, ...framework.env, DB_HOST: hostname, DB_PORT: port };
  return promisify(execFile)(command, args, { cwd: project.root, env }).catch(({ message, stdout }) =>
    expect.fail(message + stdout),
  );
}
