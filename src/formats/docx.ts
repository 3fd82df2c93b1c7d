import { Readable } from "node:stream";
import JSZip from "jszip";
import mammoth from "mammoth";
import { LIMITS, MB } from "../support/limits.ts";
import { readAtMost } from "../support/streams.ts";
import { UnreadablePage } from "./unreadable.ts";

const QUOTATION_STYLES = ["Quote", "Intense Quote", "引用文", "引用文 2"].map(
  (name) => `p[style-name='${name}'] => blockquote > p:fresh`,
);

// mammoth drops the text of any element that it does not know, so these are taken off or given a name that it knows.
const WRAPPER =
  /<\/?(?:w:(?:ruby|rubyBase|fldSimple|dir|bdo)|m:oMath(?:Para)?|(?:v|a|wp[sgc]?|pic):\w+)(?=[\s/>])[^<>]*>/g;
const KNOWN_AS: Record<string, string> = {
  "w:rt": "w:del",
  "w:drawing": "w:pict",
  "w:dstrike": "w:strike",
  "w:cr": "w:br",
  "m:r": "w:r",
  "m:t": "w:t",
};
const RENAMED = new RegExp(`(</?)(${Object.keys(KNOWN_AS).join("|")})(?=[\\s/>])`, "g");
// Formatting is taken out first: it is most of a file, and mammoth needs about 2 KB of memory for each element.
const LOOKS =
  /<w:(?:rFonts|sz|szCs|lang|color|kern|spacing|ind|jc|bCs|iCs|noProof|proofErr|shd|tcW|vAlign|top|left|bottom|right|widowControl|snapToGrid|adjustRightInd|autoSpace\w+)(?: [^<>]*)?\/>| (?:w:rsid\w*|w14:\w+Id|xml:space)="\w*"/g;
const NO_LOOKS = /<w:rPr><\/w:rPr>/g;
const NODE = /<[^/]|\s(?=[\w:]{1,40}[\s=])/g;
const KEPT_ELSEWHERE = /<w:altChunk[\s>]|<w:subDoc[\s>]|<\/mc:Choice>\s*<\/mc:AlternateContent>/;

/** A Word file as HTML with its tables and footnotes. Each paragraph, item and row is one line, so that lines can be counted. */
export async function htmlOfDocx(bytes: Uint8Array): Promise<string> {
  const { value } = await mammoth.convertToHtml(
    { buffer: await withPlainMarkup(bytes) },
    { styleMap: QUOTATION_STYLES, ignoreEmptyParagraphs: false, includeEmbeddedStyleMap: false },
  );
  return `<body>${value.replace(/<\/(?:h\d|tr|li)>(?!<\/[uo]l><\/li>)|<\/p>(?!<\/(?:td|th|li)>)/g, "$&\n")}</body>`;
}

/** The file without its pictures. The sizes that a zip declares can be false, so its parts are counted as they unpack. */
async function withPlainMarkup(bytes: Uint8Array): Promise<Buffer> {
  const plain = new JSZip();
  let room: number = LIMITS.wordXmlBytes;
  let nodes = 0;
  for (const part of (await JSZip.loadAsync(bytes)).file(/\.(?:xml|rels)$/)) {
    const unpacked = await readAtMost(new Readable().wrap(part.nodeStream()), room);
    if (!unpacked) throw new UnreadablePage(`画像を除く内容が、上限の ${LIMITS.wordXmlBytes / MB} MB を超えています`);
    room -= unpacked.length;
    const xml = new TextDecoder().decode(unpacked);
    if (/^word\/(?:document\d*|footnotes|endnotes)\.xml$/.test(part.name) && KEPT_ELSEWHERE.test(xml))
      throw new UnreadablePage("別の形式の文書が差し込まれています。Word で開いて保存し直してください");
    const markup = xml
      .replace(WRAPPER, "")
      .replace(LOOKS, "")
      .replace(NO_LOOKS, "")
      .replace(RENAMED, (_, bracket: string, name: string) => bracket + KNOWN_AS[name]);
    for (const _ of markup.matchAll(NODE))
      if (++nodes > LIMITS.wordNodes) throw new UnreadablePage(`要素の数が上限の ${LIMITS.wordNodes} を超えています`);
    plain.file(part.name, markup);
  }
  return plain.generateAsync({ type: "nodebuffer" });
}
