import type { Content } from "../../../model/document.ts";

/** One document of a circular's page. */
export interface CircularPart {
  number: string;
  appendix?: boolean;
  content: Content;
  /** Where its links lead. */
  links: string[];
}
