const anyOf = (patterns: readonly RegExp[], flags = ""): RegExp =>
  new RegExp(patterns.map(({ source }) => `(?:${source})`).join("|"), flags);

/** The class of a connector that is a link: one that reads MySQL, or a sink. */
export const LINK_CLASS = /\b(?:MySql|MariaDb)(?:Connector|CdcSource(?:V\d+)?)\b|SinkConnector\b/;

/** The start of a key that says what is captured, hidden or keyed. It ends before a mask's salt. */
export const LIST_KEY = anyOf(
  [
    /(?:database|table|column)[._](?:(?:in|ex)clude[._]list|whitelist|blacklist)/,
    /column[._](?:mask(?=[._](?:with|hash))|truncate(?=[._]to))/,
    /message[._]key[._]columns/,
  ],
  "i",
);

/** The path of a JSON patch to another setting that shapes the events. */
export const PATCH_PATH =
  /(?<=\/configs?\/)(?:topic\.prefix|database\.server\.name|transforms|predicates|skipped\.operations|[\w.]+\.(?:handling|precision)\.mode)/;

/** A plugin that runs Debezium inside another program, as a class or as an archive. */
export const PLUGIN = anyOf([
  /\.debezium\.(?:mysql|mariadb)\.[A-Z]/,
  /debezium-(?:mysql|mariadb)[\w.-]{0,80}\.nar\b/,
  /builtin:\/\/debezium-(?:mysql|mariadb)/,
]);

/** What any text holds that has a connector, or a part of one. */
export const MARK = anyOf(
  [/(?:MySql|MariaDb)(?:Connector|CdcSource)|(?:Sink|Kafka)Connector|connector[._]class/, LIST_KEY, PATCH_PATH, PLUGIN],
  "i",
);

/** The same, or a worker's settings. A worker that cannot be read is no unread link. */
export const FILE_MARK = anyOf([MARK, /(?:^|\n)[ \t-]{0,40}"?(?:CONNECT_)?value[._]converter"? ?[:=]/], "i");
