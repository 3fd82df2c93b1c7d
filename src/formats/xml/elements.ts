import { Parser } from "htmlparser2";
import { withoutControls } from "../../japanese/fold.ts";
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

/**
 * The elements that stand directly in `containers`, one at a time, so that a file of many megabytes is never a tree
 * in memory. Throws if a tag is left open, as in a file that is cut off.
 */
export function* elementsOf(xml: Uint8Array, containers: ReadonlySet<string>): Generator<Contained> {
  const within: Element[] = [];
  const open: Element[] = [];
  const ready: Contained[] = [];
  let text = "";
  let elements = 0;
  const endText = (): void => {
    const parent = open.at(-1);
    // Spaces between two tags on a line can part words, but a line break there is only layout.
    if (parent && (/[^ \t\r\n]/.test(text) || (text && !text.includes("\n"))))
      parent.children.push(withoutControls(text));
    else if (within.length > 0 && text.trim())
      ready.push({ element: asElement(withoutControls(text)), within: [...within] });
    text = "";
  };
  const parser = new Parser(
    {
      onopentag(tag, attributes) {
        endText();
        for (const name in attributes) attributes[name] = withoutControls(attributes[name] as string);
        if (++elements > LIMITS.statuteElements)
          throw new UnreadablePage(`XML の要素の数が ${LIMITS.statuteElements} を超えています`);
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

/** Words that stand between the elements come as an element too, so that no reader loses them. */
export function childElements({ children }: Element): Element[] {
  return children.flatMap((child) => (typeof child !== "string" ? child : child.trim() ? asElement(child) : []));
}

function asElement(text: string): Element {
  return { tag: "#text", attributes: {}, children: [text] };
}
