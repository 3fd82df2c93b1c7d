import { expect } from "bun:test";

/** Polls until `check` gives something, and returns that. */
export async function until(check) {
  const deadline = performance.now() + 90_000;
  for (;;) {
    const value = await check();
    if (value) return value;
    if (performance.now() > deadline) throw new Error(`Never true: ${check}`);
    await Bun.sleep(25);
  }
}

/** The status once the background download has ended. */
export function statusAtEnd(call) {
  return until(async () => {
    const status = await call("nta_status", {});
    return status.download.ended_at && status;
  });
}

export async function expectFinished(call) {
  const { download } = await statusAtEnd(call);
  expect(download).toMatchObject({ state: "finished", percent: 100, failed: 0 });
}

/** Leaves the requests that `isHeld` picks unanswered until `release`. `reached` resolves at the first. */
export function hold(site, isHeld) {
  const [reached, released] = [Promise.withResolvers(), Promise.withResolvers()];
  site.intercept = async (path) => {
    if (!isHeld(path)) return;
    reached.resolve(path);
    await released.promise;
  };
  return { reached: reached.promise, release: () => released.resolve() };
}

/** The pages that were asked for more than once. Each process reads robots.txt. */
export function repeated({ requests }) {
  return requests.filter((path, at) => path !== "/robots.txt" && requests.indexOf(path) !== at);
}

/** The processes of background downloads into a DB. */
export function downloaders({ db }) {
  const lines = Bun.spawnSync(["ps", "-A", "-ww", "-o", "pid=,args="]).stdout.toString().split("\n");
  return lines.filter((line) => line.endsWith(`--internal-downloader ${db}`)).map((line) => Number.parseInt(line, 10));
}

/** A request can be held for as long as a test needs. */
export const PATIENT = { HOUKI_NTA_TIMEOUT: "120" };
