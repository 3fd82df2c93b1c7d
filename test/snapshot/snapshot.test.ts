import { describe, expect, test } from "bun:test";
import { existsSync, readdirSync, readFileSync, statSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { readSnapshot, writeSnapshot } from "../../src/store/snapshot/file.ts";
import { LIMITS } from "../../src/support/limits.ts";
import { changesOf, digestOf, everyRow, expectSound, holdings, sql } from "../store/inspect.ts";
import { makeOutdated } from "../store/outdated.ts";
import { seededRandom } from "../support/corpus.ts";
import { hasReplica, replicaWorkspace } from "../support/replica.ts";
import { copyOf, loadedWorkspace, sampleSite } from "../support/sample.ts";
import { ANSWER, ANSWER_INDEX, LINK_TO_ANSWER, SECTION_2, SECTION_4 } from "../support/sample-paths.ts";
import { temporaryFolder, workspace } from "../support/workspace.ts";

const QUIET = { ok: true, added: 0, amended: 0, restored: 0, withdrawn: 0 };
const newFile = () => join(temporaryFolder(), "nta.snapshot");
const fetchTimes = (db) => sql(db, "SELECT key, fetchedAt, withdrawnAt, missing FROM documents ORDER BY key");

async function exported(user) {
  const file = newFile();
  expect((await user.run(["export", file])).code).toBe(0);
  return file;
}

/** A snapshot with a true checksum, whose contents `change` has edited. */
function rewritten(file, change) {
  const { header, parts } = readSnapshot(readFileSync(file));
  const snapshot = { header, parts: [...parts] };
  change(snapshot);
  const path = newFile();
  writeSnapshot(path, snapshot);
  return path;
}

async function userWithHistory() {
  const user = await loadedWorkspace();
  user.site.edit(SECTION_2, "社宅", "別荘");
  user.site.edit(ANSWER_INDEX, LINK_TO_ANSWER, "");
  user.site.pages.delete(SECTION_4);
  await user.run("download");
  return user;
}

test("an import gives an empty DB the documents, history and times, and a download then only revalidates", async () => {
  const first = await userWithHistory();
  const second = workspace({ site: first.site });
  const file = await exported(first);
  expect(await second.json(["import", file])).toMatchObject({ added: holdings(first.db).length, updated: 0 });
  expect([holdings(second.db), fetchTimes(second.db)]).toEqual([holdings(first.db), fetchTimes(first.db)]);
  expect((await second.json("search tsutatsu 別荘")).hits).toEqual((await first.json("search tsutatsu 別荘")).hits);
  expectSound(second.db);

  const rows = everyRow(second.db);
  expect(await second.json(["import", file])).toMatchObject({ added: 0, updated: 0 });
  expect(everyRow(second.db)).toEqual(rows);

  const unconditional = [];
  first.site.intercept = (path, request) => void (request.headers.has("If-None-Match") || unconditional.push(path));
  expect(await second.json("download")).toMatchObject(QUIET);
  expect(unconditional).toEqual(["/robots.txt"]);
});

test("a snapshot holds no path or query of the user's", async () => {
  const user = await loadedWorkspace();
  await user.run("search tax-answer 内緒の言葉");
  const { header, parts } = readSnapshot(readFileSync(await exported(user)));
  const text =
    JSON.stringify(header) + [...parts].map(({ records, bodies }) => JSON.stringify(records) + bodies).join();
  expect(text).toContain("医療費控除");
  expect([user.home, "内緒", "nta.db"].filter((secret) => text.includes(secret))).toEqual([]);
});

test("an export during a download is whole, and the download can be finished from it", async () => {
  const site = sampleSite();
  const user = workspace({ site, env: { HOUKI_NTA_TIMEOUT: "60" } });
  let file = null;
  site.intercept = async (path) => {
    // Long enough for what came before to be committed.
    if (path === SECTION_2) await Bun.sleep(300);
    if (path === SECTION_4) file ??= await exported(user);
  };
  await user.run("download");
  const other = workspace({ site });
  expect((await other.json(["import", file])).added).toBeWithin(1, holdings(user.db).length);
  expectSound(other.db);
  await other.run("download");
  expect(holdings(other.db)).toEqual(holdings(user.db));
});

test("an export replaces only a snapshot, and leaves no part behind", async () => {
  const user = await loadedWorkspace(sampleSite(), "download qa");
  const before = digestOf(user.db);
  const { pid } = Bun.spawnSync(["true"]);
  writeFileSync(join(user.home, `out.${pid}.part`), "left by a killed export");
  const codes = [];
  for (const file of ["out", "out", user.db, user.home, "no/folder/out"])
    codes.push((await user.json(["export", file])).code);
  expect(codes).toEqual([undefined, undefined, "FILE_ERROR", "FILE_ERROR", "FILE_ERROR"]);
  expect([digestOf(user.db), readdirSync(user.home).sort()]).toEqual([before, ["nta.db", "out"]]);
  expect(await workspace().json("export out")).toMatchObject({ code: "DOC_NOT_FOUND" });
});

describe("into a used DB", () => {
  test("the newer wording wins from either side, and the older is kept", async () => {
    const older = await loadedWorkspace();
    older.site.edit(ANSWER, "明細書", "一覧表");
    const newer = await loadedWorkspace(older.site, "download tax-answer");
    const [olderFile, newerFile] = [await exported(older), await exported(newer)];
    expect(await older.json(["import", newerFile])).toMatchObject({ added: 0, updated: 1 });
    await newer.run(["import", olderFile]);
    expect(holdings(newer.db)).toEqual(holdings(older.db));
    expect(changesOf(newer.db, ANSWER)).toEqual(["first", "amended"]);
    expect((await newer.json("search tax-answer 一覧表")).results).toHaveLength(1);
    expect(sql(newer.db, "SELECT count(*) FROM events WHERE wording LIKE '%明細書%'")).toEqual([[1]]);
  });

  test("a document that only the snapshot saw withdrawn is restored when it returns", async () => {
    const ours = await loadedWorkspace();
    const [theirs, index] = [copyOf(ours), ours.site.pages.get(ANSWER_INDEX)];
    ours.site.edit(ANSWER_INDEX, LINK_TO_ANSWER, "");
    await theirs.run("download");
    await ours.run(["import", await exported(theirs)]);
    ours.site.pages.set(ANSWER_INDEX, index);
    expect(await ours.json("download")).toMatchObject({ ...QUIET, restored: 1 });
  });

  test("an older release's reading of the same pages is no amendment", async () => {
    const user = await loadedWorkspace();
    const before = holdings(user.db);
    const file = rewritten(await exported(user), ({ header, parts }) => {
      header.readerVersion = 0;
      for (const part of parts) part.records = JSON.parse(JSON.stringify(part.records).replaceAll("非常勤", "非"));
    });
    expect(await user.json(["import", file])).toMatchObject({ added: 0, updated: 0 });
    expect(holdings(user.db)).toEqual(before);
  });

  test("an outdated DB is read again first", async () => {
    const user = await loadedWorkspace();
    const [before, file] = [holdings(user.db), await exported(user)];
    makeOutdated(user.db);
    expect(await user.json(["import", file])).toMatchObject({ added: 0, updated: 0 });
    expect(holdings(user.db)).toEqual(before);
  });

  test.each([1, 2, 3])("users who download and swap snapshots at random lose nothing (seed %d)", async (seed) => {
    const random = seededRandom(seed);
    const pick = (list) => list[Math.floor(random() * list.length)];
    const site = sampleSite();
    const original = new Map(site.pages);
    const words = "download tax-answer tsutatsu --book 法基通";
    const users = [await loadedWorkspace(site, words), await loadedWorkspace(site, words)];
    const variants = [
      [ANSWER, "明細書", ["明細書", "一覧表", "領収書"]],
      [ANSWER_INDEX, LINK_TO_ANSWER, ["$&", ""]],
      [SECTION_2, /<h2>（役員が受ける.*\n.*\n/, ["$&", "", "<p><b>9－2－9</b>　削除</p>"]],
    ];
    const wordings = (db) =>
      new Set(
        sql(db, "SELECT wording FROM events WHERE wording NOT NULL UNION SELECT unpack(zstd) FROM contents").flat(),
      );
    for (let step = 0; step < 6; step++) {
      for (const [path, from, choices] of variants)
        site.pages.set(path, original.get(path).replace(from, pick(choices)));
      const [one, other] = random() < 0.5 ? users : users.toReversed();
      await one.run(words);
      const all = wordings(one.db).union(wordings(other.db));
      const [from, to] = random() < 0.5 ? [one, other] : [other, one];
      const file = await exported(from);
      await to.run(["import", file]);
      expect(wordings(to.db)).toEqual(all);
      const rows = everyRow(to.db);
      await to.run(["import", file]);
      expect(everyRow(to.db)).toEqual(rows);
    }
    const inForce = (db) =>
      holdings(db).flatMap(([key, path, isWithdrawn, json]) => (isWithdrawn ? [] : [[key, path, json]]));
    const fresh = await loadedWorkspace(site, words);
    for (const user of users) {
      await user.run(words);
      expect(inForce(user.db)).toEqual(inForce(fresh.db));
      expectSound(user.db);
    }
  });
});

describe("a bad file is refused with the cause, and the DB stays as it was", async () => {
  const user = await loadedWorkspace(sampleSite(), "download qa");
  const good = await exported(await loadedWorkspace(user.site));
  const bytes = readFileSync(good);
  const written = (data) => {
    const path = newFile();
    writeFileSync(path, data);
    return path;
  };
  const oversized = () => {
    const path = written(bytes);
    truncateSync(path, LIMITS.snapshotBytes + 1);
    return path;
  };
  const firstDocument = ({ parts }) => parts.findLast(({ records }) => records.documents?.length).records.documents[0];

  test.each([
    ["cut in its first line", () => written(bytes.subarray(0, 9)), "切れて"],
    ["cut in the middle", () => written(bytes.subarray(0, bytes.length / 2)), "切れて"],
    ["cut by a byte", () => written(bytes.subarray(0, -1)), "切れて"],
    ["altered", () => written(bytes.with(bytes.length - 99, bytes.at(-99) ^ 1)), "チェックサム"],
    ["added to", () => written(Buffer.concat([bytes, bytes])), "チェックサム"],
    ["oversized", oversized, "上限"],
    [
      "oversized once unpacked",
      () => rewritten(good, ({ parts }) => parts.push({ records: {}, bodies: Buffer.alloc(LIMITS.snapshotPartBytes) })),
      "大きすぎ",
    ],
    ["of a newer format", () => written(bytes.with(19, 99)), "新しい版"],
    [
      "of a newer parser",
      () => rewritten(good, ({ header }) => Object.assign(header, { readerVersion: 999 })),
      "新しい版",
    ],
    ["empty", () => written(""), "スナップショットではありません"],
    ["a DB", () => user.db, "スナップショットではありません"],
    [
      "of another host",
      () => rewritten(good, ({ header }) => Object.assign(header, { origins: { nta: "http://localhost" } })),
      "localhost",
    ],
    [
      "malformed near its end",
      () => rewritten(good, (snapshot) => Object.assign(firstDocument(snapshot), { events: [] })),
      "形式",
    ],
    [
      "dated on no day",
      () =>
        rewritten(good, (snapshot) =>
          Object.assign(firstDocument(snapshot), { fetchedAt: "2026-19-39T00:00:00.000Z" }),
        ),
      "形式",
    ],
    [
      "short of its pages",
      () => rewritten(good, ({ parts }) => Object.assign(parts.at(-1), { bodies: Buffer.alloc(1) })),
      "長さ",
    ],
    ["absent", newFile, "ありません"],
  ])("%s", async (_, make, cause) => {
    const before = digestOf(user.db);
    const { code, json } = await user.run(["import", make()]);
    expect([code, json.error, digestOf(user.db)]).toEqual([1, expect.stringContaining(cause), before]);
  });

  test("at a URL, where a good one is taken", async () => {
    const site = sampleSite(
      new Map([
        ["/good", bytes],
        ["/cut", bytes.subarray(0, 999)],
      ]),
    );
    site.intercept = (path) => (path === "/gone" ? new Response(null, { status: 404 }) : undefined);
    const empty = workspace();
    expect(await empty.json(`import ${site.url}/cut`)).toMatchObject({ code: "INVALID_SNAPSHOT" });
    expect(await empty.json(`import ${site.url}/gone`)).toMatchObject({ code: "SOURCE_API_ERROR" });
    expect(existsSync(empty.db)).toBe(false);
    expect((await empty.json(`import ${site.url}/good`)).added).toBeGreaterThan(50);
  });
});

test.skipIf(!hasReplica)("the whole replica fits in 30 MB and comes back the same", async () => {
  const [replica, other] = [await replicaWorkspace(), workspace()];
  const file = await exported(replica);
  expect(statSync(file).size).toBeLessThan(30e6);
  await other.run(["import", file]);
  expect(Bun.hash(holdings(other.db).join())).toBe(Bun.hash(holdings(replica.db).join()));
});
