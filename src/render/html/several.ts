import { legalStatusOf, placeOf } from "../../library/describe/summary.ts";
import { anchorOf, type Landmark } from "./blocks.ts";
import { type DocumentSetting, type DocumentView, documentHtml, nameOfView } from "./document.ts";
import { type Html, html } from "./markup.ts";

type Outside = Omit<DocumentSetting, "idPrefix" | "place">;

/** Documents one after another. A citation of one of them stays on the page, and what they share is said once. */
export function documentsHtml(
  views: DocumentView[],
  settingOf: (view: DocumentView) => Outside,
): { articles: Html; landmarks: Landmark[] } {
  const isAmongOthers = views.length > 1;
  const prefixOf = (index: number): string => (isAmongOthers ? `d${index + 1}-` : "");
  const wholes = new Map(views.flatMap(({ citation, opened }, index) => (opened.address ? [] : [[citation, index]])));
  const places = views.map(({ opened }) => html`${placeOf(opened).map((each) => html`<span>${each}</span>`)}`);
  const drawn = views.map((view, index) => {
    const outside = settingOf(view);
    return documentHtml(view, {
      ...outside,
      isAmongOthers,
      idPrefix: prefixOf(index),
      place: places[index]?.source !== places[index - 1]?.source && places[index],
      hrefOf(link) {
        const at = wholes.get(link.citation);
        return at === undefined ? outside.hrefOf(link) : `#${prefixOf(at)}${anchorOf(link.address ?? "top")}`;
      },
    });
  });
  const articles = drawn.map(({ article }) => article);
  if (!isAmongOthers) return { articles: html`${articles}`, landmarks: drawn[0]?.landmarks ?? [] };
  const legalNotes = [...new Set(views.map(({ opened }) => legalStatusOf({ ...opened, deleted: false }).note))];
  return {
    articles: html`${articles}<footer class="source">${legalNotes.map((note) => html`<p>${note}</p>`)}</footer>`,
    landmarks: views.map((view, index) => ({ id: `${prefixOf(index)}top`, text: nameOfView(view), depth: 0 })),
  };
}
