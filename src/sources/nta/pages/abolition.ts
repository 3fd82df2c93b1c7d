import type { Content } from "../../../model/document.ts";

// The subject must be the document itself, and all of it: many texts tell of another rule's abolition.
const NOTICE =
  /(?:本|この)(?:事務運営指針|指針|(?:法令解釈)?通達|文書回答(?:事例)?|情報)(?:による(?:(?!のうち|一部)[^、。]){0,20}取扱い)?は、?(?:[^、。「]{0,20}(?:をもって|付けで|限りで?|に))?、?廃止(?:されています|されました|しました|しています|された。)/;
const OPENING_BLOCKS = 3;

/** Whether a document, or the 別紙 that holds its substance, opens with the Agency's notice that it was abolished. */
export function saysItIsAbolished({ blocks, abolished }: Content): boolean {
  if (abolished) return true;
  return blocks.some((block, at) => {
    const previous = blocks[at - 1];
    const isOpening = at < OPENING_BLOCKS || (previous?.type === "heading" && previous.text === "別紙");
    return isOpening && block.type === "paragraph" && NOTICE.test(block.text);
  });
}

/** The words in which a text says that the document which it opens was abolished. */
export function abolitionIn(text: string): string | undefined {
  return NOTICE.exec(text)?.[0];
}
