import type { Command } from "../command.js";
import { auditCommand } from "./audit.js";
import { checkCommand } from "./check.js";
import { rulesCommand } from "./rules.js";
import { schemaCommand } from "./schema.js";

export const COMMANDS: Command[] = [checkCommand, auditCommand, schemaCommand, rulesCommand];
