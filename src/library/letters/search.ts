import { partsOf } from "../../model/addresses.ts";
import { plainText } from "../../model/wording.ts";
import { contentOf, type DocumentRow } from "../../store/documents.ts";
import type { Store } from "../../store/store.ts";
import { shortened } from "../../support/text.ts";
import type { CitedDocuments } from "../cited-documents.ts";
import type { Verdict } from "../verdict.ts";
import type { LetterTarget } from "./target.ts";

const SNIPPET_LENGTH = 130;

/** What a search shows for a keyword that cites a letter. */
export function citedLetters(
  store: Store,
  { letter, address: typed }: LetterTarget,
  rows: DocumentRow[],
  { citation, address, note }: Verdict,
): CitedDocuments {
  const ids = rows.map(({ id }) => id);
  const [id] = ids;
  // Words that are no letter's title were simply words to search for.
  if (id === undefined) return { ids, absence: letter.number || letter.name ? `${citation}: ${note}。` : undefined };
  if (address === undefined) return { ids, absence: typed && note ? `${note}。` : undefined };
  const { blocks } = contentOf(store, id);
  const part = partsOf(blocks).find(({ name }) => name === address);
  const text = plainText(blocks.slice(part?.start, part?.end)).replaceAll("\n", " ");
  const snippet = shortened(text, SNIPPET_LENGTH);
  return { ids, paragraph: { address, snippet } };
}
