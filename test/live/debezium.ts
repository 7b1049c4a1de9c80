import { spawn } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { TOOLS } from "./servers.js";

/** Every connector also captures this table. A row in it shows that all before it has been read. */
export const MARKER = "CREATE DATABASE syncguard_marks; CREATE TABLE syncguard_marks.marker (id SERIAL PRIMARY KEY)";
const ALSO = {
  "database.include.list": "syncguard_marks",
  "table.include.list": "syncguard_marks.marker",
  "column.include.list": "syncguard_marks.marker.id",
};

/** Debezium's embedded engine with its MySQL connector, in one JVM. */
export class Debezium {
  root = mkdtempSync(join(tmpdir(), "syncguard-debezium-"));
  marks = 0;

  constructor(
    readonly url,
    version,
  ) {
    const jars = join(TOOLS, `engine-${version}/*`);
    const args = ["-XX:TieredStopAtLevel=1", "-cp", jars, "test/live/tools/Connector.java"];
    this.java = spawn("java", args, { stdio: ["pipe", "pipe", "inherit"] });
    this.answers = createInterface({ input: this.java.stdout })[Symbol.asyncIterator]();
  }

  async ask(request, value = null) {
    this.java.stdin.write(`${JSON.stringify([request, value])}\n`);
    return JSON.parse((await this.answers.next()).value);
  }

  /** `resumes`: with the offsets and the schema history of the last start. */
  async start(settings, query, resumes = false) {
    if (!resumes) this.folder = mkdtempSync(join(this.root, "run-"));
    const { hostname, port } = new URL(this.url);
    const widened = Object.entries(settings).map(([key, value]) => [key, ALSO[key] ? `${value},${ALSO[key]}` : value]);
    await this.ask("start", {
      "snapshot.mode": "no_data",
      ...Object.fromEntries(widened),
      name: "live",
      "connector.class": "io.debezium.connector.mysql.MySqlConnector",
      "database.hostname": hostname,
      "database.port": port,
      "database.user": "root",
      "database.password": "",
      "database.server.id": "4242",
      "database.connectionTimeZone": "UTC",
      "connect.keep.alive": "false",
      "errors.max.retries": "0",
      "poll.interval.ms": "10",
      "record.processing.threads": "1",
      "offset.flush.interval.ms": "0",
      "offset.storage": "org.apache.kafka.connect.storage.FileOffsetBackingStore",
      "offset.storage.file.filename": join(this.folder, "offsets"),
      "schema.history.internal": "io.debezium.storage.file.history.FileSchemaHistory",
      "schema.history.internal.file.filename": join(this.folder, "history"),
    });
    // Rows that are written during the snapshot give no event, so the mark is repeated until one arrives.
    const all = [];
    for (let tries = 0; tries < 300; tries++) {
      const seen = await this.read(query, 100);
      all.push(...seen.events);
      if (!seen.isLate) return { ...seen, events: all };
    }
    throw new Error("the connector did not start streaming");
  }

  /** The row events since the last call, and why the connector stopped, if it did. */
  async read(query, patience = 20_000) {
    const { insertId } = await query("INSERT INTO syncguard_marks.marker VALUES ()");
    const events = [];
    for (;;) {
      const event = await this.ask("next", patience);
      if (event === null) return { events, isLate: true };
      if (event.stopped !== undefined) return { events, stopped: event.stopped };
      if (event.table !== "marker") events.push(...(event.op ? [event] : []));
      else if (patience < 1000 || Number(event.row.id.value) === insertId) return { events };
    }
  }

  stop = () => this.ask("stop");
  canRead = (reader, writer) => this.ask("canRead", [reader, writer]);

  close() {
    this.java.kill();
    rmSync(this.root, { recursive: true, force: true });
  }
}
