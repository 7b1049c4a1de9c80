export const MIB = 1024 * 1024;

/** Past one of these the answer is `unchecked`. docs/performance.md lists them. */
export const LIMITS = {
  fileBytes: 128 * MIB,
  statementTokens: 1_000_000,
  clauses: 1000,
  nesting: 200,
  unreadableStatements: 1000,
  callDepth: 32,
  statementsPerCall: 20_000,
  builtStringLength: MIB,
  builtStringVariants: 64,
  viewQueryMilliseconds: 2000,
  patternMilliseconds: 500,
  allPatternsMilliseconds: 2500,
  assumedRunbooks: 500,
  routedStatements: 1000,
  routedTables: 30,
  codeBytes: 4 * MIB,
  codeParseMilliseconds: 3000,
  codeStatements: 10_000,
  codeSteps: 1_000_000,
  codeCallDepth: 100,
  listLength: 10_000,
  aliasedNodes: 100_000,
  importDepth: 3,
  importedFiles: 200,
} as const;
