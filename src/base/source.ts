export interface Span {
  start: number;
  end: number;
}

/** A span, and the text that it counts in. */
export interface Place extends Span {
  source: Source;
}

/** Lines and columns count from 1. The end column is the one after the last character. */
export interface FileRange {
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
}

/** Replaces a span with a text. */
export interface Edit extends Span {
  text: string;
}

/** SQL that a migration tool writes, and where in the file each part of it came from, in order. */
export interface MappedSql {
  text: string;
  origins: { sql: Span; file: Span }[];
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
  private marks: LineMark[] | undefined;

  constructor(
    readonly path: string,
    readonly text: string,
  ) {}

  get whole(): Place {
    return { source: this, start: 0, end: this.text.length };
  }

  slice(span: Span): string {
    return this.text.slice(span.start, span.end);
  }

  /** Where a span of this text stands in its file. */
  inFile({ start, end }: Span): Place {
    return { source: this, start, end };
  }

  /** The one way from a span to what a report shows. */
  range(span: Span): FileRange {
    const { source, start, end } = this.inFile(span);
    const first = source.position(start);
    const last = source.position(Math.max(start, end - 1));
    return { ...first, endLine: last.line, endColumn: last.column + Number(end > start) };
  }

  lineAt(offset: number): number {
    return this.range({ start: offset, end: offset }).line;
  }

  private position(offset: number): { line: number; column: number } {
    this.marks ??= [{ line: 1, lineStart: 0 }];
    const { marks, text } = this;
    const wanted = Math.floor(offset / MARK_DISTANCE);
    for (let next = marks.length; next <= wanted; next++)
      marks.push(advance(marks[next - 1] as LineMark, text, (next - 1) * MARK_DISTANCE, next * MARK_DISTANCE));
    const { line, lineStart } = advance(marks[wanted] as LineMark, text, wanted * MARK_DISTANCE, offset);
    return { line, column: offset - lineStart + 1 };
  }
}

/** The line at an offset. One is kept every so many characters, since a file may have a hundred million lines. */
interface LineMark {
  line: number;
  lineStart: number;
}

const MARK_DISTANCE = 128;

function advance({ line, lineStart }: LineMark, text: string, from: number, to: number): LineMark {
  for (let at = from; at < to; at++) {
    if (text[at] !== "\n" && (text[at] !== "\r" || text[at + 1] === "\n")) continue;
    line++;
    lineStart = at + 1;
  }
  return { line, lineStart };
}

/** Text that a tool makes from a file. */
export class DerivedSource extends Source {
  private readonly parts: Span[];

  /** `at` stands for whatever has no origin of its own. */
  constructor(
    private readonly at: Place,
    private readonly mapped: MappedSql,
  ) {
    super(at.source.path, mapped.text);
    this.parts = mapped.origins.map(({ sql }) => sql);
  }

  override inFile({ start, end }: Span): Place {
    const [first, last] = [this.characterInFile(start), this.characterInFile(Math.max(start, end - 1))];
    return this.at.source.inFile({ start: Math.min(first.start, last.start), end: Math.max(first.end, last.end) });
  }

  /** A part that is as long as its origin was copied, so its characters keep their places. */
  private characterInFile(offset: number): Span {
    const origin = this.mapped.origins[indexAt(this.parts, offset + 1) - 1];
    if (!origin || offset >= origin.sql.end) return this.at;
    const { sql, file } = origin;
    if (sql.end - sql.start !== file.end - file.start) return file;
    const start = file.start + offset - sql.start;
    return { start, end: start + 1 };
  }
}

export const contains = (outer: Place, inner: Place): boolean =>
  outer.source === inner.source && outer.start <= inner.start && inner.end <= outer.end;

/** The text of `span` with the edits that fall inside it. */
export function edited(source: Source, span: Span, edits: readonly Edit[]): string {
  let text = "";
  let at = span.start;
  for (const edit of edits.toSorted((a, b) => a.start - b.start || b.end - a.end)) {
    if (edit.start < at || edit.end > span.end) continue;
    text += source.text.slice(at, edit.start) + edit.text;
    at = edit.end;
  }
  return text + source.text.slice(at, span.end);
}

/** A text with some edits made, whose spans still lead back to the file. */
export function rewritten(source: Source, edits: readonly Edit[]): Source {
  if (edits.length === 0) return source;
  const mapped: MappedSql = { text: "", origins: [] };
  const add = (text: string, file: Span): void => {
    const start = mapped.text.length;
    if (text) mapped.origins.push({ sql: { start, end: start + text.length }, file });
    mapped.text += text;
  };
  let at = 0;
  for (const edit of edits.toSorted((a, b) => a.start - b.start)) {
    if (edit.start < at) continue;
    add(source.text.slice(at, edit.start), { start: at, end: edit.start });
    add(edit.text, bare(edit));
    at = edit.end;
  }
  add(source.text.slice(at), { start: at, end: source.text.length });
  return new DerivedSource(source.whole, mapped);
}

export const matchSpan = ({ index, 0: text }: RegExpExecArray): Span => ({ start: index, end: index + text.length });
