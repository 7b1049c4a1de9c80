import { uniqueBy } from "../../base/collections.js";
import { code } from "../../base/text.js";
import type { LinkFile } from "../../config/link-versions.js";
import type { UnreadLink } from "../../links/reading.js";
import { LINK_RULES } from "../../rules/links.js";
import { type Facts, makeRuling, type Verdict } from "../../rules/rule.js";
import type { Touched } from "./touched.js";

export const describeUnread = ({ source, command }: LinkFile, { line, reason }: UnreadLink): Facts => ({
  file: code(source.path),
  place: code(`${source.path}:${line}`),
  reason,
  command,
});

/** Each file with a link that was not read leaves all that is under review unchecked. */
export function judgeUnread(files: readonly LinkFile[], { steps }: Touched): Verdict[] {
  const unread = uniqueBy(
    files.filter((file) => file.unread.length > 0),
    ({ source }) => source.path,
  );
  return unread.flatMap((file) => {
    const facts = describeUnread(file, file.unread[0] as UnreadLink);
    return [...steps].map(([step, span]) => ({
      step,
      ...makeRuling(LINK_RULES.unread, file.source.path, span, facts),
    }));
  });
}
