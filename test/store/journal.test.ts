import { expect, test } from "bun:test";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { openStore } from "../../src/store/open.ts";
import { copyOf, loadedWorkspace } from "../support/sample.ts";
import { ROOT } from "../support/workspace.ts";
import { expectSound, holdings } from "./inspect.ts";
import { makeOutdated } from "./outdated.ts";

const loaded = await loadedWorkspace();
// More than SQLite's cache holds, so that it has to write to disk before the end.
const LARGE_CHANGE = "DELETE FROM documents; INSERT INTO meta VALUES ('ballast', zeroblob(3e7))";
const UNDONE = new Error("undone");

/** Runs `meanwhile` in the middle of a long transaction, which is then undone. */
async function duringLongWrite(user, meanwhile) {
  const store = openStore(user.db);
  const write = store.writeAtLength(async () => {
    store.db.run(LARGE_CHANGE);
    await meanwhile();
    throw UNDONE;
  });
  await write.catch((error) => expect(error).toBe(UNDONE));
  store.close();
}

function expectOneOrdinaryFile({ home, db }) {
  const ROLLBACK_JOURNAL = 1;
  expect([readdirSync(home), readFileSync(db)[18]]).toEqual([["nta.db"], ROLLBACK_JOURNAL]);
}

test("commands read what was there before while a long write goes on", async () => {
  const user = copyOf(loaded);
  const answers = () =>
    Promise.all(["search 社宅", "search tsutatsu 役員", "get No.1120"].map((words) => user.json(words)));
  const before = await answers();
  await duringLongWrite(user, async () => expect(await answers()).toEqual(before));
  expectOneOrdinaryFile(user);
});

test("the last connection to close ends the log", async () => {
  const user = copyOf(loaded);
  let reader = null;
  await duringLongWrite(user, () => {
    reader = openStore(user.db);
  });
  expect(readdirSync(user.home)).toContain("nta.db-wal");
  reader.close();
  expectOneOrdinaryFile(user);
});

test("after a kill in a long write, the next search leaves the DB whole and in one file", async () => {
  const user = copyOf(loaded);
  const script = `const store = require(process.argv[1]).openStore(process.argv[2]);
    store.writeAtLength(async () => { store.db.run(process.argv[3]); process.kill(process.pid, "SIGKILL"); })`;
  Bun.spawnSync([process.execPath, "-e", script, join(ROOT, "src", "store", "open.ts"), user.db, LARGE_CHANGE]);
  expect(readdirSync(user.home)).toContain("nta.db-wal");
  expect((await user.json("search tsutatsu 役員")).count).toBeGreaterThan(0);
  expectOneOrdinaryFile(user);
  expect(holdings(user.db)).toEqual(holdings(loaded.db));
  expectSound(user.db);
});

test("while another process reads the pages again, a search answers and says so, and get waits for the new reading", async () => {
  const user = copyOf(loaded);
  makeOutdated(user.db);
  let opening = null;
  await duringLongWrite(user, async () => {
    opening = user.json("get 法基通9-2-9");
    const { json, stderr } = await user.run("search tsutatsu 役員");
    expect([json.count > 0, stderr]).toEqual([true, expect.stringContaining("読み直す前の文書")]);
  });
  expect((await opening).citation).toBe("法基通9-2-9");
});
