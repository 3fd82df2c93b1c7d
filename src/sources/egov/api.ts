import * as z from "zod/mini";
import { OutageNotice, UnreadablePage } from "../../formats/unreadable.ts";
import type { ListedEdition, Listing } from "../../model/entry.ts";
import type { SiteFile } from "../../model/site.ts";
import { LIMITS, MB } from "../../support/limits.ts";
import { LAW_ID } from "./laws.ts";

// The responses of the e-Gov 法令API v2.

const optionalText = z.nullish(z.string());
const lawInfo = z.object({ law_id: z.string().check(z.regex(LAW_ID)), law_num: optionalText });
const revisionInfo = z.object({
  law_revision_id: z.string().check(z.regex(/^\w+$/)),
  law_title: z.string().check(z.minLength(1)),
  abbrev: optionalText,
  updated: optionalText,
  amendment_enforcement_date: z.nullish(z.iso.date()),
  amendment_scheduled_enforcement_date: z.nullish(z.iso.date()),
  amendment_enforcement_comment: optionalText,
  amendment_law_num: optionalText,
  repeal_status: optionalText,
  repeal_date: z.nullish(z.iso.date()),
  current_revision_status: optionalText,
});
// Its length is checked first, since a fault is noted for every field of every item.
const list = z.array(z.unknown()).check(z.maxLength(LIMITS.statuteListItems));
const revisionList = z.object({
  law_info: lawInfo,
  revisions: z.pipe(list, z.array(revisionInfo).check(z.minLength(1))),
});
const lawList = z.object({ laws: z.pipe(list, z.array(z.object({ law_info: lawInfo, revision_info: revisionInfo }))) });

export interface Revisions {
  title: string;
  /** Oldest first. */
  all: ListedEdition[];
  /** The place in `all` of the one that the service says is in force, or -1 if none is yet. */
  current: number;
}

export interface FoundLaw {
  id: string;
  title: string;
  otherNames: string[];
  isRepealed: boolean;
}

const EDGE_BYTES = 2048;

function jsonIn<Shape>({ body }: SiteFile, shape: z.ZodMiniType<Shape>): Shape {
  if (body.length > LIMITS.statuteListBytes)
    throw new UnreadablePage(`法令 API の一覧が上限の ${LIMITS.statuteListBytes / MB} MB を超えています`);
  try {
    return shape.parse(JSON.parse(new TextDecoder().decode(body)));
  } catch (error) {
    if (error instanceof z.core.$ZodError && error.issues.some(({ code }) => code === "too_big"))
      throw new UnreadablePage(`法令 API の一覧が上限の ${LIMITS.statuteListItems} 件を超えています`);
    throw new UnreadablePage("法令 API の応答が、想定した形の JSON ではありません");
  }
}

function isRepealed({ repeal_status: status }: z.infer<typeof revisionInfo>): boolean {
  return Boolean(status) && status !== "None";
}

/** The service has labelled revisions in force as previous ones, so only its label for coming ones is trusted. */
export function revisionsIn(file: SiteFile): Revisions {
  const revisions = jsonIn(file, revisionList).revisions.toReversed();
  const dated = revisions
    .map((revision) => {
      const id = revision.law_revision_id;
      const isComing = revision.current_revision_status === "UnEnforced";
      const enforcedOn =
        revision.amendment_enforcement_date ??
        revision.amendment_scheduled_enforcement_date ??
        /_(\d{4})(\d\d)(\d\d)_/.exec(id)?.slice(1).join("-");
      if (!enforcedOn) throw new UnreadablePage(`改正 ${id} に施行日がありません`);
      const edition: ListedEdition = {
        id,
        enforcedOn,
        amendedBy: revision.amendment_law_num || undefined,
        condition: (isComing && revision.amendment_enforcement_comment) || undefined,
        repealedOn: (isRepealed(revision) && (revision.repeal_date ?? enforcedOn)) || undefined,
        path: `/api/2/law_file/xml/${id}`,
        updated: revision.updated || undefined,
      };
      // Stored as JSON, so absent and undefined fields must not differ.
      return { edition: JSON.parse(JSON.stringify(edition)) as ListedEdition, isComing, title: revision.law_title };
    })
    .sort((a, b) => a.edition.enforcedOn.localeCompare(b.edition.enforcedOn));
  const current = dated.findLastIndex(({ isComing }) => !isComing);
  return { title: dated.at(current)?.title ?? "", all: dated.map(({ edition }) => edition), current };
}

/** A statute's one entry: the revision in force, with those that are to come. */
export function listingOf(file: SiteFile): Listing {
  const { title, all, current } = revisionsIn(file);
  if (current < 0) throw new UnreadablePage(`${title}はまだ施行されていません（施行日 ${all[0]?.enforcedOn}）`);
  const editions = all.slice(current);
  if (editions.length > LIMITS.documentParts) throw new UnreadablePage("未施行の改正が多すぎます");
  return { entries: [{ path: (editions[0] as ListedEdition).path, label: title, editions }], subindexes: [] };
}

export function titleSearchPath(title: string): string {
  return `/api/2/laws?law_title=${encodeURIComponent(title.toWellFormed())}&limit=1000`;
}

export function lawsIn(file: SiteFile): FoundLaw[] {
  return jsonIn(file, lawList).laws.map(({ law_info, revision_info }) => ({
    id: law_info.law_id,
    title: revision_info.law_title,
    otherNames: revision_info.abbrev?.split(",") ?? [],
    isRepealed: isRepealed(revision_info),
  }));
}

/** Throws for a notice in place of data, and for XML that is cut off. */
export function refuseBrokenFile({ path, body }: SiteFile): undefined {
  const decoder = new TextDecoder();
  if (/<(?:!doctype )?html/i.test(decoder.decode(body.subarray(0, EDGE_BYTES))))
    throw new OutageNotice("法令 API がデータではなくお知らせのページを返しました（メンテナンス中の可能性があります）");
  if (path.includes("/law_file/") && !/<\/Law>\s*$/.test(decoder.decode(body.subarray(-EDGE_BYTES))))
    throw new UnreadablePage("法令の XML が途中で切れています");
}
