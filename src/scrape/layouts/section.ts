import type { Content } from "../../kinds/document.ts";

/** One document of a circular's page. */
export interface Section {
  number: string;
  appendix?: boolean;
  content: Content;
}
