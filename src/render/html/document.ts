import { dayInJapan, eraDateOf } from "../../japanese/dates.ts";
import { legalStatusOf, STANDING_LABELS, type Summary } from "../../library/describe/summary.ts";
import type { TextLink } from "../../library/describe/text-links.ts";
import type { OpenedDocument } from "../../library/opened.ts";
import type { Block } from "../../model/document.ts";
import type { LegalStatus } from "../../model/legal-status.ts";
import { fullAddress } from "../../model/links.ts";
import { kindNamed } from "../../sources/index.ts";
import { attachmentsOf } from "../attachments.ts";
import { provenanceOf } from "../provenance.ts";
import { blocksHtml, type Landmark } from "./blocks.ts";
import type { Setting } from "./inline.ts";
import { withTag } from "./marks.ts";
import { type Fill, type Html, html, outsideLink } from "./markup.ts";
import { comparisonHtml } from "./tables.ts";

/** A document as `get` opened it, with the citations in each of its blocks. */
export interface DocumentView {
  opened: OpenedDocument;
  citation: string;
  /** The line that a memo would cite it with. */
  reference: string;
  /** Set where the text is that of an earlier or later day: the day, and what that means. */
  asOf?: { day: string; note: string };
  /** What its 新旧対照表 change, with the underlined words in `<u>`. */
  changes: { page: number; under?: string; before: string; after: string }[];
  links: Map<Block, TextLink[]>;
}

export interface DocumentSetting extends Setting {
  /** The headings above the document. */
  place: Fill;
  /** Its source is then given in short. */
  isAmongOthers?: boolean;
  /** What the reader offers to do with it, and with an attached PDF. */
  actions?: Fill;
  actionsOnPdf?(url: string): Fill;
}

const LONG_TITLE = 60;

/** The one view of a document, for the reader and for a file. */
export function documentHtml(view: DocumentView, setting: DocumentSetting): { article: Html; landmarks: Landmark[] } {
  const { opened, citation, changes, asOf } = view;
  const { origin, content, address } = opened;
  const kind = kindNamed(opened.kind);
  const linksOf = (block: Block): TextLink[] => view.links.get(block) ?? [];
  const { text, landmarks } = blocksHtml(content.blocks, { ...setting, kind, origin, linksOf });
  const { standing, notice, outdated, content_notes = [] } = provenanceOf(withImagesUnshown(opened, setting));
  const notes = [
    asOf && `${eraDateOf(asOf.day)}の時点の文面です。${asOf.note}`,
    asOf &&
      content.blocks.some(({ images }) => images) &&
      "画像は過去の版を残していないため、その日のものとは限りません。",
    address && `${address} の抜粋です。前提となる見出しと文を含みます。`,
    ...content_notes,
  ];
  const legal = legalStatusOf(opened);
  const warnings = [outdated, notice, standing === "deleted" && legal.note];
  const changesId = `${setting.idPrefix}changes`;
  if (changes.length > 0) landmarks.push({ id: changesId, text: "改正の内容", depth: 0 });
  const rows = changes.map(({ page, under = "", before, after }) => ({
    caption: `${under}（${page} ページ）`,
    before: withTag("u", before),
    after: withTag("u", after),
  }));
  const pdfs = attachmentsOf(opened).map(
    ({ url, title }) => html`<li>${outsideLink(url, title)} ${setting.actionsOnPdf?.(url)}</li>`,
  );
  const article = html`<article class="document${setting.isAmongOthers && " among"}" id="${setting.idPrefix}top">
<header>
<p class="place">${setting.place}</p>
<h1${content.title.length > LONG_TITLE && html` class="long"`}><span class="citation">${citation} ${address}</span> ${content.title}</h1>
<p class="facts"><span class="kind">${kind.label}</span>${standingBadge(standing)}${[...(setting.isAmongOthers ? [] : [weightOf(legal)]), ...datesOf(opened)].map((fact) => html`<span>${fact}</span>`)}</p>
${setting.actions}
</header>
${notices("warning", warnings)}${notices("note", notes)}
<div class="text">
${text}</div>
${rows.length > 0 && html`<section><h2 id="${changesId}">改正の内容（新旧対照表から）</h2>${comparisonHtml(rows)}</section>`}
${pdfs.length > 0 && html`<section><h2>添付 PDF</h2><ul>${pdfs}</ul></section>`}
${sourceHtml(view, setting)}
</article>`;
  return { article, landmarks };
}

export function nameOfView({ citation, opened }: DocumentView): string {
  return [citation, opened.address, opened.content.title].filter(Boolean).join(" ");
}

export function standingBadge(standing: Summary["standing"]): Fill {
  return standing && html`<span class="standing">${STANDING_LABELS[standing]}</span>`;
}

export function landmarksHtml(landmarks: Landmark[]): Html {
  const items = landmarks.map(
    ({ id, text, depth }) => html`<li class="depth${depth}"><a href="#${id}">${text}</a></li>`,
  );
  return html`<ol class="landmarks">${items}</ol>`;
}

/** A sentence about a flag or a command means nothing to someone who reads a page. */
function notices(look: "warning" | "note", texts: (string | false | null | undefined)[]): Html[] {
  return texts
    .map((text) => (text || "").replace(/[^。]*(?:--as-of|`)[^。]*。/g, ""))
    .filter(Boolean)
    .map((text) => html`<p class="${look}">${text}</p>`);
}

/** The note that images cannot be read is about those that the page does not show. */
function withImagesUnshown(opened: OpenedDocument, { sourceOfImage }: Setting): OpenedDocument {
  const blocks = opened.content.blocks.map((block) =>
    block.images
      ? { ...block, images: block.images.filter(({ src }) => !sourceOfImage(fullAddress(src, opened.origin))) }
      : block,
  );
  return { ...opened, hasImagesOutOfReach: true, content: { ...opened.content, blocks } };
}

function weightOf({ binds_citizens, binds_tax_office }: LegalStatus): string {
  if (binds_citizens) return "法的拘束力あり";
  return binds_tax_office ? "税務署を拘束（納税者と裁判所は拘束しない）" : "一般的な拘束力なし";
}

function datesOf({ content: { issuedAt, asOf, edition } }: OpenedDocument): string[] {
  const inForce = edition && `${eraDateOf(edition.enforcedOn)}施行${edition.condition ? "予定" : ""}の版`;
  return [issuedAt && eraDateOf(issuedAt), asOf?.split("\n")[0], inForce].filter((date) => typeof date === "string");
}

function sourceHtml({ opened, reference }: DocumentView, { isAmongOthers }: DocumentSetting): Html {
  const { issuer, asOf, edition } = opened.content;
  const { site } = kindNamed(opened.kind);
  const day = dayInJapan(opened.fetchedAt);
  const facts: [string, Fill][] = [
    ["発出", issuer],
    ["改正法令", [edition?.amendedBy, edition?.condition && `（施行日は${edition.condition}）`].join("")],
    ["注記", asOf?.split("\n").slice(1).join("\n")],
    ["位置づけ", !isAmongOthers && legalStatusOf(opened).note],
    ["出典", [`${site.label} `, outsideLink(opened.url, opened.url)]],
    ["取得日", html`<time datetime="${day}">${eraDateOf(day)}</time>`],
    ["引用表記", !isAmongOthers && html`<span class="reference">${reference}</span>`],
  ];
  const lines = facts.map(([name, value]) => value && html`<dt>${name}</dt><dd>${value}</dd>`);
  return html`<footer class="source"><dl>${lines}</dl></footer>`;
}
