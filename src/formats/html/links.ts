const AGENCY_ORIGIN = "https://www.nta.go.jp";
const AGENCY_HOST = new URL(AGENCY_ORIGIN).hostname;
const PLAIN_PATH = /^(?:\/[\w-]+)+\.\w+$/;
const LONGEST_ADDRESS = 1000;

/**
 * Where a link on the page at `base` leads: a path when it stays on the site, whichever origin serves that,
 * a full address when it leaves, and undefined when it is no web address.
 */
export function resolveLink(href: string, base: string, siteHost?: string): string | undefined {
  if (href.length > LONGEST_ADDRESS) return undefined;
  if (PLAIN_PATH.test(href)) return href;
  const url = URL.parse(href.trim(), AGENCY_ORIGIN + base);
  if (!url?.protocol.startsWith("http")) return undefined;
  if (url.hostname !== AGENCY_HOST && url.hostname !== siteHost) return url.href;
  return url.pathname.endsWith("/") ? `${url.pathname}index.htm` : url.pathname.replace(/^\/+/, "/");
}
