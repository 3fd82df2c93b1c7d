import { mkdirSync, writeFileSync } from "node:fs";
import { join, parse } from "node:path";
import { dayInJapan } from "../../japanese/dates.ts";
import { imagesOf, summaryOfOpened } from "../../library/describe/summary.ts";
import { safeName } from "../../library/files/file-names.ts";
import { type ObtainedImage, obtainImage } from "../../library/files/images.ts";
import type { OpenedDocument } from "../../library/opened.ts";
import { withAddress } from "../../model/addresses.ts";
import type { Block } from "../../model/document.ts";
import { escaped } from "../../render/markdown.ts";
import { filesFolder } from "../../store/location.ts";
import { sumOf } from "../../support/arrays.ts";
import { argumentName } from "../../support/audience.ts";
import { causeOf, NtaError } from "../../support/errors.ts";
import { invalid } from "../../support/invalid-argument.ts";
import { LIMITS } from "../../support/limits.ts";
import { writeWhole } from "../../support/whole-file.ts";
import type { Context, Picture } from "../definition/tool.ts";

/** What became of one image. Over MCP it is attached to the answer, and in the shell saved as a file. */
export interface ImageReport {
  /** Its place among the images of the text that is returned, from 1. */
  number: number;
  alt: string;
  url: string;
  status: "attached" | "saved" | "omitted" | "failed";
  path?: string;
  note?: string;
}

type Listed = Pick<ImageReport, "number" | "alt" | "url">;

/** Hands over the images of these blocks, less the first `offset`, and says of each what became of it. */
export async function deliverImages(
  opened: OpenedDocument,
  blocks: Block[],
  { imageOffset: offset = 0, asOf }: { imageOffset?: number; asOf?: string },
  { library, pictures }: Context,
  isOneOfSeveral = false,
): Promise<ImageReport[]> {
  const all = blocks
    .flatMap((block) => imagesOf(block, opened.origin))
    .map(({ alt, src }, index): Listed => ({ number: index + 1, alt, url: src }));
  if (offset > 0 && isOneOfSeveral)
    throw invalid("imageOffset", String(offset), "文書が複数あります", "文書を 1 つだけ指定してください。");
  if (offset > 0 && offset >= all.length)
    throw invalid("imageOffset", String(offset), `画像は ${all.length} 件です`, "飛ばす件数を減らしてください。");
  const { citation } = summaryOfOpened(opened);
  const call = isOneOfSeveral ? `${withAddress(citation, opened.address)} だけを指定した呼び出し` : "同じ呼び出し";
  const reports: ImageReport[] = [];
  let rest: string | undefined;
  let outage: string | undefined;
  for (const listed of all.slice(offset)) {
    if (pictures && pictures.length >= LIMITS.answerImages) rest ??= whereTheRestIs(listed, call);
    if (rest ?? outage) {
      reports.push({ ...listed, status: "omitted", note: rest ?? outage });
      continue;
    }
    try {
      const image = await obtainImage(library, listed.url);
      const note = caveatOf(image, asOf);
      if (!pictures) reports.push({ ...listed, status: "saved", path: save(listed, image), note });
      else if (image.body.length > LIMITS.answerImageBytes)
        reports.push({ ...listed, status: "omitted", note: "大きすぎて添付できません。url を開いてください。" });
      else if (!hasRoom(pictures, image)) {
        rest = whereTheRestIs(listed, call);
        reports.push({ ...listed, status: "omitted", note: rest });
      } else {
        const label = `${citation} の画像 ${listed.number}/${all.length}${listed.alt && `「${listed.alt}」`}`;
        pictures.push({ label: [label, note].filter(Boolean).join("。"), ...image });
        reports.push({ ...listed, status: "attached", note });
      }
    } catch (error) {
      if (!(error instanceof NtaError) || error.code === "FILE_ERROR") throw error;
      reports.push({ ...listed, status: "failed", note: error.message });
      // Each further request would wait as long, and fail alike.
      if (error.fields.retryable) outage = "サイトから取得できないため、ここで打ち切りました。";
    }
  }
  opened.hasImagesDelivered = true;
  return reports;
}

export function imagesInMarkdown(reports: ImageReport[]): string[] {
  const outcomes = { attached: "添付しました", saved: "保存しました", omitted: "省きました", failed: "取得できません" };
  const lines = reports.map(
    ({ number, alt, url, status, path, note }) =>
      `- ${escaped(`画像 ${number}${alt && `「${alt}」`}: ${outcomes[status]}。${note ?? ""} ${path ?? url}`)}`,
  );
  return lines.length > 0 ? ["## 画像", lines.join("\n")] : [];
}

function hasRoom(pictures: Picture[], { body }: ObtainedImage): boolean {
  return sumOf(pictures, (picture) => picture.body.length) + body.length <= LIMITS.answerImageBytes;
}

function whereTheRestIs({ number }: Listed, call: string): string {
  const limit = `${LIMITS.answerImages} 件、合計 ${LIMITS.answerImageBytes / 1000} KB`;
  return `1 回に添付できるのは ${limit} までです。続きは、${call}に ${argumentName("imageOffset")}: ${number - 1} を付けると取得できます。`;
}

function caveatOf({ isUnconfirmed, fetchedAt }: ObtainedImage, asOf: string | undefined): string | undefined {
  const fetched = `${dayInJapan(fetchedAt)} に取得した画像`;
  if (asOf) return `${fetched}です。画像は過去の版を残していないため、指定の日のものとは限りません。`;
  return isUnconfirmed ? `${fetched}です。今も同じかどうかは、サイトで確かめられませんでした。` : undefined;
}

function save({ url }: Listed, image: ObtainedImage): string {
  // Named by its whole address, because every page has an 01.gif of its own.
  const name = `${safeName(parse(new URL(url).pathname).name)}.${Bun.hash(url).toString(36)}`;
  const folder = join(filesFolder(), "images");
  const path = join(folder, `${name}.${image.contentType.replace("image/", "")}`);
  try {
    mkdirSync(folder, { recursive: true });
    writeWhole(path, (partial) => writeFileSync(partial, image.body));
    return path;
  } catch (error) {
    throw new NtaError("FILE_ERROR", `画像を ${folder} に保存できません（${causeOf(error)}）`, {
      hint: "保存先は HOUKI_NTA_FILES_DIR で変えられます。",
    });
  }
}
