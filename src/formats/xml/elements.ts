import { Parser } from "htmlparser2";
import { LIMITS } from "../../support/limits.ts";
import { UnreadablePage } from "../unreadable.ts";

export interface Element {
  tag: string;
  attributes: Record<string, string>;
  children: (Element | string)[];
}

/** An element, and the containers around it, outermost first. Those hold no children. */
export interface Contained {
  element: Element;
  within: Element[];
}

const CHUNK_BYTES = 65_536;
const INDENTATION = /^[ \t\r\n]*\n[ \t\r\n]*$/;

/**
 * The elements that stand directly in `containers`, one at a time, so that a file of many megabytes is never a tree
 * in memory. Throws if a tag is left open, as in a file that is cut off.
 */
export function* elementsOf(xml: Uint8Array, containers: ReadonlySet<string>): Generator<Contained> {
  const within: Element[] = [];
  const open: Element[] = [];
  const ready: Contained[] = [];
  let text = "";
  const endText = (): void => {
    if (text && !INDENTATION.test(text)) open.at(-1)?.children.push(text);
    text = "";
  };
  const parser = new Parser(
    {
      onopentag(tag, attributes) {
        endText();
        if (within.length + open.length > LIMITS.pageNesting) throw new UnreadablePage("XML の入れ子が深すぎます");
        const element = { tag, attributes, children: [] };
        open.at(-1)?.children.push(element);
        (open.length === 0 && containers.has(tag) ? within : open).push(element);
      },
      ontext(more) {
        text += more;
      },
      onclosetag(tag, isImplied) {
        const isEmptyTag = parser.startIndex === lastOpenedAt;
        if (isImplied && (hasEnded || !isEmptyTag)) throw new UnreadablePage(`XML の <${tag}> が閉じていません`);
        endText();
        const element = open.pop();
        if (!element) within.pop();
        else if (open.length === 0) ready.push({ element, within: [...within] });
      },
      onopentagname() {
        lastOpenedAt = parser.startIndex;
      },
    },
    { xmlMode: true },
  );
  let lastOpenedAt = -1;
  let hasEnded = false;
  const decoder = new TextDecoder();
  for (let at = 0; at < xml.length; at += CHUNK_BYTES) {
    parser.write(decoder.decode(xml.subarray(at, at + CHUNK_BYTES), { stream: true }));
    yield* ready.splice(0);
  }
  hasEnded = true;
  parser.end();
}

export function childElements({ children }: Element): Element[] {
  return children.filter((child) => typeof child !== "string");
}
