import { polardbSearch } from "./polardb-search/index.js";
import type { Target } from "./target.js";
import { tidbDm } from "./tidb-dm/index.js";

export const TARGETS: Target[] = [polardbSearch, tidbDm];
