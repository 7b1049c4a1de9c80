import type { HistorySettings } from "../migrations/history.js";
import type { Class } from "../rules/classes.js";

export const DEFAULT_CONFIG = ".github/syncguard.yml";

export interface LinkSettings {
  /** Paths or globs. */
  files?: string[] | undefined;
  version?: string | undefined;
}

export interface Config {
  migrations?: HistorySettings[] | undefined;
  targets?: string[] | undefined;
  failOn?: Class[] | undefined;
  acceptFile?: string | undefined;
  /** By target. */
  links: Record<string, LinkSettings>;
}

export interface AcceptEntry {
  file: string;
  rule: string;
  sql: string;
  reason: string;
  /** Where the entry stands in the accept file. */
  line: number;
}
