import { polardbSearch } from "./polardb-search/index.js";
import type { TargetDefinition } from "./target.js";
import { tidbDm } from "./tidb-dm/index.js";

export const TARGETS: readonly TargetDefinition[] = [polardbSearch, tidbDm];
