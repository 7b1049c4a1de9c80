/** Spends a size limit on the parts of a document. It counts UTF-8 bytes, the strictest of GitHub's measures. */
export class Budget {
  constructor(private remaining: number) {}

  /** Renders items in order while they fit in a share of what is left. One that is too large alone is passed over. */
  take<T>(items: readonly T[], share: number, render: (item: T) => string): { item: T; text: string }[] {
    const allowance = this.remaining * share;
    const parts = [];
    let spent = 0;
    for (const item of items) {
      const text = render(item);
      const size = Buffer.byteLength(text) + 2;
      if (size > allowance) continue;
      if (spent + size > allowance) break;
      parts.push({ item, text });
      spent += size;
    }
    this.remaining -= spent;
    return parts;
  }
}

export function clipBytes(text: string, bytes: number): string {
  if (Buffer.byteLength(text) <= bytes) return text;
  const { read } = new TextEncoder().encodeInto(text, new Uint8Array(bytes - 3));
  return `${text.slice(0, read)}…`;
}
