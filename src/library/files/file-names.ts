/** A distinct, harmless file name for each address. Names that clash gain earlier parts of their paths. */
export function fileNames(urls: string[]): string[] {
  const parts = urls.map((url) => (URL.parse(url)?.pathname ?? "").split("/").filter(Boolean));
  const depths = urls.map(() => 1);
  const nameOf = (index: number): string =>
    safeName(parts[index]?.slice(-(depths[index] ?? 1)).join("_") || "file").replace(/^[^.]*$/, "$&.pdf");
  for (;;) {
    // Compared without case, as macOS and Windows compare them.
    const groups = [...Map.groupBy(urls.keys(), (index) => nameOf(index).toLowerCase()).values()];
    const clashing = groups.filter((group) => group.length > 1).flat();
    const deepenable = clashing.filter((index) => (depths[index] ?? 0) < (parts[index]?.length ?? 0));
    if (deepenable.length === 0)
      return urls.map((_, index) => (clashing.includes(index) ? `${index + 1}~` : "") + nameOf(index));
    for (const index of deepenable) depths[index] = (depths[index] ?? 0) + 1;
  }
}

/** A segment that had to change gains a hash of what it was, so that two never become one. */
export function safeName(segment: string): string {
  const safe = segment.replace(/[^\w.-]|^\./g, "_").slice(-60);
  return safe === segment ? safe : `${Bun.hash(segment).toString(36)}_${safe}`;
}
