import { GENERAL, NOTICES } from "../rules/general.js";
import { debezium } from "./debezium/index.js";
import { polardbSearch } from "./polardb-search/index.js";
import type { Target } from "./target.js";
import { tidbDm } from "./tidb-dm/index.js";

export const TARGETS: Target[] = [polardbSearch, tidbDm, debezium];

export const ruleIds = (): string[] =>
  [
    ...TARGETS.flatMap(({ rules, notices }) => [...rules, ...notices]),
    ...Object.values(GENERAL),
    ...Object.values(NOTICES),
  ].map(({ id }) => id);
