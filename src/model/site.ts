/** A file as a site sent it. */
export interface SiteFile {
  /** Where it came from after any redirect, which is what its links are relative to. */
  path: string;
  body: Uint8Array;
  contentType: string | null;
  /** The site's own origin, or that of what stands in for it. */
  origin: string;
}

/** A website that documents come from. A path on it includes the query. */
export interface Site {
  /** Keys the site's pages in the DB, so it never changes. */
  name: string;
  /** The publisher, as a citation names it. */
  label: string;
  origin: string;
  /** The environment variable that replaces the origin. */
  setting: string;
  /** Requests a second during a download. */
  rate: number;
  /** What the site's terms ask of those who pass its text on. */
  credit: string;
}
