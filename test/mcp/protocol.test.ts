import { beforeAll, expect, test } from "bun:test";
import { existsSync, readdirSync, readFileSync, realpathSync } from "node:fs";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { integrityProblems } from "../../src/store/integrity.ts";
import { openStore } from "../../src/store/open.ts";
import { loadedWorkspace, sampleSite } from "../support/sample.ts";
import { workspace } from "../support/workspace.ts";

let user = null;
beforeAll(async () => {
  user = await loadedWorkspace();
});

const line = (message) => `${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`;
const call = (id, name, args) => line({ id, method: "tools/call", params: { name, arguments: args } });
const HELLO = line({
  id: 0,
  method: "initialize",
  params: { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "test", version: "0" } },
});
const answersOf = ({ stdout }) =>
  stdout
    .trimEnd()
    .split("\n")
    .map((text) => JSON.parse(text));

test("stdout carries only protocol, and what is in flight when stdin closes is answered", async () => {
  const site = sampleSite();
  site.intercept = () => Bun.sleep(100);
  const result = await workspace({ site }).run("serve", {
    stdin: HELLO + call(1, "nta_get_tax_answer", { no: "1120" }),
  });
  expect(result.code).toBe(0);
  expect(answersOf(result).map(({ jsonrpc, id }) => [jsonrpc, id])).toEqual([
    ["2.0", 0],
    ["2.0", 1],
  ]);
  expect(answersOf(result)[1].result.content[0].text).toStartWith("# No.1120");
  expect(JSON.parse(result.stderr.split("\n")[0]).meta).toEqual({ db_path: "~/nta.db", setting: "HOUKI_NTA_DB_PATH" });
});

test("malformed messages get JSON-RPC errors, and the server goes on", async () => {
  const garbage = [
    "{not json\n",
    "[]\n",
    "null\n",
    '{"id":7}\n',
    line({ id: 8, method: "no/such" }),
    line({ id: 9, method: "tools/call", params: 1 }),
    `${"x".repeat(40_000_000)}\n`,
  ];
  const answers = answersOf(
    await user.run("serve", { stdin: `${garbage.join("")}\r\n${line({ id: 10, method: "ping" })}` }),
  );
  const summary = answers.map(({ id, error }) => `${id} ${error?.code ?? "ok"}`).sort();
  expect(summary).toEqual([
    "10 ok",
    "7 -32600",
    "8 -32601",
    "9 -32600",
    "null -32600",
    "null -32600",
    "null -32600",
    "null -32700",
  ]);
});

test("parameters of the wrong shape are -32602, with the field's name", async () => {
  const stdin =
    call(1, "nta_search", null) + line({ id: 2, method: "tools/call" }) + line({ id: 3, method: "initialize" });
  expect(answersOf(await user.run("serve", { stdin })).map(({ error }) => error)).toEqual([
    { code: -32602, message: "params.arguments の形が正しくありません" },
    { code: -32602, message: "params の形が正しくありません" },
    { code: -32602, message: "params の形が正しくありません" },
  ]);
});

test("a batch is answered by one array in the revision that has batches, and refused in the others", async () => {
  const batch = (...lines) => `[${lines.map((each) => each.trim())}]\n`;
  const ping = line({ id: 1, method: "ping" });
  const notice = line({ method: "notifications/initialized" });
  const mixed = batch(ping, notice, call(2, "nta_search", { keyword: "医療費" }), "7", ping);
  const idsOf = async (stdin) =>
    answersOf(await user.run("serve", { stdin }))
      .map((answer) => (Array.isArray(answer) ? `[${answer.map(({ id }) => String(id)).sort()}]` : String(answer.id)))
      .sort();
  const hello = HELLO.replace("2025-06-18", "2025-03-26");
  expect(await idsOf(hello + mixed + batch(notice))).toEqual(["0", "[1,1,2,null]"]);
  expect(await idsOf(hello + batch() + batch(...Array(1001).fill(ping)))).toEqual(["0", "null", "null"]);
  expect(await idsOf(HELLO + mixed)).toEqual(["0", "null"]);
});

test.skipIf(!existsSync("/proc/self/fd"))("an idle server holds no handle on the DB", async () => {
  const newcomer = workspace({ site: sampleSite() });
  const { call, pid } = await newcomer.serve();
  const holdsDb = () =>
    readdirSync(`/proc/${pid}/fd`).some((fd) => {
      try {
        return realpathSync(`/proc/${pid}/fd/${fd}`) === realpathSync(newcomer.db);
      } catch {
        return false;
      }
    });
  for (const source of ["live", "db", "db"]) {
    expect((await call("nta_get", { citation: "No.1120" })).source).toBe(source);
    for (let waits = 0; waits < 200 && holdsDb(); waits++) await Bun.sleep(50);
    expect(holdsDb()).toBe(false);
  }
});

test("the settings carry the proxy and CA variables, and no password", async () => {
  const env = { HTTPS_PROXY: "http://taro:s3cret@127.0.0.1:9", no_proxy: ".example", NODE_EXTRA_CA_CERTS: "ca.pem" };
  const { json, stdout, stderr } = await user.run("mcp-config", { env });
  expect(stdout + stderr).not.toContain("s3cret");
  expect(stderr).toContain("USER:PASSWORD");
  const envs = Object.values(json).map(({ config }) => (config.mcpServers ?? config.servers)["houki-nta"].env);
  expect(envs.map(({ HTTPS_PROXY }) => HTTPS_PROXY)).toEqual([
    "http://USER:PASSWORD@127.0.0.1:9",
    ...["HTTPS_PROXY", "env:HTTPS_PROXY", "env:HTTPS_PROXY"].map((variable) => `\${${variable}}`),
  ]);
  expect(envs[0]).toMatchObject({ no_proxy: ".example", NODE_EXTRA_CA_CERTS: `${realpathSync(user.home)}/ca.pem` });
  const pasted = await Bun.$`sh -c ${json["claude-code"].command.replace("claude", "echo")}`
    .env({ ...user.env, ...env })
    .text();
  expect(pasted).toContain(`--env HTTPS_PROXY=${env.HTTPS_PROXY} `);
});

test("the settings carry both time limits", async () => {
  const env = { HOUKI_NTA_TIMEOUT: "90", HOUKI_NTA_PDF_TIMEOUT: "120" };
  const { mcpServers } = await user.json("mcp-config claude-desktop", { env });
  expect(mcpServers["houki-nta"].env).toMatchObject(env);
});

test("a cancelled call is not answered, holds nothing up and harms nothing", async () => {
  const site = sampleSite();
  const newcomer = workspace({ site });
  const child = newcomer.spawn("serve", { stdin: "pipe" });
  site.intercept = async (path) => {
    if (!path.endsWith("1120.htm")) return;
    child.stdin.write(
      line({ method: "notifications/cancelled", params: { requestId: 1 } }) + line({ id: 2, method: "ping" }),
    );
    await child.stdin.end();
    await child.exited;
  };
  child.stdin.write(HELLO + call(1, "nta_get_tax_answer", { no: "1120" }));
  await child.stdin.flush();
  expect(answersOf({ stdout: await child.stdout.text() }).map(({ id }) => id)).toEqual([0, 2]);
  expect(await child.exited).toBe(0);
  expect(integrityProblems(openStore(newcomer.db))).toEqual([]);
});

test.skipIf(!existsSync("/proc/self/status"))("10,000 pipelined calls are all answered, in flat memory", async () => {
  const child = user.spawn("serve", { stdin: "pipe" });
  const peakMb = () => Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${child.pid}/status`, "utf8"))[1]) / 1024;
  child.stdin.write(
    HELLO +
      Array.from({ length: 10_000 }, (_, id) => call(id + 1, "nta_search", { keyword: `医療費 役員 ${id}` })).join(""),
  );
  child.stdin.flush();
  const peaks = [];
  let answered = -1;
  for await (const chunk of child.stdout) {
    answered += chunk.filter((byte) => byte === 10).length;
    if (answered >= 3_000) peaks.push(peakMb());
    if (answered === 10_000) await child.stdin.end();
  }
  expect(answered).toBe(10_000);
  expect(peaks.at(-1) - peaks[0]).toBeLessThan(15);
});

test("every tool says what it is for, and only saving PDFs and downloading are not read-only", async () => {
  const { tools } = await (await user.serve()).client.listTools();
  expect(tools.filter(({ annotations }) => !annotations.readOnlyHint).map(({ name }) => name)).toEqual([
    "nta_inspect_pdf_meta",
    "nta_download",
  ]);
  expect(new Set(tools.map(({ description }) => description)).size).toBe(tools.length);
});

test("each client's settings start a server on the same DB, whatever the environment", async () => {
  const clients = await user.json("mcp-config");
  expect(Object.keys(clients)).toEqual(["claude-desktop", "claude-code", "cursor", "vscode"]);
  for (const [name, { config }] of Object.entries(clients)) {
    expect(await user.json(`mcp-config ${name}`)).toEqual(config);
    const client = new Client({ name, version: "0" });
    await client.connect(
      new StdioClientTransport({ ...(config.mcpServers ?? config.servers)["houki-nta"], cwd: "/", stderr: "ignore" }),
    );
    const { content } = await client.callTool({ name: "nta_search_tax_answer", arguments: { keyword: "医療費控除" } });
    expect(JSON.parse(content[0].text).results[0].docId).toBe("1120");
    await client.close();
  }
});
