import type { Span } from "../citations/lists.ts";

const OPENERS = "(「『";
const CLOSERS = ")」』";
const LONGEST_TITLE = 80;

/** A span of width-folded text, widened or narrowed so that it cuts no pair of brackets. */
export function balanced(text: string, span: Span): Span {
  let { start, end } = span;
  const open: number[] = [];
  for (let at = span.start; at < span.end; at++) {
    const kind = CLOSERS.indexOf(text.charAt(at));
    if (OPENERS.includes(text.charAt(at))) open.push(at);
    if (kind < 0 || open.pop() !== undefined) continue;
    const from = Math.max(0, start - LONGEST_TITLE);
    const lead = text.slice(from, start);
    const opener = lead.lastIndexOf(OPENERS.charAt(kind));
    start = opener > lead.lastIndexOf("\n") ? from + opener : at + 1;
  }
  for (const at of open.reverse()) {
    if (text.charAt(end) !== CLOSERS.charAt(OPENERS.indexOf(text.charAt(at)))) return { start: at + 1, end };
    end++;
  }
  return { start, end };
}
