import { describe, expect, test } from "bun:test";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { inAgencyStyle } from "../../src/citations/agency-style.ts";
import { COMMANDS } from "../../src/cli/commands.ts";
import { samplePages } from "../../src/demo/pages.ts";
import { statutePages } from "../../src/demo/statutes.ts";
import { datingOf } from "../../src/library/describe/dating.ts";
import { KIND_NAMES } from "../../src/sources/index.ts";
import { sampleSite } from "../support/sample.ts";
import { workspace } from "../support/workspace.ts";
import { userOfAmendedSite } from "../tools/amended-site.ts";

/** A tool, a field in snake_case or camelCase, an error's code, or one of the plain words that JSON uses. */
const JSON_NAME =
  /\b(?:[a-z]+(?:_[a-z]+)+|[a-z]+[A-Z]\w*|[A-Z]+(?:_[A-Z]+)+|citation|keyword|clause|verdict|revision|failures|saved|appendices|coverage|freshness|entries|undefined|null|NaN|object)\b|tools\/list|-mcp\b/g;
/** What people do type or open: addresses, paths, flags, variables and the names of encodings. */
const TYPED =
  /https?:\S+|\S*\/\S+\.\w+|(?<!\w)\/[!-~]+|--[a-z-]+|HOUKI_NTA_\w+|HTTPS_PROXY|NODE_EXTRA_CA_CERTS|shift_jis/g;

const jsonNamesIn = ({ stdout, stderr }) => (stdout + stderr).replace(TYPED, "").match(JSON_NAME) ?? [];

const site = sampleSite(new Map([...samplePages(), ...statutePages()]));
async function userWith(download) {
  const user = workspace({ site, env: { HOUKI_NTA_EGOV_URL: site.url, HOUKI_NTA_KFS_URL: site.url } });
  writeFileSync(join(user.home, "memo.txt"), "法法34①、法基通9-2-99、No.1120、最高裁平成10年1月1日判決、評基通180");
  if (download) await user.run(download);
  return user;
}
const full = await userWith("download");

const WRONG = [
  "search",
  "search 　",
  "search 役員 --limit 0",
  "search 役員 --kind qa --law 法法",
  "search 役員 --kind qa --book 法基通",
  "search 役員 --since 2026-01-01 --until 2020-01-01",
  "search 役員 --sort new",
  "search 役員 --docId 1",
  "get あいうえお",
  "get No.1120 --as-of 2999-01-01",
  "get No.1120 --page 9",
  "get 相基通3-1 --image-offset 5",
  "get tsutatsu 法基通",
  "get tsutatsu 消法 30",
  "get tsutatsu 架空通達 1",
  "get qa shohi",
  "get qa shohi/x/1",
  "get qa --doc-id shohi",
  "get kaisei",
  "get kaisei ../x",
  "pdf kaisei",
  "pdf law 1",
  "changes",
  "list",
  "download qa --book 法基通",
  "import nothing.snapshot",
];

const ASKED = [
  ...KIND_NAMES.flatMap((kind) => [`search ${kind} 見本`, `search ${kind} 宇宙遊泳`, `list ${kind}`]),
  "search 役員 --since 2020-01-01",
  "search qa 見本 --topic joto --has-pdf",
  "search kaisei 改正 --taxonomy tabako",
  "search tax-answer 宇宙遊泳 --has-pdf",
  "get 法法34 --as-of 2020-01-01",
  "get 法法999",
  "get 法基通9-2",
  "get 法法34①、法基通9-2-99、相基通3-1 --images",
  "browse 法基通 99",
  "browse 架空",
  "get 法基通9-2-99",
  "get 評基通999",
  "get 所基通36-30(9)",
  "get 相基通3-1",
  "get 相基通3-1 --images",
  "get No.9999",
  "get インボイスQ&A問999",
  "get 令和元年5月5日裁決",
  "get 課評9-99",
  "get qa shohi/02/99",
  "get kaisei 999999",
  "get kaisei 250401",
  "pdf kaisei 0026003-067 --kind comparison",
  "pdf tax-answer 6498 --save --read",
  "history 法法34",
  "verify memo.txt",
  "resolve 消法",
  "resolve 裁決事例",
];

/** Those that answer and end, and whose text is not itself JSON or a script. */
const EXAMPLES = COMMANDS.filter(
  ({ name }) => !/^(?:serve|web|demo|completions|mcp-config|download|import)$/.test(name),
)
  .flatMap(({ tool }) => tool.examples)
  .filter((words) => !/[|<>]|--format/.test(words))
  .map((words) => words.replace(" --text", "").replace(/["']/g, ""));

describe("text for people", () => {
  async function namesOver(user, commands) {
    const found = {};
    for (const words of commands) {
      const names = jsonNamesIn(await user.run(words));
      if (names.length > 0) found[words] = names;
    }
    return found;
  }
  const asText = (commands) => commands.map((words) => `${words} --text`);

  test("SPEC-NTA-TERMINAL-004 has no name of JSON's in the help, or in a mistake's error", async () => {
    const helps = ["", ...COMMANDS.map(({ name }) => name)].map((name) => `${name} --help`);
    expect(await namesOver(full, [...helps, ...asText(WRONG)])).toEqual({});
  });

  test.each([
    ["everything", () => full],
    ["a part", () => userWith("download tax-answer")],
    ["nothing", () => userWith()],
  ])("has none in any answer, with %s downloaded", async (_, made) => {
    expect(await namesOver(await made(), asText([...ASKED, ...EXAMPLES, "download qa --images"]))).toEqual({});
  });

  test("has none after amendments, or when the site is down", async () => {
    const commands = ["changes --since 2020-01-01 --limit 1", "history 所基通36-30", "status"];
    expect(await namesOver(await userOfAmendedSite(), asText(commands))).toEqual({});
    expect(await namesOver(workspace(), asText(["download qa", "get No.1120"]))).toEqual({});
  });

  test("names the command and the flag where JSON names the tool and the argument", async () => {
    const absent = await full.run("get 法基通9-2-99 --text");
    expect(absent.stderr).toContain("houki-nta search tsutatsu でも探せます");
    expect((await full.json("get 法基通9-2-99")).hint).toContain("nta_search_tsutatsu でも探せます");
    expect((await full.run("get No.1120 --as-of 昨日 --text")).stderr).toContain('--as-of の値 "昨日"');
    const misset = await full.run("download law --text", { env: { HOUKI_NTA_EGOV_URL: "x" } });
    expect(misset.stderr).toContain('HOUKI_NTA_EGOV_URL の値 "x"');
    expect((await full.run("get 相基通3-1 --text")).stdout).toContain("houki-nta get 相基通3-1 --images");
  });
});

describe("dates", () => {
  test.each([
    ["search 医療費", "2026-04-01 現在"],
    ["search tax-answer 医療費", "2026-04-01 現在"],
    ["search jimu-unei 重加算税", "2017-03-31 付"],
    ["list jimu-unei", "2017-03-31 付"],
    ["cited-by 所基通36-30", "2026-04-01 現在"],
    ["get 事務運営指針 shotoku/shinkoku/170331", "2017-03-31 付"],
    ["list law", "施行の版"],
    ["search law 役員", "施行の版"],
  ])("SPEC-NTA-TERMINAL-003 %s shows the document's own", async (words, date) => {
    expect((await full.run(`${words} --text`)).stdout).toContain(date);
  });

  test("SPEC-NTA-TERMINAL-003 are in the JSON of lists too", async () => {
    expect((await full.json("list tax-answer")).documents[0].date).toBe("2026-04-01");
    expect((await full.json("list law")).documents[0].revision.enforced_on).toMatch(/^\d{4}-/);
    expect((await full.json("cited-by 所基通36-30 --kind tax-answer")).results[0].date).toBe("2026-04-01");
    const { changes } = await (await userOfAmendedSite()).json("changes --since 2025-04-01 --kind tax-answer");
    expect(changes[0].date).toBe("2026-04-01");
  });

  test.each([
    ["とする。（昭55年直法2－8「三十二」により追加、平19年課法2－3により改正）", "2007年（平19）改正"],
    ["とする。（平15課資2－1、令元課資2－10改正）", "2019年（令元）改正"],
    ["とする。（令３課消２－１（注）改正）(注) 平成30年分", "2021年（令3）改正"],
    ["とする（平成19年改正）。平成27年課法2-8による。", undefined],
  ])("of a clause come from its note: %s", (text, dating) => {
    expect(
      datingOf({
        kind: "tsutatsu",
        docId: "1-1",
        content: { title: "", blocks: [{ type: "paragraph", indent: 1, text }] },
      }),
    ).toBe(dating);
  });
});

describe("a document", () => {
  test.each([
    ["法法34", "第1項", "法法34①"],
    ["所法2", "第1項 第33号の2 イ", "所法2①三十三の二イ"],
    ["法令70", "第1号", "法令70一"],
    ["租税特別措置法第42条の4", "第21項", "措法42の4㉑"],
    ["所得税法施行令第5条", undefined, "所令5"],
    ["法法別表第二", "第1項", "法法別表第二 第1項"],
    ["法基通9-2-32", "(1)", "法基通9-2-32 (1)"],
  ])("SPEC-NTA-TERMINAL-005 %s %s is abbreviated as the Agency does", (citation, address, short) => {
    expect(inAgencyStyle(citation, address)).toBe(short);
  });

  test.each(["get 法人税法第34条第2項", "get 所基通36-30", "get tax-answer 1120"])(
    "SPEC-NTA-TERMINAL-005 %s gives its address and its legal note once",
    async (words) => {
      const { stdout } = await full.run(`${words} --text`);
      expect(stdout.split(site.url)).toHaveLength(2);
      expect(stdout.split((await full.json(words)).legal_status.note)).toHaveLength(2);
    },
  );

  test("SPEC-NTA-TERMINAL-005 gives them once for all the clauses of a page", async () => {
    const { stdout } = await full.run("get 所基通36-21、所基通36-30 --text");
    expect(stdout.split(site.url)).toHaveLength(2);
    expect(stdout.split("行政内部の命令")).toHaveLength(2);
    expect(stdout).toContain("アドレスは 所基通36-21 と同じ");
  });

  test("is headed, and cites, in the Agency's abbreviations", async () => {
    expect((await full.run("get 法人税法第34条第2項 --text")).stdout).toStartWith("法法34② ");
    const withoutStatutes = await userWith("download tax-answer");
    expect((await withoutStatutes.run("get No.5211 --text")).stdout).toMatch(/引用先 +法法34、/);
  });
});
