import { expect, test } from "bun:test";
import { KIND_NAMES } from "../../src/sources/index.ts";
import { refreshCatalog } from "../../src/store/catalog.ts";
import { openStore } from "../../src/store/open.ts";
import { copyOf, loadedWorkspace, sampleSite } from "../support/sample.ts";
import { ANSWER_INDEX } from "../support/sample-paths.ts";
import { commandIn, runInSh } from "./checks.ts";
import { ANSWERS, plainUser, richUser } from "./fixtures.ts";

const DAY = 86_400_000;
const FIRST = `${ANSWERS}/shotoku/1120.htm`;
const search = (user, keyword = "見本") => user.json(["search", "tax-answer", keyword]);

/** Makes the DB as it would be had these pages been fetched so many days ago. */
function backdate(user, days, paths = "%") {
  const store = openStore(user.db);
  const time = new Date(Date.now() - days * DAY).toISOString();
  store.db.run("UPDATE documents SET fetchedAt = ? WHERE path LIKE ?", [time, paths]);
  for (const kind of KIND_NAMES) refreshCatalog(store, kind);
  store.close();
  return time;
}

test.each([
  [6, "fresh"],
  [7, "stale"],
  [29, "stale"],
  [30, "outdated"],
])("SPEC-NTA-SEARCH-RULES-017 a range whose oldest document is %d days old is %s", async (days, staleness) => {
  const user = copyOf(await plainUser());
  const oldest = backdate(user, days, FIRST);
  const { freshness } = await search(user);
  expect(freshness).toMatchObject({ oldest_fetched_at: oldest, days_since_oldest: days, staleness });
  expect(freshness.newest_fetched_at > oldest).toBeTrue();
  expect("warning" in freshness).toBe(staleness === "outdated");
});

test("SPEC-NTA-SEARCH-RULES-017 only the searched range is judged", async () => {
  const user = copyOf(await plainUser());
  backdate(user, 40, "/law/shitsugi/hojin/%");
  expect((await user.json("search qa 見本")).freshness.staleness).toBe("outdated");
  expect((await user.json("search qa 見本 --topic shohi")).freshness.staleness).toBe("fresh");
});

test.each(["tax-answer", "tsutatsu", "all"])(
  "SPEC-NTA-SEARCH-RULES-017 the warning's command renews %s, though no page changed",
  async (kind) => {
    const user = copyOf(await plainUser());
    backdate(user, 40);
    const freshness = async () => (await user.json(`search ${kind} 見本`)).freshness;
    await runInSh(user, commandIn((await freshness()).warning));
    expect(await freshness()).toMatchObject({ staleness: "fresh", days_since_oldest: 0 });
  },
);

test("SPEC-NTA-SEARCH-RULES-022 with only withdrawn documents in range, freshness has just the DB's path", async () => {
  const { freshness } = await (await richUser()).call("nta_search_jimu_unei", { keyword: "旧制度", taxonomy: "hojin" });
  expect(freshness).toEqual({
    oldest_fetched_at: null,
    newest_fetched_at: null,
    days_since_oldest: null,
    staleness: null,
    db_path: "~/nta.db",
  });
});

test("SPEC-NTA-SEARCH-RULES-111 SPEC-NTA-SEARCH-RULES-113 withdrawn and dead pages do not age a kind, and dead ones are counted", async () => {
  const user = await loadedWorkspace(sampleSite(), "download tax-answer");
  backdate(user, 40);
  user.site.pages.delete(FIRST);
  user.site.edit(ANSWER_INDEX, /<li>.*1122.*<\/li>/, "");
  await user.run("download tax-answer");
  const { freshness, coverage, results } = await search(user, "医療費控除");
  expect(results).toHaveLength(2);
  expect(freshness.staleness).toBe("fresh");
  expect(coverage).toEqual({ complete: true, unread_pages: 0, missing_pages: 1 });
});

test.each([
  ["qa --topic shohi", "qa 届出書"],
  ["tax-answer --taxonomy gensen", "tax-answer 医療費控除"],
  ["tsutatsu --book 消基通", "tsutatsu 分掌変更"],
  ["kaisei --taxonomy hojin", "kaisei 消費税法基本通達"],
  ["jimu-unei", "all 分掌変更"],
])(
  "SPEC-NTA-SEARCH-RULES-112 after download %s, a miss says what is lacking, and its command loads it",
  async (part, words) => {
    const user = await loadedWorkspace(sampleSite(), `download ${part}`);
    const { coverage, hint, message = hint } = await user.json(`search ${words}`);
    expect(coverage.complete).toBeFalse();
    expect(message).toContain(coverage.note);
    expect(message).not.toContain("該当なし");
    await runInSh(user, commandIn(coverage.note));
    const after = await user.json(`search ${words}`);
    expect(after.coverage.complete).toBeTrue();
    expect(after.hits ?? after.results).not.toBeEmpty();
  },
);
