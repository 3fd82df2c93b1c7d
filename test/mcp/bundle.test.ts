import { beforeAll, expect, test } from "bun:test";
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { getMcpConfigForManifest } from "@anthropic-ai/mcpb";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { bundle } from "../../scripts/bundle.ts";
import { sampleSite } from "../support/sample.ts";
import { EXECUTABLE, onCleanUp, ROOT, temporaryFolder } from "../support/workspace.ts";
import { expectFinished } from "./background.ts";

const MCPB = join(ROOT, "node_modules", "@anthropic-ai", "mcpb", "dist", "cli", "cli.js");
const notices = { LICENSE: "licence", "THIRD-PARTY-NOTICES.txt": "notices" };

/** Packs, then unpacks and validates with the official command, into a folder whose name has a space. */
async function installed(system, executable) {
  const outfile = join(temporaryFolder(), "houki-nta.mcpb");
  const folder = join(temporaryFolder(), "Claude Extensions");
  await bundle({ outfile, executable, system, notices });
  await Bun.$`node ${MCPB} unpack ${outfile} ${folder} && node ${MCPB} validate ${folder}/manifest.json`.quiet();
  return { folder, manifest: JSON.parse(readFileSync(join(folder, "manifest.json"), "utf8")) };
}

let own = null;
beforeAll(async () => {
  own = await installed(process.platform, EXECUTABLE);
}, 180_000);

/** Starts the server as a client does, from the manifest and what the user put in its form. */
async function start(userConfig, baseUrl = "http://127.0.0.1:9", manifest = own.manifest) {
  const home = temporaryFolder();
  const options = { manifest, extensionPath: own.folder, systemDirs: {}, userConfig, pathSeparator: "/" };
  const { command, args, env } = await getMcpConfigForManifest(options);
  const client = new Client({ name: "test", version: "0" });
  const server = { command, args, env: { HOME: home, HOUKI_NTA_BASE_URL: baseUrl, ...env } };
  await client.connect(new StdioClientTransport({ ...server, cwd: "/", stderr: "ignore" }));
  onCleanUp(() => client.close());
  const call = async (name, given) => JSON.parse((await client.callTool({ name, arguments: given })).content[0].text);
  return { home, call, tools: (await client.listTools()).tools.map(({ name }) => name) };
}

test.each([
  ["linux", "server/houki-nta"],
  ["darwin", "server/houki-nta"],
  ["win32", "server/houki-nta.exe"],
])("the bundle for %s holds its executable and the notices, and names that system alone", async (system, entry) => {
  const executable = join(temporaryFolder(), "program");
  writeFileSync(executable, "program", { mode: 0o644 });
  const { folder, manifest } = await installed(system, executable);
  expect(manifest).toMatchObject({ compatibility: { platforms: [system] }, server: { entry_point: entry } });
  expect(manifest.server.mcp_config.command).toEndWith(`/${entry}`);
  expect(readdirSync(folder).sort()).toEqual([...Object.keys(notices), "manifest.json", "server"]);
  expect(statSync(join(folder, entry)).mode & 0o111).toBe(0o111);
});

test("a newcomer installs it, downloads from the chat and searches", async () => {
  const { home, call, tools } = await start({}, sampleSite().url);
  expect(tools).toEqual(own.manifest.tools.map(({ name }) => name));
  const [{ action, example }] = (await call("nta_search", { keyword: "医療費控除" })).next_actions;
  await call(action, example);
  await expectFinished(call);
  expect((await call("nta_search", { keyword: "医療費控除" })).results[0].docId).toBe("1120");
  expect(existsSync(join(home, ".local/share/houki-nta/nta.db"))).toBe(true);
});

test("a setting that is cleared, or that the client does not fill in, is the default", async () => {
  const everyField = (value) => Object.fromEntries(Object.keys(own.manifest.user_config).map((key) => [key, value]));
  const servers = await Promise.all([
    ...["", " ", null, undefined, []].map((value) => start(everyField(value))),
    start({}, undefined, { ...own.manifest, user_config: undefined }),
  ]);
  for (const { call, tools } of servers) {
    expect(await call("nta_status", {})).toMatchObject({ setting: "default", state: "absent" });
    expect(tools).toHaveLength(own.manifest.tools.length);
  }
});

test("the form's folder, tools and proxy reach the server and its download", async () => {
  const [site, proxy, folder] = [sampleSite(), sampleSite(), join(temporaryFolder(), "税務 資料")];
  // Requests to 127.0.0.1 bypass a proxy, so the site goes by another name for this machine.
  const address = site.url.replace("127.0.0.1", "site.localhost");
  const { call, tools } = await start({ db_folder: folder, core_tools: true, proxy: proxy.url }, address);
  expect(tools).not.toContain("nta_search_qa");
  expect((await call("nta_get", { citation: "No.1120" })).source).toBe("live");
  await call("nta_download", { kind: "jimu-unei" });
  await expectFinished(call);
  expect([site.requests.length, proxy.requests.length > 3]).toEqual([0, true]);
  expect(existsSync(join(folder, "nta.db"))).toBe(true);
});
