import JSZip from "jszip";

const NAMESPACES = Object.entries({
  w: "http://schemas.openxmlformats.org/wordprocessingml/2006/main",
  m: "http://schemas.openxmlformats.org/officeDocument/2006/math",
  a: "http://schemas.openxmlformats.org/drawingml/2006/main",
  wp: "http://schemas.openxmlformats.org/drawingml/2006/wordprocessingDrawing",
  wps: "http://schemas.microsoft.com/office/word/2010/wordprocessingShape",
  mc: "http://schemas.openxmlformats.org/markup-compatibility/2006",
  v: "urn:schemas-microsoft-com:vml",
}).map(([prefix, name]) => `xmlns:${prefix}="${name}"`);
const TYPES = `<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types"><Override PartName="/word/document.xml" ContentType="application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml"/></Types>`;

export const run = (text, look = "") => `<w:r><w:rPr>${look}</w:rPr><w:t>${text}</w:t></w:r>`;
export const paragraph = (...runs) => `<w:p>${runs.join("")}</w:p>`;
export const tag = (names, inner) => names.split(" ").reduceRight((all, name) => `<${name}>${all}</${name}>`, inner);

/** A Word file around the markup of its body. */
export function docxOf(body) {
  return new JSZip()
    .file("[Content_Types].xml", TYPES)
    .file("word/document.xml", `<w:document ${NAMESPACES.join(" ")}><w:body>${body}</w:body></w:document>`)
    .generateAsync({ type: "nodebuffer", compression: "DEFLATE", compressionOptions: { level: 1 } });
}
