import { resolveLink } from "../../model/links.ts";
import type { Site } from "../../model/site.ts";
import { ATTACHMENTS, KINDS, kindNamed, SITES } from "../../sources/index.ts";
import { type DocumentRow, documentsAt } from "../../store/documents.ts";
import { entriesByPart } from "../../store/entries.ts";
import { originOf } from "../../store/origin.ts";
import type { Store } from "../../store/store.ts";
import { unlessEmpty } from "../../support/arrays.ts";

// From a web address that someone pastes to the documents behind it.

export interface SitePath {
  site: Site;
  path: string;
}

/** A pattern for the sites' hosts, which people write without a scheme too. */
export const SITE_HOSTS = SITES.map(({ origin }) => RegExp.escape(new URL(origin).hostname.replace(/^www\./, ""))).join(
  "|",
);

/** An address as a path on each site that it could be on. Sites that stand in for others can share a host. */
export function sitePathsOf(url: string, originFor: (site: Site) => string | undefined): SitePath[] {
  return SITES.flatMap((site) => {
    const path = resolveLink(url, { site, origin: originFor(site) ?? site.origin, path: "/" });
    return path?.startsWith("/") ? { site, path } : [];
  });
}

export function storedSitePaths(store: Store, url: string): SitePath[] {
  return sitePathsOf(url, (site) => originOf(store, site));
}

/** The documents at an address, or the one that it is a chapter or appendix of. */
export function documentsAtAddress(store: Store, url: string): DocumentRow[] {
  const anchor = URL.parse(url)?.hash;
  const rows = storedSitePaths(store, url).flatMap(({ site, path }) => {
    const at = (each: string): DocumentRow[] =>
      documentsAt(store, each).filter(({ kind }) => kindNamed(kind).site === site);
    const anchored = anchor ? at(path + anchor) : [];
    const all = anchored.length > 0 ? anchored : at(path);
    // An index can list a PDF as a document, and then its text is only that document's attachment.
    const own = unlessEmpty(all.filter(({ kind }) => kind !== ATTACHMENTS.kind)) ?? all;
    return own.length > 0 ? own : at(entriesByPart(store).get(path)?.[0]?.path ?? "");
  });
  return rows.some(({ withdrawnAt }) => !withdrawnAt) ? rows.filter(({ withdrawnAt }) => !withdrawnAt) : rows;
}

/** The document that an address would be of, whether or not it exists, for the kinds that are fetched on demand. */
export function documentNamedBy(places: SitePath[]): { type: "document"; kind: string; docId: string } | undefined {
  for (const { site, path } of places) {
    const kind = KINDS.find(
      (each) => each.site === site && each.fetchesOnDemand && each.collections.some(({ lists }) => lists?.(path)),
    );
    if (kind?.identify) return { type: "document", kind: kind.name, docId: kind.identify(path).docId };
  }
  return undefined;
}
