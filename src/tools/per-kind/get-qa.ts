import { citationOf } from "../../citations/keys.ts";
import { type References, readReferences } from "../../citations/references.ts";
import { getLawAction } from "../../library/actions.ts";
import { isStored, obtainDocument, typedId } from "../../library/documents/by-id.ts";
import type { Library } from "../../library/library.ts";
import { datesOf } from "../../model/dates.ts";
import type { Block } from "../../model/document.ts";
import { blockLines } from "../../model/wording.ts";
import { escaped, inMarkdown, quoted } from "../../render/markdown.ts";
import { pageOfText } from "../../render/paging.ts";
import { provenanceOf } from "../../render/provenance.ts";
import { SHOWN } from "../../render/shown.ts";
import { kindNamed } from "../../sources/index.ts";
import { BOOKS } from "../../sources/nta/circulars/books.ts";
import { withoutPart } from "../../sources/nta/circulars/clause-number.ts";
import { QA_TOPICS } from "../../sources/nta/qa.kind.ts";
import { unlessEmpty } from "../../support/arrays.ts";
import { argumentName, worded } from "../../support/audience.ts";
import type { NextAction } from "../../support/errors.ts";
import { invalid } from "../../support/invalid-argument.ts";
import { validate } from "../definition/params.ts";
import { format, page } from "../definition/shared-params.ts";
import { defineTool } from "../definition/tool.ts";
import { foldedId } from "../definition/values.ts";

const ID_PARTS = {
  topic: { type: "string", values: QA_TOPICS, description: "税目" },
  category: { type: "string", description: "カテゴリの番号（02、14a など）" },
  id: { type: "string", description: "事例の番号（19、11-2 など）" },
} as const;

const ID_EXAMPLE = "検索結果に出る ID を、houki-nta get qa shohi/02/19 のように渡してください。";

export const getQa = defineTool({
  name: "nta_get_qa",
  usage: "get qa <topic>/<category>/<id>",
  examples: ["get qa shohi/02/19"],
  title: "質疑応答事例を読む",
  description:
    "質疑応答事例の照会要旨・回答要旨・関係法令通達を返す。nta_search_qa の docId（shohi/02/19）か、それを分けた topic・category・id を渡す。DB に無ければ国税庁サイトから取得する。",
  help: "照会要旨、回答要旨、関係法令通達を表示します。DB に無ければ国税庁サイトから取得します。",
  params: {
    ...ID_PARTS,
    docId: {
      type: "string",
      description: "検索結果の docId（shohi/02/19）。topic・category・id の代わりに渡せる",
      help: "引数の代わりに渡せる ID（shohi/02/19）",
    },
    format,
    page,
  },
  reach: "live",
  async run(args, context) {
    const opened = await obtainDocument(context.library, "qa", await docIdOf(idPartsIn(args), context.library));
    const [topic, category, id] = opened.docId.split("/");
    const { title, asOf = null } = opened.content;
    const { blocks, before, next, ...paging } = pageOfText("nta_get_qa", opened.content.blocks, args, context);
    if (args.format === "markdown") {
      return inMarkdown(opened, blocks, {
        head: [`# ${escaped(title)}`, quoted(`税目: ${topic} / カテゴリ: ${category} / 事例番号: ${id}`)],
        closing: [asOf && `## 注記（国税庁）\n\n${escaped(asOf)}`],
      });
    }
    const references = readReferences(partsOf(opened.content.blocks, []).relatedLaws);
    return {
      [SHOWN]: { opened, blocks },
      citation: citationOf(opened),
      qa: {
        topic,
        category,
        id,
        title,
        ...partsOf(blocks, before),
        notice: asOf,
        basisDate: datesOf(opened.content).basisDate,
        sourceUrl: opened.url,
        fetchedAt: opened.fetchedAt,
      },
      ...paging,
      ...provenanceOf(opened),
      legal_status: kindNamed("qa").legal,
      related_laws: unlessEmpty(references.laws),
      related_tsutatsu: unlessEmpty(references.circulars),
      next_actions: unlessEmpty([...next, ...actionsFor(references)]),
    };
  },
});

type IdParts = Record<keyof typeof ID_PARTS, string>;

/** The three parts, which are all required unless `docId` gives them. */
function idPartsIn({ docId, topic, category, id }: Partial<IdParts> & { docId?: string }): IdParts {
  const required = {
    topic: { ...ID_PARTS.topic, required: true },
    category: { ...ID_PARTS.category, required: true },
    id: { ...ID_PARTS.id, required: true },
  } as const;
  if (docId === undefined) return validate(required, { topic, category, id });
  const parts = typedId("qa", docId).split("/");
  const hint = worded({
    programs: "docId（例: shohi/02/19）だけを渡すか、topic・category・id の 3 つを渡してください。",
    people: ID_EXAMPLE,
  });
  if (parts.length !== 3) throw invalid("docId", docId, "税目/カテゴリ/番号 の形で指定してください", hint);
  if ([topic, category, id].some((part, index) => part !== undefined && part !== parts[index]))
    throw invalid("docId", docId, `${["topic", "category", "id"].map(argumentName).join("・")} と一致しません`, hint);
  return validate(required, { topic: parts[0], category: parts[1], id: parts[2] });
}

async function docIdOf(args: IdParts, library: Library): Promise<string> {
  try {
    return `${args.topic}/${padded("category", args.category)}/${padded("id", args.id)}`;
  } catch (error) {
    const typed = foldedId(`${args.topic}/${args.category}/${args.id}`);
    // Keys ignore leading zeros, which would let 002 pass for 02.
    if (/\/0\d\d/.test(typed) || !(await isStored(library, "qa", typed))) throw error;
    return typed;
  }
}

function padded(path: string, value: string): string {
  const id = foldedId(value);
  if (/^\d{1,2}(?:[a-z]|-\d{1,2})?$/.test(id)) return id.replace(/^\d(?!\d)/, "0$&");
  throw invalid(
    path,
    value,
    "1～2 桁の番号（枝番は 14a、11-2 の形）で指定してください",
    worded({
      programs: "nta_search_qa の docId が「shohi/02/19」なら、category は 02、id は 19 です。",
      people: ID_EXAMPLE,
    }),
  );
}

type Parts = Record<"question" | "answer" | "relatedLaws", string[]>;

const PART_HEADINGS: [RegExp, keyof Parts][] = [
  [/^【照会/, "question"],
  [/^【回答/, "answer"],
  [/^【関係/, "relatedLaws"],
];

function partsOf(blocks: Block[], before: Block[]): Parts {
  const parts: Parts = { question: [], answer: [], relatedLaws: [] };
  let current: keyof Parts = "question";
  for (const [index, block] of [...before, ...blocks].entries()) {
    const opened = block.type === "heading" && PART_HEADINGS.find(([pattern]) => pattern.test(block.text))?.[1];
    if (opened) current = opened;
    else if (index >= before.length) parts[current].push(...blockLines(block));
  }
  return parts;
}

/** Only for what can be opened as cited: a current statute's article, or a clause of a circular that we can hold. */
function actionsFor({ laws, circulars }: References): NextAction[] {
  const actions = [
    ...laws
      .filter(
        ({ law_name, article }) => article && /(?:法|令|規則|法律)$/.test(law_name) && !/^旧|改正前/.test(law_name),
      )
      .map(({ law_name, article, paragraph, item }) => getLawAction(law_name, { article, paragraph, item })),
    ...circulars
      .filter(({ name, clause }) => clause && BOOKS.some(({ formal, basic }) => basic && formal === name))
      .map(({ name, clause = "" }) => ({
        action: "nta_get_tsutatsu",
        reason: "通達の本文を読めます",
        example: { name, clause: withoutPart(clause) },
      })),
  ];
  return [...new Map(actions.map((action) => [JSON.stringify(action), action])).values()];
}
