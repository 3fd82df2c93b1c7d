import type { HtmlLayout } from "../../../formats/html/layout.ts";
import {
  endsWidget,
  followsContent,
  isErrorTitle,
  isNavigation,
  isOutageNotice,
  isRunawayComment,
  isWidget,
} from "./furniture.ts";
import { charactersOf } from "./images.ts";

export const NTA_LAYOUT: HtmlLayout = {
  contentArea: "#bodyArea",
  followsContent,
  isRunawayComment,
  isWidget,
  endsWidget,
  isNavigation,
  titleSuffix: /(?:\s*[｜|]\s*国税庁)+$/,
  isErrorTitle,
  isOutageNotice,
  charactersOf,
  indentOf: ({ attributes }) => Number(/\bindent(\d)/.exec(attributes.class ?? "")?.[1]) || undefined,
  isPadded: ({ attributes }) => /\b(?:[pm]l|(?:padding|margin)Left)[1-9]/.test(attributes.class ?? ""),
  // The number of a clause. In a paragraph that was never closed, only a line break parts it from the clause before.
  boldOpening: /^\s*(?:旧?[\d０-９]|第[\d０-９]+条(?:の[\d０-９]+)?\s*$)/,
};
