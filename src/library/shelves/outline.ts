import type { Division, Filing } from "../../model/filing.ts";
import { type ShelvedRow, shelvedRows } from "../../store/shelves.ts";
import type { Store } from "../../store/store.ts";
import { comparable, numberOf, titleOf, wordOf } from "./labels.ts";
import type { Shelf } from "./shelves.ts";

/** A document under one run of headings. */
interface Member {
  row: ShelvedRow;
  filing: Filing;
}

/** A shelf, or what stands under one of its headings. Its parts are worked out when they are first asked for. */
export class Section {
  /** What tells it from the others in its parent. */
  label = "";
  private ownRows?: ShelvedRow[];
  private ownParts?: (Section | ShelvedRow)[];

  constructor(
    readonly shelf: Shelf,
    private readonly members: Member[],
    readonly parent?: Section,
    readonly division: Division = shelf.title,
  ) {}

  get title(): string {
    return titleOf(this.division);
  }

  /** The sections from below the shelf down to this one. */
  get trail(): Section[] {
    return this.parent ? [...this.parent.trail, this] : [];
  }

  /** What opens it. */
  get name(): string {
    return this.parent ? `${this.parent.name} ${this.label}` : this.shelf.name;
  }

  /** All its documents in order, each once. */
  get rows(): ShelvedRow[] {
    // A document that is listed in two ways is two members, side by side.
    this.ownRows ??= this.members.map(({ row }) => row).filter((row, at, all) => row !== all[at - 1]);
    return this.ownRows;
  }

  get sections(): Section[] {
    return this.parts.filter((part) => part instanceof Section);
  }

  /** The sections and documents directly under it, in order. */
  get parts(): (Section | ShelvedRow)[] {
    this.ownParts ??= this.divided();
    return this.ownParts;
  }

  /** The innermost section that has all these documents. */
  holding(rows: ShelvedRow[]): Section {
    const has = (section: Section): boolean => rows.length > 0 && rows.every((row) => section.rows.includes(row));
    return this.sections.find(has)?.holding(rows) ?? this;
  }

  private divided(): (Section | ShelvedRow)[] {
    const depth = this.trail.length;
    const keys = new Map<string, string>();
    // The pages of one chapter print its heading in different widths.
    const keyOf = (division: Division): string =>
      typeof division === "string" ? keys.getOrInsertComputed(division, comparable) : division.label;
    const groups = Map.groupBy(this.members, ({ row, filing }) => (filing[depth] ? keyOf(filing[depth]) : row));
    const parts = [...groups].map(([key, members]) =>
      typeof key === "string" ? new Section(this.shelf, members, this, members[0]?.filing[depth]) : key,
    );
    const sections = parts.filter((part) => part instanceof Section);
    for (const [number, sharing] of Map.groupBy(sections, ({ division }) => numberOf(division)))
      for (const section of sharing) section.label = number && sharing.length === 1 ? number : wordOf(section.division);
    return parts;
  }
}

export function outlineOf(store: Store, shelf: Shelf): Section {
  const { kind, book } = shelf;
  return store.memo(`outline ${kind.name} ${book}`, () => {
    const members: Member[] = [];
    for (const row of shelvedRows(store, kind.name, book))
      for (const filing of kind.filingsOf(row)) members.push({ row, filing });
    return new Section(shelf, members);
  });
}
