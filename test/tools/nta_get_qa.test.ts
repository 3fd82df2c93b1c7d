import { expect, test } from "bun:test";
import { expectBlankRefused, expectRefused, expectSiteFailures, ISO_TIME } from "./checks.ts";
import { addCase, newUser, plainUser, richUser } from "./fixtures.ts";
import { expectFromDb, expectMarkedWithdrawn } from "./getter-checks.ts";

const TOOL = "nta_get_qa";
const GOLF = { topic: "shohi", category: "02", id: "19" };
const GOLF_PAGE = "/law/shitsugi/shohi/02/19.htm";
const plain = await plainUser();

function get(docId, user = plain) {
  const [topic, category, id] = docId.split("/");
  return user.call(TOOL, { topic, category, id, format: "json" });
}

test("SPEC-NTA-GET-QA-001 the topic is one of nine", async () => {
  const message = "shotoku・gensen・joto・sozoku・hyoka・hojin・shohi・inshi・hotei のどれかで指定してください";
  await expectRefused(TOOL, { ...GOLF, topic: "zoyo" }, "topic", message);
});

test.each(["category", "id"])("SPEC-NTA-GET-QA-002 a blank %s is refused", (name) =>
  expectBlankRefused(TOOL, name, GOLF),
);

test("SPEC-NTA-GET-QA-003 numbers are padded, in the answer and in the address", async () => {
  for (const user of [plain, await newUser()])
    expect((await get("hojin/1/1", user)).qa).toMatchObject({ category: "01", id: "01" });
});

test("SPEC-NTA-GET-QA-004 a stored case comes from the DB", () => expectFromDb(TOOL, GOLF));

test("SPEC-NTA-GET-QA-005 SPEC-NTA-GET-QA-006 a case is fetched with one request, and written back", async () => {
  const user = await newUser();
  const live = await get("shohi/02/19", user);
  expect(live.source).toBe("live");
  expect(await get("shohi/02/19", user)).toEqual({ ...live, source: "db" });
  expect(user.site.requests).toEqual(["/robots.txt", GOLF_PAGE]);
  expect((await user.call("nta_search_qa", { keyword: "ゴルフ" })).coverage.complete).toBeFalse();
});

test("SPEC-NTA-GET-QA-007 Markdown has the three parts and the Agency's note", async () => {
  const markdown = await plain.call(TOOL, GOLF);
  expect(markdown).toStartWith(
    "# 個人が持つゴルフ会員権の譲渡【見本】\n\n> 税目: shohi / カテゴリ: 02 / 事例番号: 19\n",
  );
  expect(markdown.match(/^## .*/gm)).toEqual([
    "## 【照会要旨】",
    "## 【回答要旨】",
    "## 【関係法令通達】",
    "## 注記（国税庁）",
  ]);
  expect(markdown).toContain(`出典: ${plain.site.url}${GOLF_PAGE}\n`);
});

test("SPEC-NTA-GET-QA-008 JSON keeps the note apart from the three parts", async () => {
  expect((await get("shohi/02/19")).qa).toEqual({
    ...GOLF,
    title: "個人が持つゴルフ会員権の譲渡【見本】",
    question: ["趣味で持っていたゴルフ会員権を売りました。消費税はかかりますか。"],
    answer: ["事業として行う譲渡ではないため、かかりません。"],
    relatedLaws: ["消費税法第2条第1項第8号、消費税法基本通達5-1-1"],
    notice: expect.stringContaining("令和8年8月1日現在"),
    basisDate: "2026-08-01",
    sourceUrl: plain.site.url + GOLF_PAGE,
    fetchedAt: ISO_TIME,
  });
});

test("SPEC-NTA-GET-QA-009 the authorities are read, each with a call", async () => {
  const law = { law_name: "消費税法", article: "2", paragraph: 1, item: 8 };
  const circular = { name: "消費税法基本通達", clause: "5-1-1" };
  expect(await get("shohi/02/19")).toMatchObject({
    related_laws: [{ ...law, raw: "消費税法第2条第1項第8号" }],
    related_tsutatsu: [{ ...circular, raw: "消費税法基本通達5-1-1" }],
    next_actions: [
      { action: "delegate_to_mcp", example: { mcp: "houki-egov", tool: "get_law", ...law } },
      { action: "nta_get_tsutatsu", example: circular },
    ],
  });
});

test("SPEC-NTA-GET-QA-010 a case that left the index is marked", () =>
  expectMarkedWithdrawn(TOOL, { topic: "joto", category: "09", id: "09" }));

test("SPEC-NTA-GET-QA-011 what cannot be opened as cited is listed without a call", async () => {
  const user = await newUser();
  const grounds = "民法、日米租税条約第10条、旧所得税法第9条、財産評価基本通達25、法人税基本通達9-2-32(1)、9-2-32(2)";
  addCase(user.site, "hojin/02/02", "根拠の多い事例", "次のとおりです。", grounds);
  const { related_laws, related_tsutatsu, next_actions } = await get("hojin/02/02", user);
  expect(related_laws.map(({ law_name }) => law_name)).toEqual(["民法", "日米租税条約", "旧所得税法"]);
  expect(related_tsutatsu.map(({ clause }) => clause)).toEqual(["25", "9-2-32(1)", "9-2-32(2)"]);
  expect(next_actions.map(({ example }) => example)).toEqual([{ name: "法人税基本通達", clause: "9-2-32" }]);
});

test("SPEC-NTA-GET-QA-013 numbers may have a branch, and no other form unless the DB holds it", async () => {
  const rich = await richUser();
  for (const docId of ["hojin/14a/01", "hojin/21/11-2", "hojin/21/11_3"])
    expect((await get(docId, rich)).citation).toEndWith(docId);
  for (const id of ["019", "x", "../19", "11_3"]) {
    expect(await rich.call(TOOL, { ...GOLF, id })).toMatchObject({
      code: "INVALID_ARGUMENT",
      detail: { issues: [{ path: "id" }] },
    });
  }
});

test("SPEC-NTA-GET-QA-014 a case that the site lacks is not found", async () => {
  const user = await newUser();
  expect(await get("shohi/99/99", user)).toMatchObject({
    code: "DOC_NOT_FOUND",
    retryable: false,
    detail: { status: 404, url: `${user.site.url}/law/shitsugi/shohi/99/99.htm` },
    next_actions: [{ action: "nta_search_qa", example: { topic: "shohi" } }],
  });
});

test("SPEC-NTA-GET-QA-015 a failure of the site has its code", () => expectSiteFailures(TOOL, GOLF, GOLF_PAGE));

test("SPEC-NTA-GET-QA-016 full-width numbers are folded", async () => {
  expect((await get("shohi/　２/１９ ")).qa).toMatchObject(GOLF);
});

test.each(["hotei/1/02", "hotei/01/2"])(
  "SPEC-NTA-GET-QA-101 %s opens a case whose address is not padded",
  async (docId) => {
    const rich = await richUser();
    for (const user of [rich, await newUser(rich.site)])
      expect((await get(docId, user)).qa.sourceUrl).toEndWith("/hotei/1/02.htm");
  },
);
