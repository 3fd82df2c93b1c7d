import { expect, test } from "bun:test";
import fc from "fast-check";
import { UnreadablePage } from "../../src/formats/unreadable.ts";
import { documentsIn } from "../../src/sources/egov/documents.ts";
import { expectFitToStore } from "../reading/fit-to-store.ts";
import { RUNS } from "../support/runs.ts";

const INNER = [
  "Paragraph ParagraphCaption ParagraphNum ParagraphSentence Sentence Column Item ItemTitle ItemSentence Subitem1",
  "Subitem1Title TableStruct Table TableRow TableHeaderRow TableColumn Remarks List Sublist1 Ruby Sup Line QuoteStruct",
  "ArithFormula FigStruct AmendProvision NewProvision ArticleCaption RelatedArticleNum AppdxTableTitle TOCChapter Unknown",
].flatMap((names) => names.split(" "));
const OUTER = "Article Article Article Paragraph AppdxTable AppdxStyle TOC Preamble ChapterTitle Unknown".split(" ");
const ATTRIBUTES = [
  ...["", "1", "2_3", "4:9", "0", "-1", "1e9", "&#27;", "&#xD800;", "あ".repeat(3000)].map((num) => ` Num="${num}"`),
  ' rowspan="3" colspan="2"',
  ' rowspan="99999999" colspan="99999999"',
  "",
];
const WORD = "§";
const TEXTS = [
  WORD,
  WORD,
  WORD,
  `\n  ${WORD}\n`,
  `<![CDATA[${WORD}]]>`,
  `&#27;[2J${WORD}&#x9b;`,
  "削除",
  "前条",
  "<!-- -->",
  '<Fig src="./pict/&#xDC00;.jpg"/>',
];

const element = (tags, children) =>
  fc
    .tuple(fc.constantFrom(...tags), fc.constantFrom(...ATTRIBUTES), fc.array(children, { maxLength: 4 }))
    .map(([tag, attributes, inner]) => `<${tag}${attributes}>${inner.join("")}</${tag}>`);
const { node } = fc.letrec((tie) => ({
  node: fc.oneof(
    { maxDepth: 5, depthSize: "large" },
    fc.constantFrom(...TEXTS),
    element(INNER, tie("node")),
    element(INNER, tie("node")),
  ),
}));
const provisions = fc.array(element(OUTER, node), { maxLength: 4 }).map((all) => all.join(""));

/** Each mark becomes a word that stands nowhere else. */
function withWords(xml) {
  let count = 0;
  return xml.replaceAll(WORD, () => `W${count++}Z`);
}
const wordsIn = (text) => text.match(/W\d+Z/g) ?? [];
const FIRST = '<Article Num="1"><Paragraph><Sentence>見本</Sentence></Paragraph></Article>';

function readOrRefused(body) {
  try {
    return [
      ...documentsIn(
        Buffer.from(`<Law><LawBody>${body}</LawBody></Law>`),
        { abbr: "法令", id: "340CO0000000097" },
        "/xml",
      ),
    ];
  } catch (error) {
    if (error instanceof UnreadablePage) return undefined;
    throw error;
  }
}

test("a statute in any arrangement of elements is refused, or read with every word", () => {
  let read = 0;
  const property = fc.property(provisions, provisions, provisions, provisions, (main, inChapter, supplement, after) => {
    const body = withWords(
      `<MainProvision>${FIRST}${main}<Chapter>${inChapter}</Chapter></MainProvision><SupplProvision>${supplement}</SupplProvision>${after}`,
    );
    const documents = readOrRefused(body);
    if (!documents) return;
    read++;
    const held = new Set(wordsIn(JSON.stringify(documents)));
    // A chapter's title is held only as the place of its articles.
    const words = wordsIn(body.replace(/<ChapterTitle.*?<\/ChapterTitle>/gs, ""));
    expect(words.filter((word) => !held.has(word))).toEqual([]);
    expectFitToStore(documents);
  });
  fc.assert(property, RUNS);
  expect(read).toBeGreaterThan(RUNS.numRuns / 3);
});

test("an article's words are in that article and no other", () => {
  const property = fc.property(fc.array(node, { minLength: 1, maxLength: 5 }), (insides) => {
    const caption = "<ArticleCaption>（見本）</ArticleCaption>";
    const body = withWords(
      insides.map((inside, at) => `<Article Num="${at + 1}">${caption}${inside}</Article>`).join(""),
    );
    const documents = readOrRefused(`<MainProvision>${body}</MainProvision>`) ?? [];
    for (const [at, { docId, content }] of documents.entries())
      expect([docId, new Set(wordsIn(JSON.stringify(content)))]).toEqual([
        String(at + 1),
        new Set(wordsIn(body.split("</Article>")[at])),
      ]);
  });
  fc.assert(property, RUNS);
});
