// Compiles src/ as tsc does, except that a `for…of` over an array counts through it. Most of a review runs before V8
// optimises it, and until then an iterator costs several calls and an object for each item.
import ts from "typescript";

const { factory } = ts;

const declare = (flags, ...pairs) =>
  factory.createVariableDeclarationList(
    pairs.map(([name, value]) => factory.createVariableDeclaration(name, undefined, undefined, value)),
    flags,
  );

function countingLoop({ initializer, expression, statement }) {
  const [items, at] = [factory.createUniqueName("items"), factory.createUniqueName("at")];
  const item = declare(initializer.flags & ts.NodeFlags.BlockScoped, [
    initializer.declarations[0].name,
    factory.createElementAccessExpression(items, at),
  ]);
  return factory.createForStatement(
    declare(ts.NodeFlags.Let, [items, expression], [at, factory.createNumericLiteral(0)]),
    factory.createLessThan(at, factory.createPropertyAccessExpression(items, "length")),
    factory.createPostfixIncrement(at),
    factory.createBlock([factory.createVariableStatement(undefined, item), statement]),
  );
}

function withCountingLoops(checker) {
  const isArray = (type) => (type.isUnion() ? type.types.every(isArray) : checker.isArrayType(type));
  const walksArray = (node) =>
    ts.isForOfStatement(node) && !node.awaitModifier && isArray(checker.getTypeAtLocation(node.expression));
  return (context) =>
    function visit(node) {
      const visited = ts.visitEachChild(node, visit, context);
      return walksArray(node) ? countingLoop(visited) : visited;
    };
}

export function compile() {
  const { config } = ts.readConfigFile("tsconfig.json", ts.sys.readFile);
  const { fileNames, options } = ts.parseJsonConfigFileContent(config, ts.sys, ".");
  const program = ts.createProgram(fileNames, options);
  const problems = ts.getPreEmitDiagnostics(program);
  if (problems.length > 0) throw new Error(ts.formatDiagnostics(problems, ts.createCompilerHost(options)));
  program.emit(undefined, undefined, undefined, false, { before: [withCountingLoops(program.getTypeChecker())] });
}
