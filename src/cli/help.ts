import { DEFAULT_CONFIG } from "../config/config.js";
import { TARGET_NAMES } from "../config/options.js";
import { FAIL_ON_VALUES } from "../config/words.js";

export const HELP = `syncguard tells what MySQL migrations do to PolarDB Search Views and TiDB DM.

Usage:
  syncguard check FILE...       Review these files. The migrations before them are the history.
                                "-" is standard input.
  syncguard check --base REF    Review what differs from the merge base with REF, uncommitted work included.
  syncguard audit               Review a whole history.
  syncguard audit --since FROM  Review what came after a git ref or a migration.
  syncguard schema              Print the schema that the migrations build, as JSON.
  syncguard rules [ID]          List the rules, or explain one.

Options:
  --migrations PATH  A folder or glob that holds one history. Repeatable. Default: found by convention.
  --database NAME    The database that unqualified names mean.
  --targets LIST     Any of ${TARGET_NAMES.join(", ")}.
  --fail-on LIST     Any of ${FAIL_ON_VALUES.join(", ")}.
                     Default: disrupted,unchecked.
  --config FILE      Default: ${DEFAULT_CONFIG}, if it exists.
  --format FORMAT    text, markdown or json. Default: text. NO_COLOR turns colour off.
  -h, --help         Print this help.
  -v, --version      Print the version.

Exit status: 0 passed, 1 blocked, 2 wrong usage or config.

Examples:
  syncguard check db/migrations/V42__drop_legacy_columns.sql
  syncguard check --base origin/main --format markdown
  python manage.py sqlmigrate shop 0042 | syncguard check -
  syncguard audit --migrations db/migrations --since v2.3.0
  syncguard rules search/rename-column
`;
