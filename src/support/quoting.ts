/** A word as the platform's shell must be given it: sh, or on Windows cmd. */
export function shellQuoted(word: string, platform: NodeJS.Platform = process.platform): string {
  if (platform !== "win32") return `'${word.replaceAll("'", `'\\''`)}'`;
  // cmd expands %NAME% even in quotes, so such a % stands escaped outside them. Backslashes double before a quote.
  const quoted = (part: string): string => `"${part.replace(/(\\+)(?="|$)/g, "$1$1").replaceAll('"', '""')}"`;
  return /%.+%/.test(word) ? word.split("%").map(quoted).join("^%") : quoted(word);
}

/** As `shellQuoted`, but bare where no shell would misread it, as a person would type it. */
export function asTyped(word: string): string {
  return /^[\p{L}\p{N}・./_-]+$/u.test(word) ? word : shellQuoted(word);
}
