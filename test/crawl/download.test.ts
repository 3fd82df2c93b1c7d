import { describe, expect, test } from "bun:test";
import { existsSync } from "node:fs";
import { clause, link, page } from "../../src/demo/markup.ts";
import { BOOKS } from "../../src/sources/nta/circulars/books.ts";
import { changesOf, digestOf, expectSound, holdings, sql } from "../store/inspect.ts";
import { loadedWorkspace, sampleSite } from "../support/sample.ts";
import {
  ANSWER,
  ANSWER_INDEX,
  CONTENTS,
  LINK_TO_ANSWER,
  RULING,
  RULING_PART,
  SECTION_2,
  SECTION_4,
} from "../support/sample-paths.ts";
import { workspace } from "../support/workspace.ts";

const QUIET = { ok: true, added: 0, amended: 0, restored: 0, withdrawn: 0, missing: 0, failed: 0 };
const CLAUSE_9 = /<h2>（役員が受ける.*\n.*\n/;
const clause9 = ({ db }) =>
  sql(
    db,
    "SELECT docId, path, withdrawnAt IS NOT NULL, missing FROM documents WHERE docId LIKE '9-2-9%' ORDER BY docId",
  );
const append = (site, path, html) => site.edit(path, "</div></div>", `${html}</div></div>`);

test("a second run revalidates every page and changes nothing but the time", async () => {
  const user = await loadedWorkspace();
  const [before, [[fetchedAt]]] = [holdings(user.db), sql(user.db, "SELECT max(fetchedAt) FROM documents")];
  const unconditional = [];
  user.site.intercept = (path, request) => void (request.headers.has("If-None-Match") || unconditional.push(path));
  expect(await user.json("download")).toMatchObject({ ...QUIET, unchanged: before.length });
  expect(unconditional).toEqual(["/robots.txt"]);
  expect(holdings(user.db)).toEqual(before);
  expect(sql(user.db, `SELECT key FROM documents WHERE fetchedAt <= '${fetchedAt}'`)).toEqual([]);

  unconditional.length = user.site.requests.length = 0;
  expect(await user.json("download --refresh")).toMatchObject(QUIET);
  expect(unconditional).toEqual(user.site.requests);
});

test.each(["SIGINT", "SIGTERM"])("a run stopped by %s resumes where it stopped", async (signal) => {
  const site = sampleSite();
  const user = workspace({ site });
  const child = user.spawn("download");
  site.intercept = (path) => {
    if (path !== SECTION_4) return;
    child.kill(signal);
    return child.exited.then(() => undefined);
  };
  await child.exited;
  const asked = new Set(site.requests.splice(0));
  site.intercept = undefined;
  expect(await user.json("download")).toMatchObject({ ok: true, finished: true });
  expect(site.requests.filter((path) => asked.has(path))).toEqual(["/robots.txt", SECTION_4]);
  expect(holdings(user.db)).toEqual(holdings((await loadedWorkspace(site)).db));
});

describe("a change on the site", () => {
  test("to the words is an amendment, and the earlier wording is kept", async () => {
    const user = await loadedWorkspace();
    user.site.edit(SECTION_2, "社宅", "別荘");
    user.site.edit(RULING_PART, "けが", "病気");
    expect(await user.json("download")).toMatchObject({ ...QUIET, amended: 2 });
    expect(sql(user.db, "SELECT count(*) FROM events WHERE wording LIKE '%社宅%' OR wording LIKE '%けがの%'")).toEqual([
      [2],
    ]);
    expect((await user.json("search tsutatsu 別荘")).count).toBe(1);
    expect((await user.json("search tsutatsu 社宅")).count).toBe(0);
    expectSound(user.db);
  });

  test("to the markup alone is none", async () => {
    const user = await loadedWorkspace(sampleSite(), "download tsutatsu");
    user.site.edit(SECTION_2, "社宅を", "<span>社宅</span>を<!-- 控え --><br>\n");
    expect(await user.json("download tsutatsu")).toMatchObject(QUIET);
  });

  test("withdraws a document that left the index, and restores it when it returns", async () => {
    const user = await loadedWorkspace(sampleSite(), "download tax-answer");
    const index = user.site.pages.get(ANSWER_INDEX);
    user.site.edit(ANSWER_INDEX, LINK_TO_ANSWER, "");
    expect(await user.json("download tax-answer")).toMatchObject({ ...QUIET, withdrawn: 1 });
    expect((await user.json("search tax-answer 明細書")).results).toMatchObject([
      { index_status: "removed_from_index" },
    ]);
    expect(await user.json("download tax-answer")).toMatchObject(QUIET);
    user.site.pages.set(ANSWER_INDEX, index);
    expect(await user.json("download tax-answer")).toMatchObject({ ...QUIET, restored: 1 });
    expect(changesOf(user.db, ANSWER)).toEqual(["first", "withdrawn", "restored"]);
  });

  test("that adds a clause is recorded as an addition", async () => {
    const user = await loadedWorkspace(sampleSite(), "download tsutatsu");
    append(user.site, SECTION_4, clause("9-4-2", "新設", "甲とする。"));
    expect(await user.json("download tsutatsu")).toMatchObject({ ...QUIET, added: 1 });
    expect(changesOf(user.db, SECTION_4)).toEqual(["first", "added"]);
  });
});

describe("a clause", () => {
  const NEW_PAGE = SECTION_2.replace("01.htm", "09.htm");
  async function loaded(change) {
    const site = sampleSite();
    change?.(site);
    const user = await loadedWorkspace(site, "download tsutatsu");
    return {
      ...user,
      markup: CLAUSE_9.exec(site.pages.get(SECTION_2))[0],
      again: () => user.json("download tsutatsu"),
    };
  }

  test("that moves to another page, and back, is the same clause", async () => {
    const { site, markup, again, db } = await loaded();
    const pages = new Map(site.pages);
    site.edit(SECTION_2, markup, `<!-- ${markup} -->`);
    append(site, SECTION_4, markup);
    expect(await again()).toMatchObject(QUIET);
    expect(clause9({ db })).toEqual([["9-2-9", SECTION_4, 0, 0]]);
    for (const [path, html] of pages) site.pages.set(path, html);
    expect(await again()).toMatchObject(QUIET);
    expect(clause9({ db })).toEqual([["9-2-9", SECTION_2, 0, 0]]);
  });

  test("that moves from a page that is now dead has its new page's wording", async () => {
    const { site, markup, again, db } = await loaded();
    site.pages.delete(SECTION_2);
    append(site, SECTION_4, markup.replace("社宅", "別荘"));
    expect(await again()).toMatchObject({ ...QUIET, amended: 1, missing: 1 });
    expect(clause9({ db })).toEqual([["9-2-9", SECTION_4, 0, 0]]);
  });

  test.each([
    ["fails", () => new Response(null, { status: 400 })],
    ["is dead", () => undefined],
  ])("that may have moved to a new page that %s is not withdrawn", async (_, answer) => {
    const { site, markup, again } = await loaded();
    site.edit(SECTION_2, markup, "");
    site.edit(CONTENTS, "</p>", `</p><p>${link(NEW_PAGE, "第2款　続き")}</p>`);
    site.intercept = (path) => (path === NEW_PAGE ? answer() : undefined);
    expect(await again()).toMatchObject({ withdrawn: 0, finished: true });
  });

  test("that is removed is withdrawn, even where the contents have always had a dead link", async () => {
    const { site, markup, again, db } = await loaded((site) =>
      site.edit(CONTENTS, "</h1></div>", `</h1></div><p>${link(NEW_PAGE, "前文")}</p>`),
    );
    site.edit(SECTION_2, markup, "");
    expect(await again()).toMatchObject({ ...QUIET, withdrawn: 1, missing: 1 });
    expect(clause9({ db })).toEqual([["9-2-9", SECTION_2, 1, 0]]);
  });

  test("that is printed twice is kept once, unless the wordings differ", async () => {
    const { site, markup, again, db } = await loaded();
    append(site, SECTION_4, markup);
    expect(await again()).toMatchObject(QUIET);
    site.edit(SECTION_4, "社宅", "別荘");
    expect(await again()).toMatchObject({ ...QUIET, added: 1 });
    expect(await again()).toMatchObject(QUIET);
    expect(clause9({ db }).map(([number, path]) => [number, path])).toEqual([
      ["9-2-9", SECTION_2],
      ["9-2-9〔2〕", SECTION_4],
    ]);
  });
});

test("text outside every clause is reported on every run, and can be found and opened", async () => {
  const site = sampleSite();
  site.edit(SECTION_4, "</h1></div>", "</h1></div><p>この節は来年から適用する。</p>");
  const user = await loadedWorkspace(site, "download tsutatsu");
  expect((await user.json("download tsutatsu")).unplaced).toEqual([
    { url: site.url + SECTION_4, text: ["この節は来年から適用する。"] },
  ]);
  const [{ clauseNumber }] = (await user.json("search tsutatsu 来年から")).hits;
  expect((await user.run(["get", "tsutatsu", "法基通", clauseNumber])).stdout).toContain("この節は来年から");
});

describe("a dead link", () => {
  test.each([
    ["a redirect to the error page", () => Response.redirect("/error/404.htm")],
    ["a 404", () => new Response(null, { status: 404 })],
    ["the error text with status 200", () => new Response(page("指定されたページを表示できませんでした", ""))],
  ])("shown by %s is missing, exits 0 and keeps the text", async (_, answer) => {
    const user = await loadedWorkspace(sampleSite(), "download tax-answer");
    const before = holdings(user.db);
    user.site.intercept = (path) => (path === ANSWER ? answer() : undefined);
    const { code, json } = await user.run("download tax-answer");
    expect(json).toMatchObject({ ...QUIET, missing: 1, missing_urls: [user.site.url + ANSWER] });
    expect([code, holdings(user.db)]).toEqual([0, before]);
    user.site.intercept = undefined;
    expect(await user.json("download tax-answer")).toMatchObject(QUIET);
    expect(sql(user.db, "SELECT key FROM documents WHERE missing")).toEqual([]);
  });

  test("to a 別紙 keeps its text, or is named if we never had it", async () => {
    const user = await loadedWorkspace(sampleSite(), "download bunshokaitou");
    const before = holdings(user.db);
    user.site.pages.delete(RULING_PART);
    expect(await user.json("download bunshokaitou")).toMatchObject({ ...QUIET, missing: 1 });
    expect(holdings(user.db)).toEqual(before);
    const [[, path, , json]] = holdings((await loadedWorkspace(user.site, "download bunshokaitou")).db);
    expect([path, JSON.parse(json).missingParts]).toEqual([RULING, [RULING_PART]]);
  });

  test("to a whole index is a failure", async () => {
    const site = sampleSite();
    site.pages.delete(ANSWER_INDEX);
    const { code, json } = await workspace({ site }).run("download tax-answer qa");
    expect([code, json.failures[0].url, json.kinds.qa.added]).toEqual([1, site.url + ANSWER_INDEX, 9]);
  });
});

test("a page that has moved within the site is followed", async () => {
  const site = sampleSite();
  const moved = ANSWER.replace("shotoku", "gensen");
  site.pages.set(moved, site.pages.get(ANSWER));
  site.intercept = (path) => (path === ANSWER ? Response.redirect(moved) : undefined);
  expect(await workspace({ site }).json("download tax-answer")).toMatchObject({ ...QUIET, added: 6 });
});

describe("filters", () => {
  const shelves = (db) => sql(db, "SELECT DISTINCT kind || ':' || taxonomy FROM documents ORDER BY 1").flat();

  test.each([
    ["tsutatsu", ["所基通", "法基通", "消基通", "相基通"].map((book) => `tsutatsu:${book}`)],
    ["tsutatsu --book 評基通", ["tsutatsu:評基通"]],
    ["--topic shohi,inshi", ["qa:inshi", "qa:shohi"]],
    ["tax-answer kaisei --taxonomy shohi", ["kaisei:shohi", "tax-answer:shohi"]],
    ["tax-answer jimu-unei --taxonomy tax-answer:hojin", ["jimu-unei:shotoku", "tax-answer:hojin"]],
  ])("download %s loads only that", async (words, loaded) => {
    expect(shelves((await loadedWorkspace(sampleSite(), `download ${words}`)).db)).toEqual(loaded);
  });

  test("--book all loads every book", async () => {
    expect(shelves((await loadedWorkspace(sampleSite(), "download tsutatsu --book all")).db)).toHaveLength(
      BOOKS.length,
    );
  });

  test("--older-than revalidates only what is loaded and old", async () => {
    const user = await loadedWorkspace(sampleSite(), "download tsutatsu --book 評基通");
    expect(await user.json("download tsutatsu --older-than 1")).toMatchObject({ ...QUIET, unchanged: 0 });
    expect(user.site.requests).toEqual([]);
    expect(await user.json("download tsutatsu --older-than 0")).toMatchObject({ ...QUIET, unchanged: 1 });
  });

  test("withdraw nothing outside them", async () => {
    const user = await loadedWorkspace();
    expect(await user.json("download tax-answer --taxonomy hojin")).toMatchObject({ ...QUIET, unchanged: 1 });
  });

  test.each([
    ["tax-anser", "tax-answer"],
    ["tsutatsu --book 法通達", "法基通"],
    ["qa --topic shouhi", "shohi"],
    ["tax-answer --taxonomy zzz", "saigai"],
    ["tax-answer --book 法基通", "tsutatsu"],
    ["tsutatsu --taxonomy shohi", "--book"],
    ["--rate 6", "5 以下"],
    ["--base-url http://127.0.0.1:9/law", "base-url"],
  ])("download %s is refused before anything is fetched or made", async (words, help) => {
    const site = sampleSite();
    const user = workspace({ site });
    const { code, stdout } = await user.run(`download ${words}`);
    expect([code, site.requests, existsSync(user.db)]).toEqual([2, [], false]);
    expect(stdout).toContain(help);
  });
});

test("a DB takes nothing from another host", async () => {
  const user = await loadedWorkspace(sampleSite(), "download qa");
  const before = digestOf(user.db);
  const { code, json } = await user.run(`download --base-url ${user.site.url.replace("127.0.0.1", "localhost")}`);
  expect([code, json.code, user.site.requests, digestOf(user.db)]).toEqual([1, "HOST_MISMATCH", [], before]);
});

describe("doctor", () => {
  test("passes a sound DB and site, with few requests", async () => {
    const user = await loadedWorkspace();
    const { code, json } = await user.run("doctor");
    expect([code, json.problems]).toEqual([0, []]);
    expect(user.site.requests.length).toBeLessThan(60);
  });

  test.each([
    ["a circular has moved", (site) => site.edit("/law/tsutatsu/menu.htm", "sozoku2", "sozoku3"), /相基通が.*sozoku3/],
    ["its contents are gone", (site) => site.pages.delete(CONTENTS), /法人税基本通達: ページがありません/],
    ["the template has changed", (site) => site.edit(ANSWER, "bodyArea", "main"), /1120\.htm.*bodyArea/],
    ["clauses are numbered anew", (site) => site.edit(SECTION_2, /9－2－/g, "第"), /条項を読み取れません/],
  ])("exits 1 and says so when %s", async (_, change, problem) => {
    const site = sampleSite();
    change(site);
    const { code, json } = await workspace({ site }).run("doctor");
    expect([code, json.problems]).toEqual([1, [expect.stringMatching(problem)]]);
  });
});
