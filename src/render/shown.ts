import type { OpenedDocument } from "../library/opened.ts";
import type { Block } from "../model/document.ts";

/** A getter's response carries its blocks under this key for the terminal. JSON leaves a symbol out. */
export const SHOWN = Symbol("shown");

export interface Shown {
  opened: OpenedDocument;
  /** Where `opened` is a part of it. */
  whole?: OpenedDocument;
  /** Those of the page that was asked for. */
  blocks: Block[];
}
