import { expect, test } from "bun:test";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { deflateSync } from "node:zlib";
import { pdfOfStreams } from "../../src/demo/pdf.ts";
import { PDF_PROCESS_ARGUMENT } from "../../src/formats/pdf/pages.ts";
import { workspace } from "../support/workspace.ts";
import { expectToSurviveKills, TIME_FOR_KILLS } from "./kills.ts";
import { ATTACHMENT, changesSeenBy, threeSites } from "./three-sites.ts";

const ARTICLES = 400;
const STATUTES = "download law --law 法法,法令";
const ATTACHMENTS = "download kaisei --pdfs";
const READ = "pdf kaisei shohi/0026003-067 --read";

const sites = threeSites({ articles: ARTICLES });
const [listed, loaded] = [sites.user(), sites.user()];
await listed.run("download kaisei");
for (const words of [STATUTES, "download faq", ATTACHMENTS]) await loaded.run(words);
sites.amend();

/** A statute is never part one revision and part another, nor said to lack what is still to come. */
async function expectOneRevision(user) {
  const stdin = `法法1は「交通費の額は」と定める。法法${ARTICLES - 1}は「交通費の額は」と定める。`;
  const [first, last] = (await user.json("verify", { stdin })).citations?.map(({ status }) => status) ?? [];
  expect(last).toBe(first);
  expect(first).not.toBe("not_found");
}

test.each(
  [
    ["a first download of statutes", undefined, STATUTES, 0, expectOneRevision],
    ["the amendment of a statute", loaded, STATUTES, 200, expectOneRevision],
    ["a first download of booklets", undefined, "download faq", 0],
    ["a booklet's new edition", loaded, "download faq", 3],
    ["a first download of attachments", listed, ATTACHMENTS, 0],
    ["a replaced attachment", loaded, ATTACHMENTS, 1],
    ["the reading of a document's PDFs", listed, READ, 0],
  ].map(([name, from, words, changes, expectOfRemains]) => [name, { from, words, changes, expectOfRemains }]),
)(
  "after kill -9 in %s, the next run ends as an undisturbed one",
  async (name, { from, changes, ...operation }) => {
    const prepare = () => sites.user(from);
    const seen = await expectToSurviveKills({ ...operation, prepare, seed: name.length, viewOf: changesSeenBy });
    expect(seen).toHaveLength(changes);
  },
  TIME_FOR_KILLS,
);

test(
  "after kill -9 in the migration of a 0.1.0 DB, only the amendments that it held are there",
  async () => {
    const old = Bun.zstdDecompressSync(readFileSync(join(import.meta.dir, "..", "store", "0.1.0", "nta.db.zst")));
    const prepare = () => {
      const user = workspace();
      writeFileSync(user.db, old);
      return user;
    };
    expect(await expectToSurviveKills({ prepare, words: "status", seed: 1, viewOf: changesSeenBy })).toEqual([
      "No.1122 withdrawn",
      "No.2603 amended",
      "法基通9-2-9 amended",
    ]);
  },
  TIME_FOR_KILLS,
);

/** The state, parent and command of a process, as `ps` gives them. */
function processes() {
  const lines = Bun.spawnSync(["ps", "-A", "-o", "pid=,ppid=,stat=,args="]).stdout.toString().trim().split("\n");
  return lines
    .map((line) => line.trim().split(/\s+/))
    .map(([pid, parent, state, ...args]) => ({ pid, parent, state, args }));
}

const page = { width: 595, height: 842, stream: deflateSync("q Q ".repeat(1e6)), filter: "/FlateDecode" };
const ENDLESS = pdfOfStreams(Array(2000).fill(page));

test.skipIf(!Bun.which("ps"))("a PDF's reader ends when its command is killed", async () => {
  const { nta, user } = threeSites();
  nta.pages.set(ATTACHMENT, ENDLESS);
  const child = user().spawn(["get", ATTACHMENT], { stdout: "ignore", stderr: "ignore" });
  let reader = null;
  while (!reader && child.exitCode === null) {
    await Bun.sleep(100);
    reader = processes().find(
      ({ parent, args }) => parent === String(child.pid) && args.includes(PDF_PROCESS_ARGUMENT),
    );
  }
  child.kill("SIGKILL");
  const isReading = () => processes().some(({ pid, state }) => pid === reader.pid && !state.startsWith("Z"));
  for (let waits = 0; waits < 600 && isReading(); waits++) await Bun.sleep(50);
  const isLeft = isReading();
  if (isLeft) process.kill(Number(reader.pid), "SIGKILL");
  expect(isLeft).toBe(false);
});

test("a PDF's reader ends when its command was gone before it started", async () => {
  const user = workspace();
  const gone = user.spawn("--version");
  await gone.exited;
  const options = { stdin: ENDLESS, timeout: 30_000, killSignal: "SIGTERM" };
  const reader = user.spawn([PDF_PROCESS_ARGUMENT, String(gone.pid)], options);
  await reader.exited;
  expect(reader.signalCode).toBe("SIGKILL");
});
