import { fold } from "./fold.ts";

export interface Span {
  start: number;
  end: number;
}

export interface Quotation extends Span {
  text: string;
}

const LONGEST_QUOTATION = 4_000;
const REACH = 160;
// Brackets also mark terms and names. Something this short is a quotation only when the sentence says so.
const SHORTEST_UNANNOUNCED = 10;
const SAYS_SO =
  /^\s*(?:と|旨)[、\s]*(?:の?(?:定め|規定|記載|記述|明記|説明|明示)|され|あ[りるっ]|述べ|書[いか]|して(?:い|お)|示|解説|い[うっ]て)/;
const SOURCE_FOLLOWS = /^[\s。]*(?:[(（[［〔【]|[-―—]{1,2}|出典[:：]?)\s*(?:(?:出典|根拠|参照|国税庁)[:：\s「]*)*$/;
const SPEAKER_FOLLOWS = /^\s*と(?:いう|する|の)?(?:の[がは]|定める|規定する)?[、\s]*$/;
const ANNOUNCES = /(?:次|以下|下記|こう)[^。]{0,30}[。:：]?[\s>]*$|^[^。]{0,60}[:：][\s>]*$/;
const OMISSION = /[(（〔[]?\s*(?:中略|前略|後略)\s*[)）〕\]]?|[(（〔[]略[)）〕\]]|…+|‥+|・{3,}|\.{3,}/;

/** The outermost 「…」 of a text. An opening bracket that is never closed is passed over. */
export function quotationsIn(text: string): Quotation[] {
  const found: Quotation[] = [];
  const open: number[] = [];
  for (const { 0: mark, index } of text.matchAll(/[「」｢｣]/g)) {
    if (mark === "「" || mark === "｢") {
      open.push(index);
      continue;
    }
    const start = open.pop();
    if (start === undefined || index - start > LONGEST_QUOTATION) continue;
    while ((found.at(-1)?.start ?? -1) > start) found.pop();
    found.push({ start, end: index + 1, text: text.slice(start + 1, index) });
  }
  return found;
}

/**
 * For each quotation, the citations that it is attributed to: the source named right after it, or else those named
 * last before it in its sentence. `citations` are in order.
 */
export function attributions<Cited extends Span>(
  text: string,
  citations: Cited[],
): { quotation: Quotation; sources: Cited[] }[] {
  const all = quotationsIn(text);
  const holders = new Map<Cited, Quotation>();
  let at = 0;
  for (const citation of citations) {
    while ((all[at]?.end ?? Number.POSITIVE_INFINITY) <= citation.start) at++;
    const quotation = all[at];
    if (quotation && quotation.start < citation.start) holders.set(citation, quotation);
  }
  // Brackets round a citation and its title name a document; they quote nothing.
  const naming = new Set(
    [...holders].flatMap(([{ start }, quotation]) =>
      start - quotation.start <= 1 && !/。/.test(quotation.text) ? quotation : [],
    ),
  );
  const outside = citations.filter(
    (citation) => !holders.has(citation) || naming.has(holders.get(citation) as Quotation),
  );
  const taken = new Set<Cited>();
  let next = 0;
  return all.flatMap((quotation) => {
    while ((outside[next]?.start ?? Number.POSITIVE_INFINITY) < quotation.end) next++;
    if (naming.has(quotation)) return [];
    const after = outside[next];
    const gap = after && after.start - quotation.end < 30 ? text.slice(quotation.end, after.start) : "×";
    const isSourced =
      (SOURCE_FOLLOWS.test(gap) && !/\n\s*[-(（]/.test(gap.replace(/\n\s*[(（](?=出典|$)/, ""))) ||
      SPEAKER_FOLLOWS.test(gap);
    const isAnnounced = SAYS_SO.test(text.slice(quotation.end, quotation.end + 12));
    if (quotation.text.length < SHORTEST_UNANNOUNCED && !isAnnounced && !/\d|[０-９]/.test(quotation.text)) return [];
    const before = outside[next - 1];
    const sources = isSourced
      ? listFrom(text, outside, next, 1)
      : before && !taken.has(before) && leadsTo(text, before, quotation)
        ? listFrom(text, outside, next - 1, -1)
        : [];
    if (isSourced) for (const source of sources) taken.add(source);
    return sources.length > 0 ? [{ quotation, sources }] : [];
  });
}

function leadsTo(text: string, citation: Span, quotation: Quotation): boolean {
  if (quotation.start - citation.end > LONGEST_QUOTATION) return false;
  const between = text.slice(citation.end, quotation.start).replace(/「[^「」]*」|[(（][^()（）]*[)）]/g, "");
  if (between.length > REACH) return false;
  const [sentence = "", ...later] = between
    .split(/。|\n\s*\n|\n(?=\s*(?:[-*・●■#]|\d+[.．)）]))/)
    .filter((part, index) => index === 0 || /[^\s>]/.test(part));
  const hasEnded = between.includes("。") || later.length > 0;
  return (
    !hasEnded ||
    (later.length === 0 && ANNOUNCES.test(sentence)) ||
    (later.length === 1 && /^\s*(?:同|この|そこ)/.test(later[0] ?? ""))
  );
}

/** A citation with those that are listed together with it. */
function listFrom<Cited extends Span>(text: string, citations: Cited[], from: number, step: 1 | -1): Cited[] {
  const list = [citations[from] as Cited];
  for (let at = from + step; citations[at] && list.length < 20; at += step) {
    const [left, right] = (step > 0 ? [citations[at - 1], citations[at]] : [citations[at], citations[at + 1]]) as [
      Cited,
      Cited,
    ];
    if (
      !/^[ 　]*(?:[、,，・]|及び|および|と|や|又は)?[ 　]*$/.test(
        text.slice(left.end, Math.min(right.start, left.end + 8)),
      )
    )
      break;
    list.push(citations[at] as Cited);
  }
  return list;
}

/** A text as quotations are compared: width, spacing, line breaks and the kind of bracket do not count. */
export function comparable(text: string): string {
  return fold(text.replace(/^[ \t]*>/gm, ""))
    .replace(/[\s「」『』|]+|\[画像: ?|\]/g, "")
    .replace(/(?<!\d),|,(?!\d)/g, "、")
    .replace(/(?<=\d),(?=\d)/g, "");
}

/** The comparable pieces of a quotation, between its marks of omission. */
export function piecesOf(quotation: string): string[] {
  return quotation
    .split(OMISSION)
    .map((piece) => comparable(piece).replace(/^[、。]|[、。]$/g, ""))
    .filter(Boolean);
}

/** Whether the pieces stand in a comparable text, in order. A quotation may leave out the 《titles》 of provisions. */
export function standsIn(pieces: string[], text: string): boolean {
  const holds = (haystack: string): boolean => {
    let at = 0;
    return pieces.every((piece) => {
      at = indexOfWhole(haystack, piece, at);
      if (at < 0) return false;
      at += piece.length;
      return true;
    });
  };
  return holds(text) || holds(text.replace(/《[^《》]*》|≪[^≪≫]*≫|\(\([^()]*\)\)/g, ""));
}

// 0万円 does not stand in 10万円.
function indexOfWhole(text: string, piece: string, from: number): number {
  let at = text.indexOf(piece, from);
  while (
    at > 0 &&
    /^\d\d$/.test(text.charAt(at - 1) + piece.charAt(0)) &&
    /^\d+(?:[万億千円%割年日泊人]|分の|か月)/.test(piece)
  )
    at = text.indexOf(piece, at + 1);
  return at;
}

/** The sentence of a text that shares the most pairs of characters with a quotation. */
export function closestSentence(
  pieces: string[],
  sentences: { text: string; comparable: string }[],
): string | undefined {
  const joined = pieces.join("").slice(0, 200);
  const pairs = [...new Set(Array.from({ length: joined.length - 1 }, (_, at) => joined.slice(at, at + 2)))];
  let best: { text: string; shared: number } | undefined;
  for (const sentence of sentences) {
    const shared =
      pairs.filter((pair) => sentence.comparable.includes(pair)).length / (1 + sentence.comparable.length / 2_000);
    if (!best || shared > best.shared) best = { text: sentence.text, shared };
  }
  return best?.text;
}
