import type { KindName } from "../../model/document.ts";

/** What the contract's tools say of a kind that is searched by tax and opened by `docId`. */
export interface LetterKind {
  kind: KindName;
  getTool: string;
  /** The ids that the getter accepts without asking the DB. */
  idForm: RegExp;
  idExample: string;
  searchExample: string;
  /** For the tools' descriptions: what the documents are, when to search them, and what the getter adds. */
  about: string;
  searchAdvice: string;
  getAdvice: string;
  /** Its `fullText` leaves headings unmarked, and its Markdown does not name the kind. */
  isPlain?: boolean;
  /** Its tables are forms, which `fullText` gives as `label: value`. */
  hasForms?: boolean;
}

export const LETTER_KINDS: LetterKind[] = [
  {
    kind: "kaisei",
    getTool: "nta_get_kaisei_tsutatsu",
    idForm: /^[a-z0-9-]+(?:\/[\w-]+)*$/,
    idExample: "shohi/0026003-067",
    searchExample: "消費税 --has-pdf",
    about: "通達の一部改正の通知",
    searchAdvice: "いつ何が改正されたかを調べるときに使う。改正の中身は添付 PDF にあることが多い。",
    getAdvice: "改正の中身は添付 PDF にあることが多く、nta_inspect_pdf_meta で読み方を調べられる。",
    isPlain: true,
  },
  {
    kind: "jimu-unei",
    getTool: "nta_get_jimu_unei",
    idForm: /^[a-z0-9-]+(?:\/[\w-]+)+$/,
    idExample: "shotoku/shinkoku/170331",
    searchExample: "重加算税",
    about: "加算税、青色申告の取消し、移転価格、調査手続など、税務署の事務の進め方",
    searchAdvice: "",
    getAdvice: "章ごとのページも含む。",
  },
  {
    kind: "bunshokaitou",
    getTool: "nta_get_bunshokaitou",
    // Only a bureau's cases and those with a file stem run to more than three segments.
    idForm: /^[a-z0-9_-]+(?:\/[\w-]+){1,2}$|^[a-z_-]{4,}(?:\/[\w-]+){3,}$/,
    idExample: "shotoku/250416",
    searchExample: "給付金 --taxonomy shotoku",
    about: "個別の取引についての事前照会に、国税庁や国税局が文書で答えたもの。別紙を含む",
    searchAdvice: "",
    getAdvice: "照会の中身が書かれた別紙も含む。",
    hasForms: true,
  },
];
