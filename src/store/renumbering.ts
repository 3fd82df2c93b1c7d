import { keyOf, targetOf } from "../citations/keys.ts";
import { lettersOf, likeness, pairsOf } from "../japanese/likeness.ts";
import type { Content, Document } from "../model/document.ts";
import { inEdition, namesEdition } from "../model/ids.ts";
import { plainText } from "../model/wording.ts";
import { documentByKey, documentOf, documentsOf } from "./documents.ts";
import { dropShelves } from "./shelves.ts";
import type { Store } from "./store.ts";

// A new edition of a booklet renumbers its questions. A history belongs to a question's wording, not to its number.

const SAME_QUESTION = 0.55;
/** Decides between questions that are otherwise as alike. */
const SAME_NUMBER = 0.02;
const MOST_COMPARISONS = 250_000;
const COMPARED_LENGTH = 1_000;

/** Gives the stored questions of a booklet the ids that they have in a newer edition, before that is stored. */
export function followRenumbering(store: Store, newer: Document[]): void {
  const [first] = newer;
  if (!first) return;
  const stored = documentsOf(store, first.kind, first.taxonomy).map((row) => documentOf(store, row));
  const moves = [...renumberings(stored, newer)].map(([document, docId]) => ({
    id: documentByKey(store, keyOf(document))?.id ?? 0,
    moved: { ...document, docId },
  }));
  // Keys are unique, and two questions can swap theirs.
  for (const { id } of moves) store.run("UPDATE documents SET key = '#' || id WHERE id = ?", id);
  const sql = "UPDATE documents SET key = ?, target = ?, docId = ? WHERE id = ?";
  for (const { id, moved } of moves) store.run(sql, keyOf(moved), targetOf(moved), moved.docId, id);
  dropShelves(store, first.kind);
}

/**
 * The new id of each older question whose id changes. One that has gone keeps its number, with its edition after it
 * if another question now has that number.
 */
export function renumberings<Older extends Document>(older: Older[], newer: Document[]): Map<Older, string> {
  const isQuestion = ({ appendix }: Document): boolean => !appendix;
  const successors = pairedByWording(older.filter(isQuestion), newer.filter(isQuestion));
  const taken = new Set(newer.filter(isQuestion).map(({ docId }) => docId));
  const inUse = new Set([...taken, ...older.map(({ docId }) => docId)]);
  const moves = new Map<Older, string>();
  for (const document of older) {
    let docId = successors.get(document)?.docId ?? document.docId;
    if (!successors.has(document) && taken.has(docId)) {
      const id = document.content.citedAs ?? docId;
      const first = inEdition(id, document.content.asOf ?? "旧版");
      docId = first;
      for (let repeat = 2; inUse.has(docId); repeat++) docId = first.replace(/〕$/, `その${repeat}〕`);
      inUse.add(docId);
    }
    if (docId !== document.docId) moves.set(document, docId);
  }
  return moves;
}

/** Each older question with the newer one that it became, the most alike first. */
function pairedByWording<Older extends Document>(older: Older[], newer: Document[]): Map<Older, Document> {
  const pairs = new Map<Older, Document>();
  const unpaired = new Set(newer);
  const pair = (before: Older, after: Document): void => {
    if (!pairs.has(before) && unpaired.delete(after)) pairs.set(before, after);
  };
  const wordingOf = ({ content }: Document): string => lettersOf(content.title + plainText(content.blocks));
  const byWording = Map.groupBy(newer, wordingOf);
  for (const keepsId of [true, false])
    for (const before of older.toSorted((a, b) => Number(namesEdition(a.docId)) - Number(namesEdition(b.docId))))
      for (const after of byWording.get(wordingOf(before)) ?? [])
        if (!keepsId || after.docId === before.docId) pair(before, after);
  const [from, to] = [older.filter((each) => !pairs.has(each)), [...unpaired]];
  const isTooMany = from.length * to.length > MOST_COMPARISONS;
  const traits = new Map([...from, ...to].map((document) => [document, traitsOf(document.content)]));
  const scored = from.flatMap((before) =>
    to.flatMap((after) => {
      const keepsId = before.docId === after.docId;
      if (isTooMany && !keepsId) return [];
      const score = alikeness(traits.get(before) as Traits, traits.get(after) as Traits) + (keepsId ? SAME_NUMBER : 0);
      return score >= SAME_QUESTION ? { before, after, score } : [];
    }),
  );
  for (const { before, after } of scored.sort((a, b) => b.score - a.score)) pair(before, after);
  return pairs;
}

type Traits = Record<"title" | "question" | "answer", Set<string>>;

function traitsOf({ title, blocks, revisions = [] }: Content): Traits {
  const heading = blocks.findIndex(({ type }) => type === "heading");
  const asked = plainText(blocks.slice(0, heading < 0 ? undefined : heading));
  const question = revisions.reduce((text, tag) => text.replace(tag, ""), asked) || title;
  const answer = plainText(blocks.slice(heading + 1));
  return {
    title: pairsOf(title),
    question: pairsOf(question.slice(0, COMPARED_LENGTH)),
    answer: pairsOf(answer.slice(0, COMPARED_LENGTH)),
  };
}

/** What is asked counts for more than the answer, which an amendment can replace altogether. */
function alikeness(a: Traits, b: Traits): number {
  return (
    0.35 * likeness(a.title, b.title) + 0.4 * likeness(a.question, b.question) + 0.25 * likeness(a.answer, b.answer)
  );
}
