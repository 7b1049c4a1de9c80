/** How gh-ost and pt-online-schema-change name their working tables. The group is the real table. */
export const SHADOW_TABLE = /^_(.+)_(?:new|gho)$/;
export const TRASH_TABLE = /^_(.+)_(?:ghc|del|old)$/;
