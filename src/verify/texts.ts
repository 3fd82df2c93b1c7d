import { leadInOf, type Part, partsOf } from "../model/addresses.ts";
import type { Content, KindName } from "../model/document.ts";
import { plainText, wholeText } from "../model/wording.ts";
import { kindNamed } from "../sources/index.ts";
import { contentOf, type DocumentRow } from "../store/documents.ts";
import type { Store } from "../store/store.ts";
import { comparable } from "./quotation-match.ts";
import { type Speakers, speakersOf, withoutClaims } from "./speakers.ts";

// A blank form holds none of the words that people quote.
const FORM = /様式|書式|(?:申出|申請|届出|通知|確認|明細)書/;

/** A cited document's text in the forms that the checks compare. Each is worked out when first needed. */
export class CitedText {
  private readonly known = new Map<string, unknown>();

  /** `name` tells it from every other text of one check. */
  constructor(
    readonly name: string,
    readonly row: Pick<DocumentRow, "kind" | "docId" | "taxonomy">,
    private readonly load: () => Content,
  ) {}

  get kind(): KindName {
    return this.row.kind;
  }

  get content(): Content {
    return this.once("content", this.load);
  }

  /** What the document itself says, without the parties' claims. */
  get ownWords(): string {
    const kind = kindNamed(this.kind);
    return kind.sections.length === 0 ? this.body : this.once("own", () => withoutClaims(kind, this.content));
  }

  get whole(): string {
    return this.once("whole", () => comparable(wholeText(this.content)));
  }

  get body(): string {
    return this.once("body", () => plainText(this.content.blocks) || this.content.title);
  }

  get parts(): Part[] {
    return this.once("parts", () => partsOf(this.content.blocks));
  }

  get speakers(): Speakers {
    return this.once("speakers", () => speakersOf(kindNamed(this.kind), this.content));
  }

  /** Some of the document is on dead pages or only in a PDF, or we hold only its summary. */
  get isPartial(): boolean {
    const { attachesLeaflets, isSummaryOnly } = kindNamed(this.kind);
    const { blocks, pdfs = [], missingParts } = this.content;
    const isInPdf = blocks.length === 0 || (!attachesLeaflets && pdfs.some(({ title }) => !FORM.test(title)));
    return missingParts !== undefined || isInPdf || (isSummaryOnly?.(this.content) ?? false);
  }

  /** The comparable text of one part with its lead-in, or undefined if no part has that name. */
  within(address: string): string | undefined {
    return this.once(`part ${address}`, () => {
      const { blocks } = this.content;
      const part = this.parts.find(({ name }) => name === address);
      return part && comparable(plainText([...leadInOf(blocks, part), ...blocks.slice(part.start, part.end)]));
    });
  }

  private once<Value>(name: string, make: () => Value): Value {
    if (!this.known.has(name)) this.known.set(name, make());
    return this.known.get(name) as Value;
  }
}

export type TextReader = (row: DocumentRow) => CitedText;

/** Reads each document at most once in a check. */
export function textsIn(store: Store): TextReader {
  const texts = new Map<number, CitedText>();
  return (row) =>
    texts.getOrInsertComputed(row.id, () => new CitedText(String(row.id), row, () => contentOf(store, row.id)));
}
