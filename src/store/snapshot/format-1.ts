// Snapshots of format 1 knew one site, called collections sources, and listed an entry's parts without their hashes.
// These give their records today's shape, which is checked afterwards.

const SITE = "nta";

interface OldEntry {
  source: string;
  reading?: { parts: string[] };
}

interface OldPart {
  sources?: { entries: OldEntry[] }[];
  pages?: object[];
}

export function upgradeHeader(json: unknown): object {
  const { origin, readerVersion } = json as Record<string, unknown>;
  return { credits: [], origins: { [SITE]: origin }, readerVersion };
}

export function upgradePart(json: unknown): object {
  const { sources, pages, ...rest } = json as OldPart;
  return {
    ...rest,
    collections: sources?.map((source) => ({ ...source, entries: source.entries.map(upgradeEntry) })),
    pages: pages?.map((page) => ({ ...page, site: SITE, contentType: null })),
  };
}

function upgradeEntry({ source, reading, ...entry }: OldEntry): object {
  const files = Object.fromEntries(reading?.parts.map((path) => [path, ""]) ?? []);
  return { ...entry, collection: source, reading: reading && { ...reading, parts: undefined, files } };
}
