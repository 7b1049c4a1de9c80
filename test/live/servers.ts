import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import {
  chmodSync,
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  openSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { createConnection } from "mysql2/promise";

/** Where `.ci/install-tools` puts the servers. */
export const TOOLS = process.env.SYNCGUARD_TOOLS ?? join(tmpdir(), "syncguard-tools");
export const NOBODY = 65534;

export function tool(path) {
  if (existsSync(join(TOOLS, path))) return join(TOOLS, path);
  throw new Error(`${join(TOOLS, path)} is missing. Run .ci/install-tools, or set MYSQL_URL and OPENSEARCH_URL.`);
}

export async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

export class Servers {
  folder = mkdtempSync(join(tmpdir(), "syncguard-live-"));
  children = [];

  async start(name, command, args, options, probe) {
    const logPath = join(this.folder, `${name}.log`);
    const log = openSync(logPath, "w");
    const child = spawn(command, args, { stdio: ["ignore", log, log], cwd: this.folder, ...options });
    this.children.push(child);
    for (let waited = 0; waited < 240 && child.exitCode === null; waited++) {
      if (
        await probe().then(
          () => true,
          () => false,
        )
      )
        return;
      await setTimeout(500);
    }
    throw new Error(`${name} did not start:\n${readFileSync(logPath, "utf8")}`);
  }

  async mysql() {
    const socket = join(this.folder, "mysql.sock");
    const mysqld = tool("mysql/bin/mysqld");
    const common = [
      "--no-defaults",
      `--datadir=${join(this.folder, "mysql")}`,
      ...(process.getuid() === 0 ? ["--user=root"] : []),
    ];
    execFileSync(mysqld, [...common, "--initialize-insecure"], { stdio: "pipe" });
    const quick = [
      "--sync-binlog=0",
      "--innodb-flush-log-at-trx-commit=0",
      "--innodb-flush-method=nosync",
      "--innodb-doublewrite=0",
    ];
    const port = await freePort();
    const url = `mysql://root@127.0.0.1:${port}/`;
    const args = [
      ...common,
      ...quick,
      "--bind-address=127.0.0.1",
      `--port=${port}`,
      "--mysqlx=0",
      `--socket=${socket}`,
    ];
    await this.start("mysql", mysqld, args, {}, async () => (await createConnection(url)).end());
    return url;
  }

  async opensearch() {
    const home = tool("opensearch/libexec/opensearch");
    const run = join(this.folder, "opensearch");
    cpSync(join(home, "config"), join(run, "config"), { recursive: true });
    mkdirSync(join(run, "logs"));
    const jvmOptions = join(run, "config/jvm.options");
    writeFileSync(jvmOptions, readFileSync(jvmOptions, "utf8").replaceAll("logs/", `${run}/logs/`));
    // OpenSearch refuses to run as root.
    const user = process.getuid() === 0 ? { uid: NOBODY, gid: NOBODY } : {};
    if (user.uid) execFileSync("chown", ["-R", `${NOBODY}`, run]);
    chmodSync(this.folder, 0o755);
    const port = await freePort();
    const settings = {
      "discovery.type": "single-node",
      "network.host": "127.0.0.1",
      "http.port": port,
      "transport.port": await freePort(),
      "path.data": join(run, "data"),
      "path.logs": join(run, "logs"),
      "cluster.routing.allocation.disk.threshold_enabled": false,
    };
    const env = {
      PATH: process.env.PATH,
      OPENSEARCH_JAVA_HOME: tool("opensearch/lib/jvm"),
      OPENSEARCH_PATH_CONF: join(run, "config"),
      OPENSEARCH_TMPDIR: run,
      OPENSEARCH_JAVA_OPTS: "-Xms512m -Xmx512m",
    };
    const url = `http://127.0.0.1:${port}`;
    const args = Object.entries(settings).map(([name, value]) => `-E${name}=${value}`);
    await this.start("opensearch", join(home, "bin/opensearch"), args, { env, ...user }, async () => {
      if (!(await fetch(`${url}/_cluster/health?wait_for_status=yellow`)).ok) throw new Error("not ready");
    });
    return url;
  }

  async stop() {
    const running = this.children.filter(({ exitCode }) => exitCode === null);
    await Promise.all(running.map((child) => child.kill("SIGKILL") && once(child, "exit")));
    rmSync(this.folder, { recursive: true, force: true });
  }
}

/** Starts whichever of the two servers the environment does not name, and stops it afterwards. */
export default async function setup({ provide }) {
  const servers = new Servers();
  try {
    provide("mysql", process.env.MYSQL_URL ?? (await servers.mysql()));
    provide("opensearch", process.env.OPENSEARCH_URL ?? (await servers.opensearch()));
  } catch (error) {
    await servers.stop();
    throw error;
  }
  return () => servers.stop();
}
