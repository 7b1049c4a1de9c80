import { underscore } from "inflection";
import { dirname, foldersAbove, join } from "../../../repo/paths.js";
import type { Autoloader } from "../../code/modules.js";
import { mayChangeSchema } from "../../text/signs.js";

const ROOTS = [
  "lib",
  "config/initializers",
  ...["lib", "models", "models/concerns", "services", "helpers", "jobs", "workers"].map((kind) => `app/${kind}`),
];

/** Rails loads a constant from the file that is named after it. */
export const AUTOLOADER: Autoloader = {
  locate(specifier, path) {
    if (specifier.startsWith(".")) return undefined;
    const parts = specifier.replace(/\.rb$/, "").split("::");
    const name = `${parts.map((part) => (/^[A-Z]/.test(part) ? underscore(part) : part)).join("/")}.rb`;
    const roots = foldersAbove(path).flatMap((folder) => ROOTS.map((root) => join(folder, root)));
    return [dirname(path), ...roots].map((root) => join(root, name));
  },
  // One model leads to all the others, and few hold anything but data code.
  follows: ({ path, text }) => !/\bapp\/models\/(?!concerns)/.test(path) || mayChangeSchema(text),
};
