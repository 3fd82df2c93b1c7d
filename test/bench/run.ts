// npm run bench: every operation through the CLI and MCP, on the replica and on ten times its documents.
// `npm run bench -- --quick` leaves out the tenfold site.
import { cpus } from "node:os";
import { join } from "node:path";
import { corpusOf } from "../support/corpus.ts";
import { hasReplica, SHARED, startReplica, startServer } from "../support/replica.ts";
import { cleanUp, workspace } from "../support/workspace.ts";
import { emptyProgram, startBaseline } from "./baseline.ts";
import { timeCalls, timeCli, timeWithMemory } from "./measure.ts";
import { operationsFor } from "./operations.ts";
import { drawQueries, SEED } from "./queries.ts";

if (!hasReplica) {
  console.error(`The benchmark needs the replica of the site in ${SHARED} (set HOUKI_NTA_SHARED).`);
  process.exit(1);
}

const fixed = (value, digits = 1) => (Number.isFinite(value) ? value.toFixed(digits) : "-");
const ratio = (a, b) => (Number.isFinite(a / b) ? `${fixed(a / b)}x` : "-");

function printTable(header, rows) {
  console.log(`\n| ${header.join(" | ")} |\n|${"---|".repeat(header.length)}`);
  for (const row of rows) console.log(`| ${row.join(" | ")} |`);
}

function loadAndTime(site) {
  const user = workspace({ site, env: { HOUKI_NTA_TIMEOUT: "30" } });
  const snapshot = join(user.home, "nta.snapshot");
  const steps = {
    download: ["download"],
    revalidate: ["download"],
    export: ["export", snapshot],
    import: ["import", snapshot, `--db-path=${join(user.home, "imported.db")}`],
  };
  const loads = Object.entries(steps).map(([name, args]) => {
    const { stdout, ...figures } = timeWithMemory(args, user.env);
    return { name, ...figures, ...JSON.parse(stdout) };
  });
  return { user, loads };
}

const FIRST_ANSWER = [
  {
    id: 1,
    method: "initialize",
    params: { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "bench", version: "0" } },
  },
  { method: "notifications/initialized" },
  { id: 2, method: "tools/call", params: { name: "nta_search_tax_answer", arguments: { keyword: "医療費控除" } } },
]
  .map((message) => `${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`)
  .join("");

const replica = await startReplica("--more");
const sites = [replica];
if (!process.argv.includes("--quick")) sites.push(await startServer(join(import.meta.dir, "tenfold.ts"), replica.url));
const [small, large] = sites.map(loadAndTime);
const corpus = corpusOf(small.user.db);
const queries = drawQueries(corpus);
const operations = operationsFor(queries);
operations["serve, to the first answer"] = Array.from({ length: 20 }, () => ({ argv: ["serve"], stdin: FIRST_ANSWER }));
operations["--batch, 1,000 keywords"] = [1, 2, 3].map(() => ({
  argv: ["search", "tsutatsu", "--batch"],
  stdin: queries.keywords("tsutatsu", 1000).join("\n"),
}));
const empty = await emptyProgram();
const baseline = await startBaseline(corpus);
const { client } = await small.user.serve();
const largeClient = (await large?.user.serve())?.client;

console.log(`Bun ${Bun.version}, ${cpus().length} cores of ${cpus()[0].model}, seed ${SEED}`);
console.log(
  `Documents: ${[small, large].flatMap((each) => each?.loads[0].added ?? []).join(" and ")}. Snapshot: ${fixed(small.loads[2].bytes / 1e6)} MB.`,
);

const compared = {};
for (const name of Object.keys(operations).slice(0, 4))
  compared[name] = await timeCalls(operations[name], [client, baseline]);
const [question] = await timeCalls(operations["question, all kinds"], [client]);
printTable(
  ["Warm MCP search", "Median ms", "Baseline", "Faster by", "95th percentile ms", "Baseline", "Faster by"],
  Object.entries(compared).map(([name, [ours, theirs]]) => [
    name,
    ...["median", "p95"].flatMap((figure) => [
      fixed(ours[figure], 2),
      fixed(theirs[figure], 2),
      ratio(theirs[figure], ours[figure]),
    ]),
  ]),
);
const [clauses, answers] = Object.values(compared).map(([, theirs]) => ratio(question.median, theirs.median));
console.log(
  `\nA question over all kinds takes ${clauses} the baseline's keyword search of clauses, and ${answers} that of tax answers.`,
);

const rows = [];
for (const [name, calls] of Object.entries(operations)) {
  const [cli, cliLarge] = [small, large].map((each) => each && timeCli(calls, each.user.env, empty));
  const [mcp, mcpLarge] = calls[0].name
    ? await timeCalls(calls.slice(0, 100), [client, ...(large ? [largeClient] : [])])
    : [];
  rows.push([
    name,
    fixed(cli.ms),
    ratio(cli.ms, cli.emptyMs),
    fixed(cli.mb, 0),
    fixed(mcp?.median, 2),
    ratio(cliLarge?.ms, cli.ms),
    ratio(mcpLarge?.median, mcp?.median),
  ]);
}
printTable(["Operation", "CLI ms", "Of an empty program", "CLI MB", "MCP ms", "Tenfold, CLI", "Tenfold, MCP"], rows);

printTable(
  ["Load", "Seconds", "ms a page", "MB", "Tenfold, time", "Tenfold, memory"],
  small.loads.map(({ name, ms, requests, mb }, index) => [
    name,
    fixed(ms / 1000),
    fixed(ms / requests, 2),
    fixed(mb, 0),
    ratio(large?.loads[index].ms, ms),
    ratio(large?.loads[index].mb, mb),
  ]),
);
await cleanUp();
