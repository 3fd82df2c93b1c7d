import { Html, sourceOf } from "./markup.ts";

/** What a stretch of a line is wrapped in. */
export interface Mark {
  start: number;
  end: number;
  open: Html;
  close: string;
  /** The tags stand in place of the words, as an image does. */
  hidesText?: boolean;
}

/** A text with its marks. Where two cross, the one that comes later in the list is cut, so that the tags nest. */
export function marked(text: string, marks: Mark[]): Html {
  const ranked = marks
    .map((mark, rank) => ({ ...mark, rank, start: Math.max(0, mark.start), end: Math.min(text.length, mark.end) }))
    .filter(({ start, end }) => start < end);
  const starting = Map.groupBy(ranked, ({ start }) => start);
  const cuts = [...new Set([...starting.keys(), ...ranked.map(({ end }) => end), text.length])].sort((a, b) => a - b);
  let [source, at] = ["", 0];
  let open: typeof ranked = [];
  for (const cut of cuts) {
    if (!open.some(({ hidesText }) => hidesText)) source += sourceOf(text.slice(at, cut));
    const next = [...open.filter(({ end }) => end > cut), ...(starting.get(cut) ?? [])].sort((a, b) => a.rank - b.rank);
    let kept = 0;
    while (kept < open.length && open[kept] === next[kept]) kept++;
    for (const mark of open.slice(kept).reverse()) source += mark.close;
    for (const mark of next.slice(kept)) source += mark.open.source;
    [open, at] = [next, cut];
  }
  return new Html(source);
}

export function element(name: "u" | "b", start: number, end: number): Mark {
  return { start, end, open: new Html(`<${name}>`), close: `</${name}>` };
}

/** A response's text in which one tag of our own marks words, such as `<u>` in a 新旧対照表. */
export function withTag(name: "u" | "b", text: string, plain = (words: string): string => words): Html {
  const pieces = text.split(new RegExp(`<${name}>(.*?)</${name}>`, "s")).map((piece) => sourceOf(plain(piece)));
  return new Html(pieces.map((piece, index) => (index % 2 ? `<${name}>${piece}</${name}>` : piece)).join(""));
}
