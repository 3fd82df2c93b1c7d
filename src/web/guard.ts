// Any page that the user has open can send requests to loopback. None of them may read an answer, or make us fetch
// from a site or write to the DB.

/** `visitor` is a person who followed a link from another site, and is asked before anything is done. */
export type Sender = "own" | "visitor" | "foreign";

const LOOPBACK = /^(?:127\.0\.0\.1|localhost|\[::1\])(?::\d{1,5})?$/i;

export function senderOf({ headers, method }: Request): Sender {
  // A name that an attacker has pointed at loopback shows in Host. The port is free, since a tunnel may change it.
  const host = headers.get("Host") ?? "";
  if (!LOOPBACK.test(host)) return "foreign";
  const own = URL.parse(`http://${host}`)?.origin;
  const [origin, site, referrer] = ["Origin", "Sec-Fetch-Site", "Referer"].map((name) => headers.get(name));
  if (!own || (origin !== null && origin !== own)) return "foreign";
  // An image or a link sends no Origin.
  const isOwn = site ? site === "same-origin" || site === "none" : !referrer || URL.parse(referrer)?.origin === own;
  if (isOwn) return "own";
  return method === "GET" && headers.get("Sec-Fetch-Dest") === "document" ? "visitor" : "foreign";
}

export const SAFE_HEADERS = {
  "Content-Security-Policy":
    "default-src 'none'; style-src 'self'; img-src 'self' data:; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
  "Cross-Origin-Opener-Policy": "same-origin",
  "Cross-Origin-Resource-Policy": "same-origin",
  // With no-referrer, our own forms would be sent with `Origin: null`.
  "Referrer-Policy": "same-origin",
  "X-Content-Type-Options": "nosniff",
};
