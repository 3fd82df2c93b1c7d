/** A file as a site sent it. */
export interface SiteFile {
  /** Where it came from after any redirect, which is what its links are relative to. */
  path: string;
  body: Uint8Array;
  contentType: string | null;
  site: Site;
  /** The site's own origin, or that of what stands in for it. */
  origin: string;
}

/** Enough of a page to tell that a notice has taken its place. */
export interface Glance {
  title: string;
  text: string;
}

/** A page that `doctor` looks at. `check` says what it found, or throws what has changed. */
export interface Landmark {
  name: string;
  path: string;
  check(file: SiteFile): Promise<string>;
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
  /** The most that `--rate` may raise the rate to. Without it, the rate can only be lowered. */
  fastestRate?: number;
  /** The size of its largest file, if that is more than a page may have. */
  mostBytes?: number;
  /** Paths that the site redirects to in place of answering with a status. */
  errorPages?: { missing: RegExp; failed: RegExp };
  /** The path that an address is kept under, where several lead to one page. By default its path and query. */
  pathOf?(url: URL): string;
  /** Looks at every file as it arrives, and throws if it is cut off, an error page or a notice of an outage. */
  glanceAt?(file: SiteFile): Promise<Glance | undefined>;
  landmarks?: Landmark[];
}
