import { appendFileSync, writeFileSync } from "node:fs";
import { zstdDecompressSync } from "node:zlib";
import { sumOf } from "../../support/arrays.ts";
import { causeOf, NtaError } from "../../support/errors.ts";
import { LIMITS, MB } from "../../support/limits.ts";
import { writeWhole } from "../../support/whole-file.ts";
import { READER_VERSION } from "../schema.ts";
import { header, type Part, part, type Snapshot } from "./format.ts";
import { upgradeHeader, upgradePart } from "./format-1.ts";

// MAGIC, the format's version in one byte, frames, a frame of length 0, and the SHA-256 of all that.
// A frame is its length in four bytes, then zstd of one line of JSON and any page bodies. The first is the header,
// and is not compressed, so that anyone who opens the file sees whose text it holds.

const MAGIC = Buffer.from("houki-nta snapshot\n");
const FORMAT = 2;
const CHECKSUM_BYTES = 32;
const LENGTH_BYTES = 4;
const END = Buffer.alloc(LENGTH_BYTES);

export function isSnapshot(start: Uint8Array): boolean {
  return MAGIC.equals(start.subarray(0, MAGIC.length));
}

/** The file appears whole or not at all. */
export function writeSnapshot(path: string, snapshot: Snapshot): { bytes: number; sha256: string } {
  // The file ends with `checksum`, and `whole` is what sha256sum says of the file.
  const checksum = new Bun.CryptoHasher("sha256");
  const whole = new Bun.CryptoHasher("sha256");
  let bytes = 0;
  writeWhole(path, (partial) => {
    writeFileSync(partial, "");
    const write = (data: Uint8Array): void => {
      appendFileSync(partial, data);
      for (const hasher of [checksum, whole]) hasher.update(data);
      bytes += data.length;
    };
    write(Buffer.concat([MAGIC, Uint8Array.of(FORMAT)]));
    write(frameOf(lineOf(snapshot.header)));
    for (const { records, bodies = new Uint8Array() } of snapshot.parts)
      write(frameOf(Bun.zstdCompressSync(Buffer.concat([lineOf(records), bodies]), { level: 9 })));
    write(END);
    write(checksum.digest());
  });
  return { bytes, sha256: whole.digest("hex") };
}

function lineOf(json: object): Buffer {
  return Buffer.from(`${JSON.stringify(json)}\n`);
}

function frameOf(packed: Uint8Array): Buffer {
  const length = Buffer.alloc(LENGTH_BYTES);
  length.writeUInt32BE(packed.length);
  return Buffer.concat([length, packed]);
}

/** Checks the whole file at once, and unpacks its parts one at a time. */
export function readSnapshot(data: Uint8Array): Snapshot {
  const bytes = Buffer.from(data.buffer, data.byteOffset, data.length);
  if (bytes.length > 0 && MAGIC.subarray(0, bytes.length).equals(bytes)) throw refused("途中で切れています");
  if (!isSnapshot(bytes)) throw refused("houki-nta のスナップショットではありません");
  const format = bytes[MAGIC.length] ?? 0;
  const [first, ...rest] = format > FORMAT ? [] : framesOf(bytes);
  const jsonOf = (frame: Buffer): unknown =>
    format === 1 ? upgradeHeader(unpacked(frame).json) : JSON.parse(frame.toString());
  const head = first && checked(() => header.parse(jsonOf(first)));
  if (!head || head.readerVersion > READER_VERSION)
    throw refused("より新しい版の houki-nta で作られています", "houki-nta を更新してください。");
  return { header: head, parts: partsOf(rest, format) };
}

export function refused(
  reason: string,
  hint = "元のファイルをもう一度コピーするか、export し直してください。",
): NtaError {
  return new NtaError("INVALID_SNAPSHOT", `このファイルは取り込めません（${reason}）`, {
    hint: `DB は変更していません。${hint}`,
    retryable: false,
  });
}

function framesOf(bytes: Buffer): Buffer[] {
  const frames: Buffer[] = [];
  let at = MAGIC.length + 1;
  for (let length = 1; length > 0; at += LENGTH_BYTES + length) {
    if (at + LENGTH_BYTES + CHECKSUM_BYTES > bytes.length) throw refused("途中で切れているか、壊れています");
    length = bytes.readUInt32BE(at);
    if (length > 0) frames.push(bytes.subarray(at + LENGTH_BYTES, at + LENGTH_BYTES + length));
  }
  const checksum = new Bun.CryptoHasher("sha256").update(bytes.subarray(0, at)).digest();
  if (!checksum.equals(bytes.subarray(at)) || frames.length === 0)
    throw refused("チェックサムが合いません。壊れているか、書き換えられています");
  return frames;
}

function* partsOf(frames: Buffer[], format: number): Generator<Part> {
  let total = 0;
  for (const frame of frames) {
    const { json, bodies, size } = checked(() => unpacked(frame));
    total += size;
    if (total > LIMITS.snapshotUnpackedBytes) throw refused("展開後の大きさが上限を超えています");
    const records = checked(() => (format === 1 ? upgradePart(json) : json)) as Part["records"];
    checked(() => part.parse(records));
    if (sumOf(records.pages ?? [], ({ length }) => length) !== bodies.length) throw refused("ページの長さが合いません");
    yield { records, bodies };
  }
}

function unpacked(frame: Buffer): { json: unknown; bodies: Buffer; size: number } {
  const bytes = zstdDecompressSync(frame, { maxOutputLength: LIMITS.snapshotPartBytes, chunkSize: MB });
  const end = bytes.indexOf("\n");
  return { json: JSON.parse(bytes.toString("utf8", 0, end)), bodies: bytes.subarray(end + 1), size: bytes.length };
}

function checked<Result>(read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    throw refused(`中身の形式が正しくないか、大きすぎます: ${causeOf(error).replace(/\s+/g, " ").slice(0, 200)}`);
  }
}
