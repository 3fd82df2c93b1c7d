import type { Block, Underlined } from "../model/document.ts";

/** A text with its underlined words in `<u>`. `escape` is for a format in which the text could be taken for markup. */
export function withUnderlines(
  { text, underlined = [] }: Underlined,
  escaped = (part: string): string => part,
): string {
  let marked = "";
  let at = 0;
  for (const [start, end] of underlined) {
    marked += `${escaped(text.slice(at, start))}<u>${escaped(text.slice(start, end))}</u>`;
    at = end;
  }
  return marked + escaped(text.slice(at));
}

export function underlinesShown(blocks: Block[]): Block[] {
  return blocks.map((block) =>
    block.type === "paragraph" && block.underlined
      ? { ...block, text: withUnderlines(block), underlined: undefined }
      : block,
  );
}
