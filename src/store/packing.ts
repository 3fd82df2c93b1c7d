// Text is most of the file. As UTF-16, Japanese packs smaller than as UTF-8, and needs no converting when it is read.

export function packText(text: string): Uint8Array {
  return Bun.zstdCompressSync(Buffer.from(text, "utf16le"), { level: 3 });
}

export function unpackText(packed: Uint8Array): string {
  return Bun.zstdDecompressSync(packed).toString("utf16le");
}
