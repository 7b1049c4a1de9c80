"use strict";
exports.id = 755;
exports.ids = [755];
exports.modules = {

/***/ 4755:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

__webpack_require__.r(__webpack_exports__);
/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   toText: () => (/* binding */ toText)
/* harmony export */ });
/* harmony import */ var picocolors__WEBPACK_IMPORTED_MODULE_2__ = __webpack_require__(7336);
/* harmony import */ var string_width__WEBPACK_IMPORTED_MODULE_3__ = __webpack_require__(4668);
/* harmony import */ var _base_collections_js__WEBPACK_IMPORTED_MODULE_6__ = __webpack_require__(4427);
/* harmony import */ var _base_text_js__WEBPACK_IMPORTED_MODULE_5__ = __webpack_require__(5807);
/* harmony import */ var _rules_classes_js__WEBPACK_IMPORTED_MODULE_8__ = __webpack_require__(5330);
/* harmony import */ var _accepting_js__WEBPACK_IMPORTED_MODULE_7__ = __webpack_require__(8833);
/* harmony import */ var _headline_js__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(6705);
/* harmony import */ var _rows_js__WEBPACK_IMPORTED_MODULE_4__ = __webpack_require__(6036);
/* harmony import */ var _log_js__WEBPACK_IMPORTED_MODULE_9__ = __webpack_require__(9080);
/* harmony import */ var _runbook_js__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(746);










const { bold, red, yellow, cyan, dim } = picocolors__WEBPACK_IMPORTED_MODULE_2__.createColors(true);
const STYLES = {
    error: (text) => bold(red(text)),
    warning: (text) => bold(yellow(text)),
    notice: cyan,
    none: dim,
    bold,
};
function underlined(finding, level) {
    const { line } = finding;
    const { text, start, end } = finding.excerpt;
    if (!text)
        return [];
    const gutter = " ".repeat(String(line).length);
    const marks = " ".repeat((0,string_width__WEBPACK_IMPORTED_MODULE_3__/* ["default"] */ .A)(text.slice(0, start))) + "^".repeat(Math.max(1, (0,string_width__WEBPACK_IMPORTED_MODULE_3__/* ["default"] */ .A)(text.slice(start, end))));
    return [`  ${line} | ${text}`, [level, `  ${gutter} | ${marks}`]];
}
function rowLines(row, { targets, acceptFile }, isFirstOfStatement) {
    const [worst] = row.findings;
    const lines = [
        [row.level, `${row.statement.file}:${worst.line}: ${row.level}: ${row.class}: ${row.title}`],
        ...underlined(worst, row.level),
    ];
    for (const { finding, text } of (0,_rows_js__WEBPACK_IMPORTED_MODULE_4__/* .toPoints */ .XO)(row)) {
        const label = targets.find(({ name }) => name === finding.target)?.label;
        lines.push(`  ${label ? `${label}, ${finding.class}: ` : ""}${text} [${finding.rule}]`);
    }
    for (const { name, sends } of targets)
        lines.push(...(0,_rows_js__WEBPACK_IMPORTED_MODULE_4__/* .sentBy */ .ml)(name, [row]).map((sql) => ["none", `  ${sends?.label}: ${(0,_base_text_js__WEBPACK_IMPORTED_MODULE_5__/* .clip */ .$Q)(sql, 300)}`]));
    const block = (heading, text) => [
        `  ${heading}`,
        ...text.split("\n").map((line) => `    ${line}`),
    ];
    for (const fix of (0,_base_collections_js__WEBPACK_IMPORTED_MODULE_6__/* .unique */ .Am)(row.notable.flatMap(({ fix }) => fix?.sql ?? [])))
        lines.push(...block("Write it this way instead:", fix));
    if (row.level === "error" && isFirstOfStatement) {
        const where = acceptFile ? `to ${acceptFile}` : `above line ${row.statement.line}`;
        lines.push(...block(`If this is planned, add ${where}:`, (0,_accepting_js__WEBPACK_IMPORTED_MODULE_7__/* .acceptanceFor */ .t)(row.statement, acceptFile)));
    }
    return lines;
}
/** The report for a terminal or a job's log. The verdict comes last, where the reader's eyes are. */
function toText(report, subject, colour) {
    const { audit, counts, notices, runbooks, statements } = report;
    const seen = new Set();
    const quiet = audit ? [] : statements.filter(_rows_js__WEBPACK_IMPORTED_MODULE_4__/* .isQuiet */ .rM);
    const tally = _rules_classes_js__WEBPACK_IMPORTED_MODULE_8__/* .CLASSES */ .Nv.filter((name) => counts[name] > 0).map((name) => `${counts[name]} ${name}`);
    const paragraphs = [
        audit ? (0,_headline_js__WEBPACK_IMPORTED_MODULE_0__/* .describeLinkStates */ .oG)(report).map(({ link, state }) => ["bold", `${link}: ${state}`]) : [],
        ...(0,_rows_js__WEBPACK_IMPORTED_MODULE_4__/* .toRows */ .h_)(report).map((row) => rowLines(row, report, seen.size < seen.add(row.statement).size)),
        quiet.map(({ file, line, sql }) => [
            "none",
            `${file}:${line}: normal: ${(0,_base_text_js__WEBPACK_IMPORTED_MODULE_5__/* .clip */ .$Q)(sql.slice(0, 400).replace(/\s+/g, " "), 80)}`,
        ]),
        notices.map(({ file, line, level, message, rule }) => [level, `${file}:${line}: ${level}: ${message} [${rule}]`]),
        report.ignored.map(({ file, reason }) => ["none", `${file}: not reviewed: ${reason}`]),
        ...runbooks.map((runbook) => (0,_runbook_js__WEBPACK_IMPORTED_MODULE_1__/* .runbookLines */ .MS)(runbook, report)),
        [
            [report.conclusion === "failure" ? "error" : "bold", `${(0,_headline_js__WEBPACK_IMPORTED_MODULE_0__/* .makeHeadline */ .dd)(report, subject).title}.`],
            `${tally.length > 0 ? `${tally.join(", ")}. ` : ""}${(0,_headline_js__WEBPACK_IMPORTED_MODULE_0__/* .describeCoverage */ .KZ)(report)}`,
        ],
    ];
    const paint = (line) => {
        if (typeof line === "string")
            return (0,_log_js__WEBPACK_IMPORTED_MODULE_9__/* .logLine */ .B)(line);
        return colour ? STYLES[line[0]]((0,_log_js__WEBPACK_IMPORTED_MODULE_9__/* .logLine */ .B)(line[1])) : (0,_log_js__WEBPACK_IMPORTED_MODULE_9__/* .logLine */ .B)(line[1]);
    };
    const filled = paragraphs.filter((lines) => lines.length > 0);
    return `${filled.map((lines) => lines.map(paint).join("\n")).join("\n\n")}\n`;
}


/***/ })

};
;