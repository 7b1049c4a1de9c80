export interface Span {
  start: number;
  end: number;
}

export const LINE_END = /\r\n?|\n/;

/** Only the position, so that holding it does not keep a whole statement in memory. */
export const bare = ({ start, end }: Span): Span => ({ start, end });

/** The position of the first of the ordered `spans` that starts at or after `offset`. */
export function indexAt(spans: readonly Span[], offset: number): number {
  let low = 0;
  let high = spans.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((spans[middle]?.start ?? 0) < offset) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** A file's text, or a string that was built at run time. */
export class Source {
  private lineStarts: number[] | undefined;

  constructor(
    readonly path: string,
    readonly text: string,
  ) {}

  lineAt(offset: number): number {
    this.lineStarts ??= findLineStarts(this.text);
    let low = 0;
    let high = this.lineStarts.length;
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if ((this.lineStarts[middle] ?? 0) <= offset) low = middle;
      else high = middle;
    }
    return low + 1;
  }

  slice(span: Span): string {
    return this.text.slice(span.start, span.end);
  }
}

function findLineStarts(text: string): number[] {
  const starts = [0];
  const lineEnd = new RegExp(LINE_END, "g");
  while (lineEnd.test(text)) starts.push(lineEnd.lastIndex);
  return starts;
}
