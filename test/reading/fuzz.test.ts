import { expect, test } from "bun:test";
import fc from "fast-check";
import { UnreadablePage } from "../../src/formats/unreadable.ts";
import { collectionById } from "../../src/sources/index.ts";
import { openStore } from "../../src/store/open.ts";
import { pageBody } from "../../src/store/page-bodies.ts";
import { listPage, read, readPage } from "../crawl/fixtures.ts";
import { hasReplica, replicaWorkspace } from "../support/replica.ts";
import { RUNS } from "../support/runs.ts";
import { loadedWorkspace } from "../support/sample.ts";
import { decode, letters } from "./conservation.ts";
import { expectFitToStore } from "./fit-to-store.ts";

const FRAGMENTS = [
  ..."<p> </p> <table> </table> <tr> <td> </td> <h1> <h2> </h2> <strong> </strong> <br> </div> <li> <!-- --> <img> <sup>".split(
    " ",
  ),
  ..."&#27; &#0; &#xD800; \x1b[2J \u2028 \u009b 3－4－5　 第9条関係 附則 付表1　削除 （ ） 【照会要旨】 注記".split(
    " ",
  ),
  '<td rowspan="-1" colspan="1e9">',
  '<a href="http://[">',
  '<a href="//">',
  '<p class="indent0" style="margin-left: .em">',
];
const edit = fc.record({
  at: fc.double({ min: 0, max: 1, noNaN: true }),
  cut: fc.nat(60),
  put: fc.constantFrom("", ...FRAGMENTS),
});

function pagesOf(dbPath) {
  const store = openStore(dbPath);
  const rows = store
    .all("SELECT collection, listed, site, path FROM entries JOIN page_bodies USING (path) ORDER BY path")
    .map((row) => ({ ...row, body: pageBody(store, row) }));
  store.close();
  return rows;
}

async function survivesMutation(pages) {
  let readable = 0;
  const property = fc.asyncProperty(
    fc.noBias(fc.nat(pages.length - 1)),
    fc.array(fc.noBias(edit), { maxLength: 12 }),
    async (index, edits) => {
      const [source, entry] = [collectionById(pages[index].collection), JSON.parse(pages[index].listed)];
      let html = `\ufeff${decode(pages[index].body)}`;
      for (const { at, cut, put } of edits) {
        const start = html.indexOf("bodyArea") + 10;
        const place = start + ((Math.floor(at * 1e9) + cut * 7919) % (html.length - start));
        html = html.slice(0, place) + put + html.slice(place + (put ? 0 : cut));
      }
      try {
        const { documents } = await readPage(source, entry, html);
        readable++;
        expectFitToStore(documents);
        listPage(source, html);
      } catch (error) {
        if (!(error instanceof UnreadablePage)) throw error;
      }
    },
  );
  await fc.assert(property, RUNS);
  expect(readable).toBeGreaterThan(RUNS.numRuns / 3);
}

test("a mutated sample page is read or refused", async () => survivesMutation(pagesOf((await loadedWorkspace()).db)));

test.skipIf(!hasReplica)("a mutated real page is read or refused", async () =>
  survivesMutation(pagesOf((await replicaWorkspace()).db)),
);

test("no arrangement of a circular's markup loses a word", async () => {
  const shapes = [
    (word) => `<p>${word}。</p>`,
    (word) => `<p>${word}`,
    (word) => `<p>（${word}）</p>`,
    (word) => `<p>〔丙〕</p><h2>（${word}）</h2>`,
    (word) => `<h2>${word}</h2>`,
    (word) => `<h1>${word}</h1>`,
    (word) => `<h3>（${word}）`,
    (word) => `<p><strong>${word}</strong></p>`,
    (word) => `<table><tr><td>${word}`,
    (word) => `</table>${word}<br>`,
    (word, at) => `<h1>第${at + 1}条関係</h1><p>${word}</p>`,
    (word, at) => `<p><b>7－${at + 1}</b>　${word}。</p>`,
    (word, at) => `<p><b>${at + 1}</b>　${word}。</p>`,
    (word, at) => `<p>7－${at + 1}　${word}<br>7－${at + 50}　削除</p>`,
    (word) => `<h2>附則</h2><p>${word}</p>`,
  ];
  const wordAt = (at) => `語${String.fromCharCode(0x4e00 + at)}の見本`;
  const page = fc.array(fc.constantFrom(...shapes), { minLength: 1, maxLength: 14, size: "max" });
  await fc.assert(
    fc.asyncProperty(fc.constantFrom("所基通", "評基通", "徴基通"), page, async (book, chosen) => {
      const markup = chosen.map((shape, at) => shape(wordAt(at), at)).join("");
      const held = letters(JSON.stringify((await read(book, `${markup}<p>${"結び。".repeat(30)}</p>`)).documents));
      expect(chosen.map((_, at) => wordAt(at)).filter((word) => !held.includes(word))).toEqual([]);
    }),
    RUNS,
  );
});
