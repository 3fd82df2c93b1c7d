import { anchorOf } from "../render/html/blocks.ts";

type Query = Record<string, string | number | undefined>;

/** An address in the reader. Empty values are left out. */
export function hrefOf(path: string, query: Query = {}): string {
  const given = Object.entries(query).flatMap(([name, value]) => (value ? [[name, String(value)]] : []));
  return given.length > 0 ? `${path}?${new URLSearchParams(given as [string, string][])}` : path;
}

/** The page of a route about a citation or a place: `/doc/裁決%20126/01`. Kanji stay legible, and browsers encode them. */
export function pageHref(route: "doc" | "browse" | "history" | "cited-by", name: string, query?: Query): string {
  return hrefOf(`/${route}/${name.replace(/[^\w\-()/\P{ASCII}]|\s/gu, encodeURIComponent)}`, query);
}

export function documentHref(citation: string, address?: string, asOf?: string): string {
  return pageHref("doc", citation, { asOf }) + (address ? `#${anchorOf(address)}` : "");
}
