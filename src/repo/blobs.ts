import type { ChildProcessWithoutNullStreams } from "node:child_process";
import { LIMITS } from "../base/limits.js";
import { type Content, decode, TOO_LARGE } from "./tree.js";

/** Reads files from one `git cat-file --batch`, since starting git costs far more than reading a file. */
export class Blobs {
  private git: ChildProcessWithoutNullStreams | undefined;
  private last: Promise<unknown> = Promise.resolve();
  private idle: NodeJS.Immediate | undefined;

  constructor(private readonly start: () => ChildProcessWithoutNullStreams) {}

  /** Takes an object's name, or `commit:path`. Gives undefined where git has no such file. */
  async read(name: string): Promise<Content | undefined> {
    if (name.includes("\n")) return undefined;
    const content = this.last.then(async () => {
      clearImmediate(this.idle);
      const answer = await this.ask(name);
      // Git ends when no read follows, so nobody has to close it.
      this.idle = setImmediate(() => this.stop());
      return answer;
    });
    this.last = content;
    return content;
  }

  /** The answer is a line of name, type and size, then the object and a line end. Or it is a line that says why not. */
  private async ask(name: string): Promise<Content | undefined> {
    if (!this.git) {
      this.git = this.start();
      this.git.stderr.resume();
      // A git that has ended, or could not start, shows as the end of its output.
      for (const part of [this.git, this.git.stdin]) part.on("error", () => undefined);
    }
    this.git.stdin.write(`${name}\n`);
    const chunks: Buffer[] = [];
    let [header, received] = ["", 0];
    for await (const chunk of this.git.stdout.iterator({ destroyOnReturn: false })) {
      chunks.push(chunk);
      received += chunk.length;
      header ||= /^[^\n]*\n/.exec(Buffer.concat(chunks).toString("latin1"))?.[0] ?? "";
      if (!header) continue;
      const [, type, size] = /^\w+ (\w+) (\d+)\n$/.exec(header) ?? [];
      if (!size) return undefined;
      if (Number(size) > LIMITS.fileBytes) {
        this.stop();
        return TOO_LARGE;
      }
      if (received <= header.length + Number(size)) continue;
      return type === "blob" ? decode(Buffer.concat(chunks).subarray(header.length, -1)) : undefined;
    }
    this.stop();
    return undefined;
  }

  private stop(): void {
    this.git?.stdin.end();
    this.git?.stdout.destroy();
    this.git = undefined;
  }
}
