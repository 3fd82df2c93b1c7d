import { type HtmlLayout, matches } from "../../formats/html/layout.ts";
import { glanceOf, type ParsedPage } from "../../formats/html/parse.ts";
import { readHtml } from "../../formats/html/read.ts";
import type { Glance, SiteFile } from "../../model/site.ts";
import { charactersOf } from "../nta/pages/images.ts";

const UNITS = new Map([
  ["平方メートル", "㎡"],
  ["立方メートル", "㎥"],
]);

const LAYOUT: HtmlLayout = {
  contentArea: "#main",
  followsContent: (element) => matches(element, "#side") || matches(element, "#footer"),
  isRunawayComment: (comment) => comment.includes("<!--") && comment.includes("。"),
  isWidget: (element) => matches(element, "#pankuzu"),
  endsWidget: ({ tag }) => /^h[1-3]$/.test(tag),
  // It also stands between the sections of a decision, so it ends nothing.
  isNavigation: ({ text }) => /^[▲△]? ?(?:ページの?)?トップ[にへ]戻る$/.test(text),
  titleSuffix: /\s*[|｜].*/,
  isErrorTitle: (title) => /^(?:404|Not Found)|^[^。]{0,20}ページ[はが]見つかりません/i.test(title),
  isOutageNotice: (blocks) =>
    blocks.length < 8 && blocks.some(({ text }) => /^.{0,30}メンテナンス(?:中|のため)/.test(text)),
  charactersOf: (src, alt) => UNITS.get(alt) ?? charactersOf(src, alt),
  indentOf: ({ tag, attributes }) => {
    const level = tag === "div" && /\blevel(\d)/.exec(attributes.class ?? "")?.[1];
    return level ? Number(level) + 1 : undefined;
  },
};

export function pageOf(file: SiteFile): ParsedPage {
  return readHtml(file, LAYOUT);
}

export function glanceAt(file: SiteFile): Glance {
  return glanceOf(pageOf(file));
}
