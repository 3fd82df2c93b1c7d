import { expect } from "bun:test";
import { existsSync, rmSync } from "node:fs";
import { expectSound, holdings, sql } from "../store/inspect.ts";
import { seededRandom } from "../support/corpus.ts";
import { RUNS } from "../support/runs.ts";
import { workspace } from "../support/workspace.ts";

const KILLS = Number(process.env.HOUKI_NTA_TEST_KILLS ?? 2);
export const TIME_FOR_KILLS = 150_000 * KILLS;

/** Waits until a command writes to the DB, or ends. */
async function untilWriting(user, child) {
  while (child.exitCode === null && !existsSync(`${user.db}-journal`)) await Bun.sleep(1);
}

/**
 * Kills a command at seeded moments: any moment, and in turn one soon after a write began. What is left must be sound,
 * and the next run must end with the documents, history and `viewOf` of an undisturbed one.
 */
export async function expectToSurviveKills({ prepare, words, seed, viewOf, expectOfRemains }) {
  const stateOf = async (user) => [Bun.hash(JSON.stringify(holdings(user.db))), await viewOf(user)];
  const undisturbed = prepare();
  const startedAt = performance.now();
  expect((await undisturbed.run(words)).code).toBe(0);
  let span = performance.now() - startedAt;
  const expected = await stateOf(undisturbed);
  const random = seededRandom(seed + RUNS.seed);
  for (let kills = 0; kills < KILLS; ) {
    const user = prepare();
    const child = user.spawn(words, { stdout: "ignore", stderr: "ignore" });
    // A write can be too short to be seen on a busy machine.
    const isInWrite = kills % 2 === 1 && span > 20;
    if (isInWrite) await untilWriting(user, child);
    await Bun.sleep(random() * (isInWrite ? span / 8 : span));
    child.kill("SIGKILL");
    await child.exited;
    // A run that was over before its kill does not count.
    if (child.signalCode) kills++;
    else {
      span *= 0.6;
      continue;
    }

    // On a copy, so that the next run meets what the kill left.
    const left = workspace();
    for (const end of ["", "-journal", "-wal"])
      if (existsSync(user.db + end)) await Bun.write(left.db + end, Bun.file(user.db + end));
    expect((await left.run("status")).code).toBe(0);
    if (existsSync(left.db) && sql(left.db, "PRAGMA user_version")[0][0] > 0) expectSound(left.db);
    await expectOfRemains?.(left);

    expect((await user.run(words)).code).toBe(0);
    expect(await stateOf(user)).toEqual(expected);
    expectSound(user.db);
    for (const { home } of [user, left]) rmSync(home, { recursive: true });
  }
  return expected[1];
}
