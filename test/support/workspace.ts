import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";

export const ROOT = join(import.meta.dir, "..", "..");
export const EXECUTABLE = process.env.HOUKI_NTA_TEST_EXE ?? join(ROOT, "dist", "houki-nta");

// Nothing listens here, so a test that names no site can never reach the Agency's.
const NO_SITE = "http://127.0.0.1:9";

const cleanUps = [];

export function onCleanUp(step) {
  cleanUps.push(step);
}

export async function cleanUp() {
  for (const step of cleanUps.splice(0).reverse()) await step();
}

export function temporaryFolder() {
  const folder = mkdtempSync(join(tmpdir(), "houki-nta-test-"));
  onCleanUp(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** A user with a home folder and a DB of their own, who runs the executable. An undefined variable is unset. */
export function workspace({ site, env: overrides, executable = EXECUTABLE } = {}) {
  const home = temporaryFolder();
  const db = join(home, "nta.db");
  const env = {
    PATH: process.env.PATH,
    HOME: home,
    HOUKI_NTA_DB_PATH: db,
    HOUKI_NTA_BASE_URL: site?.url ?? NO_SITE,
    // Also shortens the pauses between retries, to 0.1, 0.2 and 0.4 s.
    HOUKI_NTA_TIMEOUT: "3",
    ...overrides,
  };
  const defined = (extra) =>
    Object.fromEntries(Object.entries({ ...env, ...extra }).filter(([, value]) => value !== undefined));

  /** `args` is a list, or one string split at spaces. */
  function spawn(args, { env: extra, stdin, ...options } = {}) {
    return Bun.spawn([executable, ...(typeof args === "string" ? args.split(" ").filter(Boolean) : args)], {
      cwd: home,
      env: defined(extra),
      stdin: typeof stdin === "string" && stdin !== "pipe" ? Buffer.from(stdin) : (stdin ?? "ignore"),
      stdout: "pipe",
      stderr: "pipe",
      ...options,
    });
  }

  async function run(args, options) {
    const child = spawn(args, options);
    const [stdout, stderr, code] = await Promise.all([child.stdout.text(), child.stderr.text(), child.exited]);
    return {
      stdout,
      stderr,
      code,
      get json() {
        return JSON.parse(stdout);
      },
    };
  }

  /** `serve`, behind the SDK's client. `call` gives the parsed JSON, or the text of a Markdown answer. */
  async function serve(extra, ...flags) {
    const client = new Client({ name: "test", version: "0" });
    const transport = new StdioClientTransport({
      command: executable,
      args: ["serve", ...flags],
      cwd: home,
      env: defined(extra),
      stderr: "ignore",
    });
    await client.connect(transport);
    onCleanUp(() => client.close());
    async function call(name, args) {
      const { content, isError } = await client.callTool({ name, arguments: args });
      const value = content[0].text.startsWith("{") ? JSON.parse(content[0].text) : content[0].text;
      if (Boolean(isError) !== (value.code !== undefined))
        throw new Error(`isError is ${isError} for ${content[0].text}`);
      return value;
    }
    return { client, call, pid: transport.pid };
  }

  return { home, db, env, spawn, run, serve, json: async (args, options) => (await run(args, options)).json };
}
