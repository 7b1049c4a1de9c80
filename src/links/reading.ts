import type { Source } from "../base/source.js";
import { code } from "../base/text.js";
import { dirname } from "../repo/paths.js";
import type { Notice } from "../rules/rule.js";

/** A place that may hold a link, and was not understood. `reason` follows "because". */
export interface UnreadLink {
  line: number;
  reason: string;
}

/** What a target makes of one file. */
export interface LinkReading<Link = unknown> {
  links: Link[];
  unread?: UnreadLink[];
  notices?: Notice[];
  /** The file is of no kind that the target knows. */
  isForeign?: boolean;
}

/** Keeps a path from being taken for shell syntax. */
const quoted = (path: string): string =>
  /^\w[\w./-]*$|^\.$/.test(path) ? path : `'./${path.replaceAll("'", "'\\''")}'`;

const RENDERERS: [applies: (file: Source) => boolean, command: (path: string) => string][] = [
  [
    ({ path }) => /\.(tf|tfvars|tftpl|hcl)$/i.test(path),
    (path) => `terraform -chdir=${quoted(dirname(path))} show -json`,
  ],
  [
    ({ path, text }) => /\.(Values|Release)\b/.test(text) || /(^|\/)values[\w.-]*\.ya?ml$/.test(path),
    (path) => `helm template ${quoted(dirname(path).replace(/(^|\/)templates(\/.*)?$/, "") || ".")}`,
  ],
  [({ path }) => /\.jsonnet$/i.test(path), (path) => `jsonnet ${quoted(path)}`],
  [
    ({ path }) => /(^|\/)overlays\/|(^|\/)kustomization\.ya?ml$/.test(path),
    (path) => `kubectl kustomize ${quoted(dirname(path))}`,
  ],
];

/** The command that gives a file's links as plain data. `exported` asks the running system, which always works. */
export function renderCommand(file: Source, exported: string): string {
  const [, command] = RENDERERS.find(([applies]) => applies(file)) ?? [];
  return code(command?.(file.path) ?? exported);
}
