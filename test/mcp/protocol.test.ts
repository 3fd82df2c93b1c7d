import { beforeAll, expect, test } from "bun:test";
import { existsSync, readFileSync } from "node:fs";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { openStore } from "../../src/store/open.ts";
import { integrityProblems } from "../../src/store/search-index.ts";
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

test("every tool says what it is for, and only saving PDFs is not read-only", async () => {
  const { tools } = await (await user.serve()).client.listTools();
  expect(tools.filter(({ annotations }) => !annotations.readOnlyHint).map(({ name }) => name)).toEqual([
    "nta_inspect_pdf_meta",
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
