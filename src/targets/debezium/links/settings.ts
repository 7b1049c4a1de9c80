import { errorMessage, UsageError } from "../../../base/errors.js";
import type { WrittenPattern } from "../../../base/patterns.js";
import { isDeployed } from "../../../links/deployed.js";
import type { Setting } from "../../../links/documents.js";
import { bareWordsIn } from "../../../replay/unread.js";
import type { WrittenConnector } from "./find.js";

export const withoutSalt = (key: string): string => key.replace(/(?<=\.with\.salt\.).*/, "YOUR_SALT");

/** One connector's settings. Its errors name the key, and never quote a value, which may be a password. */
export class ConnectorSettings {
  /** The keys that were asked for, and whose values are filled in at deployment. */
  readonly deployed = new Set<string>();

  constructor(
    readonly file: string,
    readonly written: WrittenConnector,
  ) {}

  get keys(): string[] {
    return [...this.written.settings.keys()];
  }

  /** A variable has lost the letter case of its key. */
  private find(key: string): Setting | undefined {
    const { settings } = this.written;
    return settings.get(key) ?? settings.get(key.toLowerCase());
  }

  /** With some settings changed. A mask's key has `YOUR_SALT` in the place of its salt. */
  with(changes: Record<string, string>): ConnectorSettings {
    const settings = new Map(this.written.settings);
    for (const [shown, value] of Object.entries(changes)) {
      const key = this.keys.find((one) => withoutSalt(one) === shown) ?? shown;
      settings.set(key, { ...(settings.get(key) ?? this.written.className), value });
    }
    return new ConnectorSettings(this.file, { ...this.written, settings });
  }

  isOn(keys: string | readonly string[], worse?: string): boolean {
    return /^true$/i.test(this.get(keys, worse) ?? "");
  }

  /** The words in the values of the keys that pass a test. */
  words(isWanted: (key: string) => boolean): string[] {
    return this.keys.filter(isWanted).flatMap((key) => bareWordsIn(this.text(key) ?? ""));
  }

  /** As it is written, expressions included. */
  text(key: string): string | undefined {
    return this.find(key)?.value || undefined;
  }

  /** The first of these keys that is set. `worse` stands for a value that is filled in at deployment. */
  get(keys: string | readonly string[], worse?: string): string | undefined {
    const key = [keys].flat().find((one) => this.text(one));
    const value = key && this.text(key);
    if (!key || !value || !isDeployed(value)) return value;
    this.deployed.add(key);
    return worse;
  }

  placeOf(key: string): Required<Omit<WrittenPattern, "text">> {
    return { file: this.file, line: (this.find(key) ?? this.written.className).findLine() };
  }

  fail(key: string, problem: string): never {
    const { file, line } = this.placeOf(key);
    throw new UsageError(`${file}:${line}: ${withoutSalt(key)}: ${problem}.`);
  }

  /** Does work that compiles a key's patterns. */
  compile<T>(key: string, make: () => T): T {
    try {
      return make();
    } catch (error) {
      const cause = errorMessage(error).replace(/.*: /s, "").toLowerCase();
      return this.fail(key, `this is not a valid regular expression (${cause})`);
    }
  }
}
