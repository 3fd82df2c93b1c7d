import { DAY_MS, dayInJapan, today } from "../../japanese/dates.ts";
import type { Content } from "../../model/document.ts";
import type { ComingChange, Edition } from "../../model/edition.ts";
import { kindNamed } from "../../sources/index.ts";
import { contentOf, type Heading } from "../../store/documents.ts";
import type { Store } from "../../store/store.ts";
import { unlessEmpty } from "../../support/arrays.ts";
import { worded } from "../../support/audience.ts";
import type { OpenedDocument } from "../opened.ts";
import { withUnread } from "../statutes/stored.ts";

// Which edition a text is of, and whether it is still the one in force.

export interface EditionFields {
  revision?: { id: string; enforced_on: string; amended_by?: string };
  /** Promulgated revisions that change this document. */
  upcoming?: {
    id: string;
    enforced_on: string;
    amended_by?: string;
    change: ComingChange["change"];
    condition?: string;
  }[];
  /** Set when the day of such a revision has come, so that the text may no longer be the law. */
  outdated?: string;
}

type Editions = Pick<Content, "edition" | "coming">;

const UNCHECKED_DAYS = 30;

export function editionFields({ edition, coming = [] }: Editions): EditionFields {
  if (!edition) return {};
  const shown = ({ id, enforcedOn, amendedBy }: Edition) => ({ id, enforced_on: enforcedOn, amended_by: amendedBy });
  const passed = coming.filter(({ enforcedOn }) => enforcedOn <= today());
  const due = passed.find(({ change }) => change !== "unknown") ?? passed[0];
  return {
    revision: shown(edition),
    upcoming: unlessEmpty(coming.map((each) => ({ ...shown(each), change: each.change, condition: each.condition }))),
    outdated:
      due &&
      `この条文は${due.change === "unknown" ? "現行でない可能性があります" : "改正前のものです"}。${whenInForce(due)}の改正を反映していません。現行の条文は ${asOfOption(today())}で読めます。DB は \`houki-nta download law\` で更新できます。`,
  };
}

/** How to ask for a day's text. */
export function asOfOption(day?: string): string {
  const flag = day ? `--as-of ${day}` : "--as-of";
  return worded({ programs: `${flag}（asOf）`, people: `get の ${flag} ` });
}

/** The revision in which a wording was first seen. */
export function firstRevisionOf({ edition, firstEdition = edition }: Content): EditionFields["revision"] {
  return editionFields({ edition: firstEdition }).revision;
}

/** As `editionFields`, for a row in a list of results. */
export function editionFieldsOf(store: Store, { id, kind, taxonomy }: Heading): EditionFields {
  return kindNamed(kind).hasEditions ? editionFields(withUnread(store, taxonomy, contentOf(store, id))) : {};
}

/** 2027-04-01 施行（令和六年法律第六十号）. */
export function whenInForce({ enforcedOn, amendedBy, condition }: Edition): string {
  const about = [amendedBy, condition && `施行日は${condition}`].filter(Boolean).join("、");
  return `${enforcedOn} 施行${condition ? "予定" : ""}${about && `（${about}）`}`;
}

/** What a reader must know of a text's place in time. */
export function editionNotes({ content, fetchedAt, asOf }: OpenedDocument): string[] {
  const { edition, coming = [] } = content;
  if (!edition) return [];
  const ahead = coming.filter(({ enforcedOn }) => enforcedOn > today());
  const days = (...changes: ComingChange["change"][]): string =>
    ahead
      .filter(({ change }) => changes.includes(change))
      .map(whenInForce)
      .join("、");
  const isUnchecked = !asOf && Date.now() - Date.parse(fetchedAt) > UNCHECKED_DAYS * DAY_MS;
  return [
    edition.repealedOn && `この法令は ${edition.repealedOn} に廃止されたか、効力を失っています。`,
    days("amended") && `${days("amended")}の改正で変わります。改正後の条文は ${asOfOption()}で読めます。`,
    days("removed") && `${days("removed")}の改正で、この番号の条文は無くなります。`,
    days("unknown") && `${days("unknown")}の改正があります。この条文が変わるかどうかは確かめていません。`,
    isUnchecked && `改正を最後に確認したのは ${dayInJapan(fetchedAt)} です。その後に公布された改正は含みません。`,
  ].filter((note): note is string => Boolean(note));
}
