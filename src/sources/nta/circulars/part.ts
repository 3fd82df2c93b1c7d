import { UnreadablePage } from "../../../formats/unreadable.ts";
import type { Content } from "../../../model/document.ts";
import { LIMITS } from "../../../support/limits.ts";

/** One document of a circular's page. */
export interface CircularPart {
  number: string;
  appendix?: boolean;
  content: Content;
  /** Where its links lead. */
  links: string[];
}

export function refuseTooManyClauses(count: number): void {
  if (count > LIMITS.pageClauses) throw new UnreadablePage(`1 ページの条項が ${LIMITS.pageClauses} を超えています`);
}
