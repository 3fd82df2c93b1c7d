import { beforeAll, describe, expect, test } from "bun:test";
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { COMMANDS, generalCommandsOf } from "../../src/cli/commands.ts";
import { Library } from "../../src/library/library.ts";
import { kindNamed, taxesOf } from "../../src/sources/index.ts";
import { locateDb } from "../../src/store/location.ts";
import { callTool } from "../../src/tools/definition/tool.ts";
import { loadedWorkspace, sampleSite } from "../support/sample.ts";
import { workspace } from "../support/workspace.ts";

let user = null;
beforeAll(async () => {
  user = await loadedWorkspace();
});

describe("bad usage exits 2, names the cause and touches nothing", () => {
  test.each([
    ["serach 役員", "search の誤り"],
    ["search tax-anser 医療費", "tax-answer の誤り"],
    ["get tsutatu 法基通 9-2-1", "tsutatsu の誤り"],
    ["search tsutatsu 役員 --limt 5", "--limit の誤り"],
    ["search tsutatsu 役員 --limit", "--limit には値が必要"],
    ["search tsutatsu 役員 --limit --text", "--limit には値が必要"],
    ["search tsutatsu 役員 --limit 0", "1 以上"],
    ["search tsutatsu 役員 --limit five", "整数"],
    ["search tsutatsu 役員 --limit 1 --limit 2", "2 回"],
    ["search tsutatsu 役員 --has-pdf", "--has-pdf というオプション"],
    ["search qa 役員 --tax hojin", "--tax は search all、"],
    ["search tsutatsu -x", "-x というオプション"],
    ["search tsutatsu", "必須"],
    ["search 役員 --tax houjin", "hojin"],
    ["search 役員 --batch", "--batch には"],
    ["search 役員 --constructor", "--constructor というオプション"],
    ["search 役員 --__proto__=x", "--__proto__ というオプション"],
    ["search 役員 --no-limit", "--no-limit というオプション"],
    ["search 役員 --offset -1", "0 以上"],
    ["search 役員 --db-path --no-text", "--db-path には値が必要"],
    ["search qa 役員 --has-pdf --no-has-pdf", "2 回"],
    ["search kaisei 改正 --taxonomy shohi --taxonomy hojin", "2 回"],
    ["download --accept-shrink=no", "true か false"],
    ["status now", "余分な引数"],
    ["serve --prot 1", "--prot というオプション"],
    ["download tax-anser", "tax-answer の誤り"],
    ["download --rate 6", "5 以下"],
    ["download --base-url example", "http://"],
    ["completions tcsh", "bash・zsh・fish"],
    ["--bulk-download-al", "--bulk-download-all の誤り"],
    ["--status --quickstart", "同時に指定できません"],
    ["--status --refresh", "一緒には使えません"],
    ["--bulk-download-qa --qa-topic=shouhi", "shohi"],
    ["--refresh", "コマンドがありません"],
  ])("%s", async (words, cause) => {
    const site = sampleSite();
    const newcomer = workspace({ site });
    const { code, stdout, stderr } = await newcomer.run(words);
    expect(code).toBe(2);
    expect(stdout + stderr).toContain(cause);
    expect(site.requests).toEqual([]);
    expect(existsSync(newcomer.db)).toBe(false);
  });
});

describe("a command line as people type it", () => {
  test.each([
    ["search tsutatsu 役員 --limit=1"],
    ["search --limit 1 tsutatsu 役員"],
    ["--limit 1 search tsutatsu 役員"],
    ["search tsutatsu 役員 －－limit １"],
    ["search tsutatsu 役員 —limit 1"],
    ["search tsutatsu --limit 1 -- 役員"],
    ["search tsutatsu　役員 --limit 1"],
  ])("%s", async (words) => {
    expect(await user.json(words)).toEqual(await user.json("search tsutatsu 役員 --limit 1"));
  });

  test("plain search is search all, and -- makes a kind's name a word", async () => {
    expect(await user.json("search 医療費")).toEqual(await user.json("search all 医療費"));
    expect((await user.json("search -- qa")).keyword).toBe("qa");
  });

  test("a list is the same with commas, in repeated flags and as an array", async () => {
    const expected = await user.json("search 見本 --kind qa,tsutatsu --tax hojin,shohi --book 法基通");
    expect(expected.count).toBeGreaterThan(0);
    expect(await user.json("search 見本 --kind qa --kind=tsutatsu --tax hojin --tax shohi --book 法基通")).toEqual(
      expected,
    );
    const { call } = await user.serve();
    const lists = { keyword: "見本", kind: ["qa", "tsutatsu"], tax: ["hojin", "shohi"], book: ["法基通"] };
    expect(await call("nta_search", lists)).toEqual(expected);
    for (const kind of [[], [1], [["qa"]]])
      expect((await call("nta_search", { ...lists, kind })).code).toBe("INVALID_ARGUMENT");
  });

  test("a boolean flag takes no word, and can be negated", async () => {
    expect((await user.json("search tax-answer --has-pdf 適格請求書")).results).toHaveLength(1);
    expect((await user.json("search tax-answer --no-has-pdf 適格請求書")).results).toHaveLength(0);
    expect(await user.json("search tax-answer 医療費 --has-pdf false")).toEqual(
      await user.json("search tax-answer 医療費 --no-has-pdf"),
    );
    expect((await user.json("search tax-answer --has-pdf=false 適格請求書")).results).toHaveLength(0);
  });

  test("no match is a success, and a missing document a failure", async () => {
    expect((await user.run("search tsutatsu 該当しない語")).code).toBe(0);
    const { code, json } = await user.run("get tsutatsu 法基通 9-2-99");
    expect([code, json.code]).toEqual([1, "ARTICLE_NOT_FOUND"]);
  });

  test("a .env or bunfig.toml in the current folder has no effect", async () => {
    const other = workspace({ env: { HOUKI_NTA_DB_PATH: undefined } });
    writeFileSync(join(other.home, ".env"), `HOUKI_NTA_DB_PATH=${user.db}`);
    writeFileSync(join(other.home, "bunfig.toml"), 'preload = ["./absent.ts"]');
    expect(await other.json("status")).toMatchObject({
      setting: "default",
      db_path: "~/.local/share/houki-nta/nta.db",
    });
  });
});

test("a kind without tools of its own is searched and opened by the general ones", async () => {
  const library = new Library({ location: locateDb(user.db), baseUrl: user.site.url });
  const [search, get] = generalCommandsOf(kindNamed("qa"));
  expect([search.name, get.name]).toEqual(["search qa", "get qa"]);
  const { results } = (await callTool(search.tool, { keyword: "ゴルフ" }, { library })).value;
  expect(results).toEqual((await user.json("search all ゴルフ --kind qa")).results);
  const { value } = await callTool(get.tool, { id: results[0].docId }, { library });
  expect(JSON.parse(JSON.stringify(value))).toEqual(await user.json(["get", results[0].citation]));
  library.close();
});

describe("help", () => {
  test("no arguments list every command", async () => {
    const { code, stdout } = await user.run("");
    expect(code).toBe(0);
    const ofKinds = (await user.run("search --help")).stdout + (await user.run("get --help")).stdout;
    for (const { name, tool } of COMMANDS) {
      expect(stdout).toContain(`\n  ${name.split(" ")[0]} `);
      expect(stdout + ofKinds).toContain(tool.title);
    }
  });

  test.each(["--version", "-v"])("%s", async (flag) => {
    expect((await user.run(flag)).stdout).toMatch(/^houki-nta v\d+\.\d+\.\d+\n$/);
  });
});

describe("the flags of houki-nta-mcp", () => {
  const loadedBy = async (words) => {
    const newcomer = workspace({ site: user.site });
    expect((await newcomer.run(words)).code).toBe(0);
    const { kinds } = await newcomer.json("--status");
    return [
      ...Object.keys(kinds.tsutatsu.books),
      ...Object.entries(kinds).flatMap(([kind, { count }]) => (kind !== "tsutatsu" && count ? `${kind}:${count}` : [])),
    ].join(" ");
  };

  test.each([
    ["--quickstart", "消基通"],
    ["--bulk-download --tsutatsu=法人税基本通達", "法基通"],
    ["--bulk-download-all --refresh", "消基通 所基通 法基通 相基通"],
    ["--bulk-download-tax-answer --tax-answer-taxonomy=gensen,hojin", "tax-answer:2"],
    ["--bulk-download-qa --qa-topic=shohi", "qa:1"],
    ["--bulk-download-kaisei", "kaisei:12"],
    ["--bulk-download-jimu-unei", "jimu-unei:1"],
    ["--bulk-download-bunshokaitou --bunsho-taxonomy=shotoku", "bunshokaitou:1"],
  ])("%s loads %s", async (words, loaded) => {
    expect(await loadedBy(words)).toBe(loaded);
  });

  test("--bulk-download-everything narrows only the kind that a filter is for", async () => {
    expect(await loadedBy("--bulk-download-everything --tax-answer-taxonomy=hojin")).toContain(
      " tax-answer:1 qa:9 bunshokaitou:1 jimu-unei:1 kaisei:12",
    );
  });

  test("the checks and reports answer as their subcommands", async () => {
    expect(await user.json("--health-check --strict")).toEqual(await user.json("doctor"));
    expect((await user.json("--refresh-stale=30")).count).toBe(0);
    expect((await user.json("--refresh-stale=0")).count).toBe((await user.json("list tsutatsu")).count);
    expect(await user.json("--refresh-stale=30 --apply")).toMatchObject({ ok: true, requests: 0 });
    const { count, appendices = [] } = await user.json("list tsutatsu");
    expect((await user.json("--refresh-stale=0 --apply")).unchanged).toBe(count + appendices.length);
  });
});

test.each(["constructor", "toString", "__proto__"])("%s is a word like any other", async (word) => {
  const { code, stdout } = await user.run(`resolve ${word}`);
  expect(code).toBe(0);
  expect(JSON.parse(stdout)).toMatchObject({ abbr: word, resolved: null });
  expect(taxesOf("bunshokaitou", word)).toEqual(["sonota"]);
});
