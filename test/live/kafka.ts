import { execFile } from "node:child_process";
import { once } from "node:events";
import { chmodSync, chownSync, copyFileSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { basename, delimiter, join } from "node:path";
import { promisify } from "node:util";
import { freePort, NOBODY, Servers, tool } from "./servers.js";

const run = promisify(execFile);
const JAVA = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Dorg.slf4j.simpleLogger.defaultLogLevel=warn"];
export const AVRO_CONVERTER = "io.apicurio.registry.utils.converter.AvroConverter";
const JSON_CONVERTER = "org.apache.kafka.connect.json.JsonConverter";
/** Debezium 3.2 needs a class that Connect 4 lacks. */
const WORKER_JARS = { "3.2": "connect-3.9", "3.7": "kafka" };
/** The worker has these, and a plugin's own would clash with them. */
const WORKERS_OWN =
  /^(jackson-(core|databind|annotations)-|connect-|kafka-clients|slf4j|jetty|jersey|hk2|apicurio|avro)/;
const CONVERTERS_OWN = /^(apicurio|avro|commons-|jackson-datatype-jsr310)/;

const IDLE_SINK = {
  "connector.class": "io.debezium.connector.jdbc.JdbcSinkConnector",
  topics: "none",
  "connection.url": "jdbc:none:",
  "connection.username": "none",
  "connection.password": "none",
};

const jarsIn = (folder) =>
  readdirSync(tool(folder))
    .filter((name) => name.endsWith(".jar"))
    .map((name) => join(tool(folder), name));

export async function request(method, url, body?) {
  const headers = { "content-type": "application/json" };
  const response = await fetch(url, { method, headers, body: body && JSON.stringify(body) });
  const text = await response.text();
  if (!response.ok) throw new Error(`${method} ${url}: ${text}`);
  return text && JSON.parse(text);
}

/** What stands between MySQL and a copy. */
export class PipelineServers extends Servers {
  private properties(name, settings) {
    const path = join(this.folder, `${name}.properties`);
    writeFileSync(
      path,
      Object.entries(settings)
        .map(([key, value]) => `${key}=${value}\n`)
        .join(""),
    );
    return path;
  }

  async kafka() {
    const [port, controller] = [await freePort(), await freePort()];
    const settings = this.properties("kafka", {
      "process.roles": "broker,controller",
      "node.id": 1,
      "controller.quorum.voters": `1@127.0.0.1:${controller}`,
      "controller.listener.names": "CONTROLLER",
      listeners: `PLAINTEXT://127.0.0.1:${port},CONTROLLER://127.0.0.1:${controller}`,
      "log.dirs": join(this.folder, "kafka"),
      "log.cleaner.dedupe.buffer.size": 2 ** 22,
      "offsets.topic.replication.factor": 1,
      "offsets.topic.num.partitions": 1,
      "group.initial.rebalance.delay.ms": 0,
    });
    const java = [...JAVA, "-Xmx400m", "-cp", `${tool("kafka")}/*`];
    await run("java", [...java, "kafka.tools.StorageTool", "format", "-t", "c3luY2d1YXJkLWthZmthLQ", "-c", settings]);
    await this.start("kafka", "java", [...java, "kafka.Kafka", settings], {}, async () => {
      const socket = connect(port, "127.0.0.1");
      await once(socket, "connect");
      socket.destroy();
    });
    return `127.0.0.1:${port}`;
  }

  /** Apicurio takes any schema until it is given a rule. */
  async registry() {
    const port = await freePort();
    const url = `http://127.0.0.1:${port}/apis/registry/v2`;
    const jar = readdirSync(tool("registry")).find((name) => name.endsWith("-runner.jar"));
    const address = ["-Dquarkus.http.host=127.0.0.1", `-Dquarkus.http.port=${port}`];
    const args = [...JAVA, "-Xmx256m", ...address, "-jar", tool(`registry/${jar}`)];
    await this.start("registry", "java", args, {}, () => request("GET", `${url}/admin/rules`));
    await request("POST", `${url}/admin/rules`, { type: "COMPATIBILITY", config: "BACKWARD" });
    return url;
  }

  /** Gives its port, and a function that runs SQL in one of its databases and gives the rows as text. */
  async postgresql() {
    const data = join(this.folder, "postgresql");
    mkdirSync(data);
    // PostgreSQL refuses to run as root.
    const user = process.getuid() === 0 ? { uid: NOBODY, gid: NOBODY } : {};
    if (user.uid) chownSync(data, NOBODY, NOBODY);
    chmodSync(this.folder, 0o755);
    const init = ["--pgdata", data, "--username=root", "--auth=trust", "--no-sync", "--no-locale", "--encoding=UTF8"];
    await run(tool("postgresql/bin/initdb"), init, { cwd: data, ...user });
    const port = await freePort();
    const psql = async (database, sql) => {
      const options = ["-XqAt", "--pset=null=NULL", "-h", "127.0.0.1", "-p", `${port}`, "-U", "root"];
      const { stdout } = await run(tool("postgresql/bin/psql"), [...options, "-d", database, "-c", sql]);
      return stdout
        .split("\n")
        .filter(Boolean)
        .map((line) => line.split("|"));
    };
    const args = ["-D", data, "-h", "127.0.0.1", "-p", `${port}`, "-k", "", "-F", "-c", "timezone=UTC"];
    await this.start("postgresql", tool("postgresql/bin/postgres"), args, user, () => psql("postgres", "SELECT 1"));
    return { port, psql };
  }

  private plugins(version) {
    const folder = join(this.folder, "plugins");
    for (const plugin of ["source", "sink"]) {
      mkdirSync(join(folder, plugin), { recursive: true });
      for (const jar of jarsIn(`${plugin}-${version}`).filter((path) => !WORKERS_OWN.test(basename(path))))
        copyFileSync(jar, join(folder, plugin, basename(jar)));
    }
    return folder;
  }

  /** The class path of Apicurio's converter, which comes without the manifest that Connect finds it by. */
  private converter(version) {
    const manifest = join(this.folder, "manifest");
    mkdirSync(join(manifest, "META-INF/services"), { recursive: true });
    writeFileSync(join(manifest, "META-INF/services/org.apache.kafka.connect.storage.Converter"), AVRO_CONVERTER);
    return [manifest, ...jarsIn(`source-${version}`).filter((path) => CONVERTERS_OWN.test(basename(path)))];
  }

  /** A worker with Debezium's MySQL connector and its JDBC sink. */
  async connect(version, broker) {
    const url = `http://127.0.0.1:${await freePort()}`;
    const settings = this.properties("connect", {
      "bootstrap.servers": broker,
      listeners: url,
      "key.converter": JSON_CONVERTER,
      "value.converter": JSON_CONVERTER,
      "plugin.path": this.plugins(version),
      "plugin.discovery": "service_load",
      "offset.storage.file.filename": join(this.folder, "offsets"),
      // A sink's failure shows only at its next poll, and a new topic at the next look at the metadata.
      "offset.flush.interval.ms": 500,
      "consumer.metadata.max.age.ms": 500,
    });
    // A standalone worker whose first connector comes over HTTP finds no plugin's transforms, and hangs.
    const first = join(this.folder, "first.json");
    writeFileSync(first, JSON.stringify({ name: "first", config: IDLE_SINK, initial_state: "STOPPED" }));
    const path = [...jarsIn(WORKER_JARS[version]), ...this.converter(version)].join(delimiter);
    const classes = ["-cp", path, "org.apache.kafka.connect.cli.ConnectStandalone"];
    const args = [...JAVA, "-Xmx1g", "-Duser.timezone=UTC", ...classes, settings, first];
    await this.start("connect", "java", args, {}, () => request("GET", `${url}/connectors/first`));
    return url;
  }
}
