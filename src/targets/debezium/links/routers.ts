import { byName } from "../../../base/collections.js";
import { escapeRegExp } from "../../../base/text.js";
import type { Rewrite, Router } from "../../../envelope/connector.js";
import { EXPRESSION, labelOf, withLabels } from "../../../links/deployed.js";
import { javaPattern, numberGroups } from "../../../links/java-pattern.js";
import type { ConnectorSettings } from "./settings.js";

/** Reads `regex` and `replacement` under a prefix. An expression matches the same expression in a topic's name. */
function readRewrite(settings: ConnectorSettings, prefix: string): Rewrite | undefined {
  const key = `${prefix}regex`;
  const [text, replacement] = [settings.text(key), settings.text(`${prefix}replacement`)];
  if (!text || !replacement) return undefined;
  const source = text.replace(EXPRESSION, (expression) => escapeRegExp(labelOf(expression)));
  return {
    pattern: settings.compile(key, () => javaPattern({ ...settings.placeOf(key), text }, source, false)),
    replacement: withLabels(numberGroups(text, replacement)),
  };
}

/** Debezium's own routers put a row's old topic into its key, unless they are told not to. */
function readLogicalRouter(settings: ConnectorSettings, topicPrefix: string, keyPrefix: string): Router | undefined {
  const rewrite = readRewrite(settings, topicPrefix);
  const marksKey = !/^false$/i.test(settings.get(`${keyPrefix}enforce.uniqueness`) ?? "");
  return rewrite && { ...rewrite, marksKey, mark: readRewrite(settings, `${keyPrefix}field.`) };
}

type ReadRouter = (settings: ConnectorSettings, prefix: string) => Router | undefined;

const logical: ReadRouter = (settings, prefix) => readLogicalRouter(settings, `${prefix}topic.`, `${prefix}key.`);
const plain: ReadRouter = (settings, prefix) => {
  const rewrite = readRewrite(settings, prefix);
  return rewrite && { ...rewrite, marksKey: false, mark: undefined };
};

const ROUTERS: Record<string, ReadRouter> = byName({
  ByLogicalTableRouter: logical,
  ToLogicalTopicRouter: logical,
  RegexRouter: plain,
  TopicRegexRouter: plain,
});

export function readRouters(settings: ConnectorSettings): Router[] {
  const byStrategy = /RegexTopicNamingStrategy$/.test(settings.get("topic.naming.strategy") ?? "")
    ? readLogicalRouter(settings, "topic.", "topic.key.")
    : undefined;
  const transforms = (settings.get("transforms") ?? "").split(",").map((alias) => {
    const prefix = `transforms.${alias.trim()}.`;
    const type = settings.get(`${prefix}type`)?.split(".").at(-1) ?? "";
    // A router under a predicate may not apply, so it is not counted on.
    return settings.text(`${prefix}predicate`) ? undefined : ROUTERS[type]?.(settings, prefix);
  });
  return [byStrategy, ...transforms].filter((router) => router !== undefined);
}
