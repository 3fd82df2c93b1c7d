// npm run bench: every operation through the CLI, MCP and the reader, with everything downloaded from the replicas.
// `npm run bench -- --quick` leaves out the site with ten times the documents.
import { cpus } from "node:os";
import { join } from "node:path";
import { OLDER_KINDS } from "../eval/sets.ts";
import { corpusOf } from "../support/corpus.ts";
import { hasReplica, SHARED, startReplica, startServer } from "../support/replica.ts";
import { cleanUp } from "../support/workspace.ts";
import { emptyProgram, startBaseline } from "./baseline.ts";
import { loadAndTime, timeSearchesDuringLoads } from "./loads.ts";
import { timeCalls, timeCli } from "./measure.ts";
import { operationsFor } from "./operations.ts";
import { drawQueries, SEED } from "./queries.ts";
import { timeReader } from "./reader.ts";
import { fixed, printTable, ratio } from "./tables.ts";

if (!hasReplica) {
  console.error(`The benchmark needs the replicas of the sites in ${SHARED} (set HOUKI_NTA_SHARED).`);
  process.exit(1);
}

const empty = await emptyProgram();

/** For each operation, its CLI and MCP times on each of these users' DBs. */
async function timeOperations(operations, users) {
  const clients = await Promise.all(users.map(async (user) => (await user.serve()).client));
  const rows = [];
  for (const [name, calls] of Object.entries(operations)) {
    const cli = users.map((user) => timeCli(calls, user.env, empty));
    rows.push({ name, cli, mcp: calls[0].name ? await timeCalls(calls.slice(0, 100), clients) : [] });
  }
  return rows;
}

async function compareWithBaseline(user, corpus, operations) {
  const clients = [(await user.serve()).client, await startBaseline(corpus)];
  const compared = {};
  for (const name of Object.keys(operations).slice(0, 4)) compared[name] = await timeCalls(operations[name], clients);
  const [question] = await timeCalls(operations["question, all kinds"], clients.slice(0, 1));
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
    `\nA question takes ${clauses} the baseline's keyword search of clauses, and ${answers} that of tax answers.`,
  );
}

function printLoads(name, { loads, characters }, larger) {
  printTable(
    [
      `${name}: ${loads[0].added} documents, ${fixed(characters / 1e6)} million characters`,
      "Seconds",
      "Memory MB",
      "File MB",
      "Tenfold, time",
      "Tenfold, memory",
    ],
    loads.map(({ name, ms, mb, fileMb }, index) => [
      name,
      fixed(ms / 1000),
      fixed(mb, 0),
      fixed(fileMb),
      ratio(larger?.loads[index].ms, ms),
      ratio(larger?.loads[index].mb, mb),
    ]),
  );
}

async function benchEverything() {
  const [site, { url }] = await Promise.all([startReplica("--more"), startServer(join(SHARED, "law", "serve.ts"))]);
  const everything = loadAndTime(site, [], { HOUKI_NTA_EGOV_URL: url, HOUKI_NTA_KFS_URL: url });
  const corpus = corpusOf(everything.user.db);
  const queries = drawQueries(corpus);
  const operations = operationsFor(queries);
  await compareWithBaseline(everything.user, corpus, operations);
  printTable(
    ["Operation", "CLI ms", "Of an empty program", "CLI MB", "MCP ms"],
    (await timeOperations(operations, [everything.user])).map(({ name, cli: [cli], mcp: [mcp] }) => [
      name,
      fixed(cli.ms),
      ratio(cli.ms, cli.emptyMs),
      fixed(cli.mb, 0),
      fixed(mcp?.median, 2),
    ]),
  );
  printTable(
    ["Page of the reader", "Median ms", "95th percentile ms"],
    (await timeReader(everything.user, queries)).map(({ name, median, p95 }) => [name, fixed(median), fixed(p95)]),
  );
  printLoads("Everything", everything);
}

/** The six kinds of the first release, which the tenfold site can multiply. */
async function benchOlderKinds() {
  const site = await startReplica();
  const words = [...OLDER_KINDS, "--book=all"];
  const small = loadAndTime(site, words);
  printTable(
    ["A CLI search during", "Searches", "Median ms", "Slowest ms"],
    Object.entries(await timeSearchesDuringLoads(site, small)).map(([name, { count, median, worst }]) => [
      name,
      count,
      fixed(median),
      fixed(worst),
    ]),
  );
  const isQuick = process.argv.includes("--quick");
  const large = isQuick
    ? undefined
    : loadAndTime(await startServer(join(import.meta.dir, "tenfold.ts"), site.url), words);
  printLoads("The six older kinds", small, large);
  if (!large) return;
  printTable(
    [`With ${large.loads[0].added} documents`, "CLI slower by", "MCP slower by"],
    (await timeOperations(operationsFor(drawQueries(corpusOf(small.user.db))), [small.user, large.user])).map(
      ({ name, cli, mcp }) => [name, ratio(cli[1].ms, cli[0].ms), ratio(mcp[1]?.median, mcp[0]?.median)],
    ),
  );
}

console.log(`Bun ${Bun.version}, ${cpus().length} cores of ${cpus()[0].model}, seed ${SEED}`);
await benchEverything();
await benchOlderKinds();
await cleanUp();
