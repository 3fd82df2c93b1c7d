import type { SiteFile } from "./site.ts";

const PLAIN_PATH = /^(?:\/[\w-]+)+\.\w+$/;
const LONGEST_ADDRESS = 1000;

/**
 * Where a link in a file leads: a path when it stays on the site, whichever origin serves that, a full address when
 * it leaves, and undefined when it is no web address.
 */
export function resolveLink(
  href: string,
  { site, origin, path }: Omit<SiteFile, "body" | "contentType">,
): string | undefined {
  if (href.length > LONGEST_ADDRESS) return undefined;
  if (PLAIN_PATH.test(href)) return href;
  const url = URL.parse(href.trim(), site.origin + path);
  if (!url?.protocol.startsWith("http")) return undefined;
  const isOnSite = [site.origin, origin].some((each) => hostOf(new URL(each)) === hostOf(url));
  if (!isOnSite) return url.href;
  return (site.pathOf?.(url) ?? url.pathname + url.search).replace(/^\/+/, "/");
}

/** A stored link as a full address. */
export function fullAddress(href: string, origin: string): string {
  return href.startsWith("/") ? origin + href : href;
}

function hostOf({ hostname }: URL): string {
  return hostname.replace(/^www\./, "");
}
