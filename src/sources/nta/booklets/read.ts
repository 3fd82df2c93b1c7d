import { readPdf } from "../../../formats/pdf/read.ts";
import { firstDateIn } from "../../../japanese/dates.ts";
import type { Document } from "../../../model/document.ts";
import type { EntryFiles, Reading } from "../../../model/entry.ts";
import { inEdition } from "../../../model/ids.ts";
import { unlessEmpty } from "../../../support/arrays.ts";
import { isPdf } from "../../../support/paths.ts";
import { editionOnCover, latestEditionIn } from "./edition.ts";
import { type BookletSection, readBooklet } from "./questions.ts";
import { type Booklet, bookletNamed, questionId } from "./table.ts";

const UNDIVIDED = "この部分はページごとに収録しました";

/** The questions of a booklet. */
export function readQuestions(entry: EntryFiles): Promise<Reading> {
  const booklet = bookletNamed(entry.collection.id) as Booklet;
  const superseded = booklet.supersededBy && `過去の版です。現在の版は ${booklet.supersededBy} で確かめてください。`;
  return readSections(entry, booklet.word ?? "問", (document, { type, number }) => {
    if (type !== "question")
      return { ...document, docId: booklet.name + document.docId, content: { ...document.content, superseded } };
    const docId = questionId(booklet, number.replaceAll("の", "-"));
    const { asOf } = document.content;
    const content = {
      ...document.content,
      place: [booklet.name, ...(document.content.place ?? [])],
      citedAs: docId,
      superseded,
    };
    return { ...document, docId, alias: asOf && inEdition(docId, asOf), content };
  });
}

/** The clauses of a circular that is published as a PDF. */
export function readClauses(entry: EntryFiles): Promise<Reading> {
  return readSections(entry, "", (document) => document);
}

async function readSections(
  entry: EntryFiles,
  word: string,
  finish: (document: Document, section: BookletSection) => Document,
): Promise<Reading> {
  const { collection, listed } = entry;
  const file = await entry.file();
  if (!isPdf(listed.path))
    return { documents: [], unplaced: [`${collection.label}へのリンクが見つからないため、現在の版が分かりません`] };
  const { sections, cover, problems } = readBooklet(await readPdf(file.body));
  const asOf = (editionOnCover(cover) ?? latestEditionIn(listed.label))?.name;
  const documents = sections.map((section) => {
    const { type, number, page, content } = section;
    const named = {
      question: { docId: number, title: content.title },
      front: { docId: "前文", title: `${collection.label}（表紙・凡例）` },
      page: { docId: `〔${page}ページ〕`, title: `${collection.label}（PDF の ${page} ページ）` },
    }[type];
    const document = {
      kind: collection.kind,
      taxonomy: collection.id,
      docId: named.docId,
      path: listed.path,
      viewPath: `${listed.path}#page=${page}`,
      appendix: type !== "question",
      content: { ...content, title: named.title, asOf, issuedAt: firstDateIn(asOf ?? "") },
    };
    return finish(document, section);
  });
  const unplaced = problems.map(
    ({ number, problem }) => `${number ? `${word}${number}: ` : ""}${problem}。${UNDIVIDED}`,
  );
  return { documents, unplaced: unlessEmpty(unplaced) };
}
