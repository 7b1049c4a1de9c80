import { uniqueBy } from "../../base/collections.js";
import { isOpen, type Report } from "../../report/report.js";
import { LINK_NOTICES } from "../../rules/links.js";
import { makeNotice, type Notice } from "../../rules/rule.js";

/** `wide` is the review that the change would get if migrations were looked for everywhere. */
export function noticeOutside(files: readonly string[], wide: Report): Notice[] {
  const breaks = wide.statements
    .filter(({ file }) => files.includes(file))
    .flatMap(({ file, findings }) =>
      findings
        .filter((finding) => finding.class === "disrupted" && finding.link !== null && isOpen(finding))
        .map(({ line, message }) => makeNotice(LINK_NOTICES.outside, file, line, { consequence: message })),
    );
  return uniqueBy(breaks, ({ file }) => file);
}
