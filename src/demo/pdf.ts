// Writes small PDFs. Their font is not embedded, so they stay tiny and a reader needs the character maps.

const TYPE_SIZE = 10;
const LEADING = 16;
const A4 = { width: 595, height: 842 };
const MARGIN = 60;
const LINE_WIDTH = 47;
const LINES_PER_PAGE = 44;

/** Positions are in points from the top left corner. */
export interface Sheet {
  width: number;
  height: number;
  texts: { text: string; x: number; y: number }[];
  /** Filled rectangles. */
  rules?: [x: number, y: number, width: number, height: number][];
  rotation?: number;
}

/** A paragraph. One that is `boxed` is stored after the rest of its page, as Word stores a text box. */
export interface Typed {
  text: string;
  indent?: number;
  hanging?: number;
  boxed?: boolean;
  opensPage?: boolean;
}

export function widthOf(text: string): number {
  return [...text].reduce((sum, char) => sum + (char <= "~" ? 0.5 : 1), 0);
}

/** Breaks a text into lines of so many characters. */
export function wrapped(text: string, first: number, later = first): string[] {
  const lines = [""];
  for (const char of text) {
    if (widthOf(lines.at(-1) + char) > (lines.length === 1 ? first : later)) lines.push("");
    lines[lines.length - 1] += char;
  }
  return lines;
}

/** Sets paragraphs on pages, and says on which page each begins, from 1. */
export function typeset(paragraphs: Typed[], footer: (page: number) => string): { sheets: Sheet[]; pages: number[] } {
  const rows: { text: string; x: number; boxed?: boolean }[][] = [[]];
  const pages = paragraphs.map(({ text, indent = 0, hanging = indent, boxed, opensPage }) => {
    let first = 0;
    for (const [at, line] of wrapped(text, LINE_WIDTH - indent, LINE_WIDTH - hanging).entries()) {
      const used = rows.at(-1)?.length ?? 0;
      if (used >= LINES_PER_PAGE || (opensPage && at === 0 && used > 0)) rows.push([]);
      rows.at(-1)?.push({ text: line, x: MARGIN + (at === 0 ? indent : hanging) * TYPE_SIZE, boxed });
      first ||= rows.length;
    }
    return first;
  });
  const sheets = rows.map((lines, at) => {
    const placed = lines.map((line, row) => ({ ...line, y: MARGIN + row * LEADING }));
    const number = { text: footer(at + 1), x: A4.width / 2 - TYPE_SIZE, y: A4.height - MARGIN / 2 };
    return { ...A4, texts: [number, ...placed.sort((a, b) => Number(a.boxed ?? false) - Number(b.boxed ?? false))] };
  });
  return { sheets, pages };
}

/** A line of a table of contents, with leader dots up to its page at the right margin. */
export function withLeader(text: string, page: number, indent = 0, hanging = indent): Typed {
  const lines = wrapped(text, LINE_WIDTH - indent, LINE_WIDTH - hanging);
  const room = LINE_WIDTH - (lines.length > 1 ? hanging : indent) - widthOf(`${lines.at(-1)}${page}`);
  const dots = room >= 1 ? Math.floor(room) : LINE_WIDTH - hanging - 2;
  return { text: `${text}${"…".repeat(dots)}${page}`, indent, hanging };
}

export function pdfOf(sheets: Sheet[]): Buffer {
  return pdfOfStreams(sheets.map((sheet) => ({ ...sheet, stream: Buffer.from(streamOf(sheet)) })));
}

function streamOf({ texts, rules = [], height }: Sheet): string {
  const hex = (text: string): string => Buffer.from(text, "utf16le").swap16().toString("hex");
  return [
    ...texts.map(({ text, x, y }) => `BT /F1 ${TYPE_SIZE} Tf ${x} ${height - y} Td <${hex(text)}> Tj ET`),
    ...rules.map(([x, y, across, down]) => `${x} ${height - y - down} ${across} ${down} re f`),
  ].join("\n");
}

/** A file around content streams. `filter` names how one is packed, and `trailer` adds to the file's trailer. */
export function pdfOfStreams(
  pages: (Pick<Sheet, "width" | "height" | "rotation"> & { stream: Buffer; filter?: string })[],
  trailer = "",
): Buffer {
  const name = "/BaseFont /HeiseiMin-W3";
  const descriptor = "<< /Type /FontDescriptor /FontName /HeiseiMin-W3 /Flags 6 /Ascent 859 /Descent -141 >>";
  const system = "<< /Registry (Adobe) /Ordering (Japan1) /Supplement 6 >>";
  const objects = [
    "<< /Type /Catalog /Pages 2 0 R >>",
    `<< /Type /Pages /Count ${pages.length} /Kids [${pages.map((_, at) => `${5 + 2 * at} 0 R`).join(" ")}] >>`,
    `<< /Type /Font /Subtype /Type0 ${name} /Encoding /UniJIS-UTF16-H /DescendantFonts [4 0 R] >>`,
    `<< /Type /Font /Subtype /CIDFontType0 ${name} /CIDSystemInfo ${system} /FontDescriptor ${descriptor} /W [1 95 500] >>`,
    ...pages.flatMap(({ width, height, rotation = 0, stream, filter }, at) => [
      `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 ${width} ${height}] /Rotate ${rotation} /Contents ${6 + 2 * at} 0 R /Resources << /Font << /F1 3 0 R >> >> >>`,
      `<< /Length ${stream.length}${filter ? ` /Filter ${filter}` : ""} >>\nstream\n${stream.toString("latin1")}\nendstream`,
    ]),
  ];
  let file = `%PDF-1.4\n% ${Buffer.from("見本").toString("latin1")}\n`;
  let table = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
  for (const [at, object] of objects.entries()) {
    table += `${String(file.length).padStart(10, "0")} 00000 n \n`;
    file += `${at + 1} 0 obj\n${object}\nendobj\n`;
  }
  const end = `trailer\n<< /Size ${objects.length + 1} /Root 1 0 R ${trailer}>>\nstartxref\n${file.length}\n%%EOF\n`;
  return Buffer.from(file + table + end, "latin1");
}

/** A 新旧対照表 of rows of new and old text. Words in square brackets are underlined. */
export function comparisonSheets(title: string, pages: [after: string, before: string][][]): Sheet[] {
  const [left, middle, right, top] = [40, 421, 802, 90];
  return pages.map((rows, page) => {
    const heading = [
      { text: title, x: left, y: 45 },
      { text: "（注）　アンダーラインを付した部分は、改正部分である。", x: left, y: 62 },
      { text: "改　正　後", x: 205, y: top - 5 },
      { text: "改　正　前", x: 586, y: top - 5 },
    ];
    const sheet: Required<Omit<Sheet, "rotation">> = {
      width: 842,
      height: 595,
      texts: page === 0 ? heading : [],
      rules: [],
    };
    for (const [side, x] of [left + 6, middle + 6].entries()) {
      let y = top;
      for (const row of rows) y = setUnderlined(sheet, row[side] ?? "", x, y + LEADING);
    }
    for (const x of [left, middle, right]) sheet.rules.push([x, 70, 0.5, 480]);
    for (const y of page === 0 ? [70, top, 550] : [70, 550]) sheet.rules.push([left, y, right - left, 0.5]);
    return sheet;
  });
}

/** Returns the last baseline. */
function setUnderlined(
  { texts, rules }: Required<Pick<Sheet, "texts" | "rules">>,
  marked: string,
  x: number,
  y: number,
): number {
  const isUnderlined = marked.split(/[[\]]/).flatMap((part, at) => [...part].map(() => at % 2 === 1));
  const lines = wrapped(marked.replace(/[[\]]/g, ""), 36);
  for (const [row, text] of lines.entries()) {
    const baseline = y + row * LEADING;
    texts.push({ text, x, y: baseline });
    let at = x;
    for (const char of text) {
      const width = widthOf(char) * TYPE_SIZE;
      if (isUnderlined.shift()) rules.push([at, baseline + 1.5, width, 0.5]);
      at += width;
    }
  }
  return y + (lines.length - 1) * LEADING;
}
