import { JAVASCRIPT } from "./javascript.js";
import { liquibase } from "./liquibase.js";
import { alembic, django } from "./python.js";
import { laravel, rails } from "./ruby-php.js";

export const FRAMEWORKS = [...JAVASCRIPT, liquibase, rails, laravel, django, alembic];
