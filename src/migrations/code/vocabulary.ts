// What a name says of code that cannot be followed. These words belong to no tool, and each reader adds its own.

const COMMON = {
  /** The parts of a migration that its tool does not run on the way forward. */
  waysBack: /^down(grade\w*)?$/i,
  /** The calls whose first argument is the way forward, and whose others are not. */
  forwardFirst: undefined,
  /** What a connection or a builder tells of itself. Any other member of one may lead to the schema. */
  settings:
    /^(config|options|dialect(Name)?|driver_?[nN]ame|vendor|alias|name|type|url|database|schemaName|version|constructor|isTransaction(Active)?|rowcount|lastrowid|description)$/,
  /** The members by which a query leads back to its connection. */
  doors: /^(schema|client|connection|manager|(get|create)(Connection|Schema\w*|Driver|Pdo|EntityManager))$/,
  /** The methods of a query that pass it to the function which they are given. */
  applying: undefined,
  connections: /^(db|database|pool|conn|connect|(get|create)?connection|createPool|(get)?pdo|cursor|dataSource)$/i,
  /** The methods that send their argument as SQL, whatever they are called on. */
  statements: undefined,
  // The rest are paths, such as `console.log`.
  logging:
    /(^|\.)_?(console|log|logger|logging|stdout|stderr|output|command)\.(log|info|warn(ing)?|error|exception|debug|trace|notice|critical|fatal|success|line|comment|table|puts|print\w*|write(ln)?)$|^(puts|print|pp?|warn|info|debug|error_log|var_dump|printf|raise|fail|\w*(Error|Exception))$/i,
  programs:
    /^(node:)?child_process\.|^(subprocess|Open3|PTY|execa|zx|cross-spawn|shelljs|pexpect|Rake)\b|^(this\.|Kernel\.|os\.|IO\.|Process\.)?(system|popen|spawn\w*|exec[lv]\w*)$|^(exec|shell_exec|passthru|proc_open|eval|Function|`)$|(^|\.|\\)Process(\.\w+)?$/,
  /** What works on files, texts or lists, so that its `drop` or `rename` is no DDL. */
  namesakes: /^(node:)?(fs|os|shutil|pathlib|open|File\w*|Dir|Path\w*|Storage|glob|pandas|_|lodash|underscore|ramda)\b/,
};

export type Words = Partial<Record<keyof typeof COMMON, RegExp>>;

export class Vocabulary {
  constructor(private readonly own: Words = {}) {}

  has(kind: keyof Words, name: string): boolean {
    return Boolean(COMMON[kind]?.test(name) || this.own[kind]?.test(name));
  }
}
