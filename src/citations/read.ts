import { foldCited } from "../japanese/fold.ts";
import {
  type ClauseCitation,
  clausesAt,
  ownClausesAt,
  remarkClausesAt,
  siblingClausesAt,
  unreadableClauseAt,
} from "./clauses.ts";
import type { DocumentCitation } from "./documents.ts";
import { documentCitationsIn } from "./documents.ts";
import { type LawCitation, provisionsAt } from "./laws.ts";
import { nameBefore } from "./names.ts";
import { type Defaults, Shorthand } from "./shorthand.ts";
import { placedInStatute } from "./supplements.ts";
import { taxAnswersAt } from "./tax-answers.ts";

export type Citation = ClauseCitation | LawCitation | DocumentCitation;

export interface ReadingContext extends Defaults {
  inTaxAnswer?: boolean;
  /** Of the document that the text is. A booklet cites its own questions by bare number. */
  taxonomy?: string;
  /** The text is to be checked, so a number after a book's name is a citation even if we cannot read it. */
  isDraft?: boolean;
}

// Where a cited number can begin. Names are many and numbers few, so the name is read backwards from here.
const ANCHOR =
  /第[一二三四五六七八九十百千]{1,8}条|[第旧]?\d+|[別付]表|附則|前文|別紙|〔参考〕|課税物件表|非課税[文-]|(?<=法)通則|(?<=基通)[^\d\s]{2,12}一覧表|総則(?=の?第?[\d一二三四五六])|第?[一二三四五六七八九十百](?<=[通達人得渡続式泉て)」』][ の:(「]?第?.)/g;

/** Every citation of a clause, a statute or another document in a text, in order. Offsets are those of `original`. */
export function readCitations(original: string, context: ReadingContext = {}): Citation[] {
  const text = foldCited(original);
  const shorthand = new Shorthand(text, context);
  const found: Citation[] = [];
  let lastClause: ClauseCitation | undefined;

  function listAt(part: string, at: number, floor: number): Citation[] {
    const name = nameBefore(part, at, floor, shorthand.meaning);
    // A statute that we do not know is cited in short too, and a checker must see it: 海上運送法2⑤.
    if (context.isDraft && name?.type === "law" && !name.isVague && part.endsWith(name.name, at))
      name.takesBareNumber ||= name.name.length > 2;
    const readList = name?.type === "law" ? provisionsAt : clausesAt;
    const named: Citation[] = name ? readList(part, at, name) : [];
    if (name && context.isDraft && named.length === 0) named.push(...unreadableClauseAt(part, at, name));
    if (name && named[0]) shorthand.note(name, named[0].end);
    // A number that stands right after a name is that name's, even if we cannot read it.
    if (named.length > 0 || (name && !/[\s(:「|]/.test(part.charAt(at - 1)))) return named;
    const answers = taxAnswersAt(part, at, floor, context.inTaxAnswer);
    if (answers.length > 0) return answers;
    if (context.book) {
      const remarked = lastClause ? remarkClausesAt(part, at, lastClause) : [];
      return remarked.length > 0 ? remarked : ownClausesAt(part, at, context.book);
    }
    return lastClause ? siblingClausesAt(part, at, lastClause) : [];
  }

  function scan(from: number, to: number): void {
    const part = text.slice(0, to);
    for (let floor = from, at = from; ; ) {
      ANCHOR.lastIndex = at;
      const anchor = ANCHOR.exec(part);
      if (!anchor) return;
      at = ANCHOR.lastIndex;
      for (const [index, citation] of listAt(part, anchor.index, floor).entries()) {
        // A remark between the items of a list can cite too: 第33条(第33条の2第2項において準用する…)、第34条.
        if (index > 0 && citation.start - floor > 8) scan(floor, citation.start);
        found.push(citation.type === "law" && context.act ? placedInStatute(citation, context.act) : citation);
        if (citation.type === "clause") lastClause = citation;
        at = floor = citation.end;
      }
    }
  }

  scan(0, text.length);
  const declared = documentCitationsIn(text, context.taxonomy);
  return declared.length === 0 ? found : withoutOverlaps([...declared, ...found]);
}

/** In order. Of two that overlap, the one that starts first stays, or else the longer. */
function withoutOverlaps(citations: Citation[]): Citation[] {
  let end = 0;
  return citations
    .sort((a, b) => a.start - b.start || b.end - a.end)
    .filter((citation) => {
      const isClear = citation.start >= end;
      if (isClear) end = citation.end;
      return isClear;
    });
}
