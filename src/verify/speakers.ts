import type { Content } from "../model/document.ts";
import type { Kind } from "../model/kind.ts";
import { type Stretch, stretchesOf, voiceOf } from "../model/sections.ts";
import { plainText } from "../model/wording.ts";
import { comparable } from "./quotation-match.ts";

/** The comparable text of a document with several speakers, by who speaks. */
export interface Speakers {
  /** All but the claims. */
  own: string;
  /** The same, with the claims that the finding repeats. */
  withRecitals: string;
  /** By section. */
  claims: Map<string | undefined, string>;
}

export function speakersOf(kind: Kind, content: Content): Speakers {
  const { title, blocks } = content;
  const isClaim = ({ section }: { section?: string }): boolean => voiceOf(kind, section) === "claim";
  const textOf = (lines: Stretch[]): string => comparable(lines.map(({ text }) => text).join("\n"));
  const stretches = blocks.flatMap((block) => stretchesOf(kind, block));
  const claims = Map.groupBy(stretches.filter(isClaim), ({ section }) => section);
  return {
    own: comparable(`${title}\n${withoutClaims(kind, content)}`),
    withRecitals: comparable(plainText(blocks.filter((block) => !isClaim(block)))),
    claims: new Map([...claims].map(([section, lines]) => [section, textOf(lines)])),
  };
}

export function withoutClaims(kind: Kind, { blocks }: Content): string {
  return blocks
    .flatMap((block) => stretchesOf(kind, block))
    .flatMap(({ text, section }) => (voiceOf(kind, section) === "claim" ? [] : text))
    .join("\n");
}
