import { code } from "../../../base/text.js";

const names = (text: string): Set<string> => new Set(text.trim().split(/\s*,\s*/));

export const ROW_EVENTS = names("insert, update, delete");

/** What the group `incompatible ddl changes` stands for. */
export const INCOMPATIBLE_EVENTS = names(`
  drop database, drop table, truncate table, rename table, drop index, drop column, rename column, rename index,
  drop primary key, drop unique key, modify constraint, modify default value, modify charset, modify collation,
  modify storage engine, modify column, modify columns order, precision decrease, value range decrease,
  remove auto increment, drop table partition, truncate table partition, reorganize table partition,
  rebuild table partition, coalesce table partition, exchange table partition`);

/** Many of these are valid in a task and match no statement. */
const OTHER_NAMES = names(`
  all, all ddl, all dml, none, none ddl, none dml, incompatible ddl changes, create database, alter database,
  create table, create index, alter table, create view, drop view, add column, add table partition, add primary key,
  add foreign key, drop foreign key, split table partition, modify database charset and collate,
  modify table charset and collate, modify table comment, recover table, alter table partitioning,
  remove table partitioning, set default value, rebase auto id, alter index visibility, alter ttl info,
  alter ttl remove, multi database change`);

export function eventNamed(written: string): string {
  const name = written.toLowerCase().replace(/\bschema\b/, "database");
  if (ROW_EVENTS.has(name) || INCOMPATIBLE_EVENTS.has(name) || OTHER_NAMES.has(name)) return name;
  throw new SyntaxError(`${code(written)} is not an event`);
}
