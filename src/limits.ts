const MB = 1024 * 1024;

/** Input past these sizes is refused. docs/limits.md states them for users. */
export const LIMITS = {
  keywordCharacters: 2_000,
  draftCharacters: 4_000_000,
  pageBytes: 8 * MB,
  pageNesting: 512,
  pdfBytes: 50 * MB,
  snapshotBytes: 512 * MB,
  snapshotPartBytes: 64 * MB,
  snapshotUnpackedBytes: 4096 * MB,
  messageBytes: 32 * MB,
} as const;

/** The whole of a stream, or undefined as soon as it runs past the limit. */
export async function readAtMost(
  stream: AsyncIterable<Uint8Array> | null,
  mostBytes: number,
): Promise<Uint8Array | undefined> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of stream ?? []) {
    size += chunk.length;
    if (size > mostBytes) return undefined;
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
