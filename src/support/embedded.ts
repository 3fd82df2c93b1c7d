/** Files that the build puts inside the executable. */
export const EMBEDDED = {
  aids: "aids.zst",
  cmaps: "cmaps.json",
  snapshot: "embedded.snapshot",
} as const;

export function embeddedPath(file: keyof typeof EMBEDDED): string {
  // They lie at the root of Bun's virtual file system, and the entry point may lie deeper.
  return `${/^.*?[\\/]root[\\/]/.exec(Bun.main)?.[0]}${EMBEDDED[file]}`;
}
