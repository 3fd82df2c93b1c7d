import mammoth from "mammoth";

const QUOTATION_STYLES = ["Quote", "Intense Quote", "引用文", "引用文 2"].map(
  (name) => `p[style-name='${name}'] => blockquote > p:fresh`,
);

/** A Word file as HTML with its tables and footnotes. Each paragraph, item and row is one line, so that lines can be counted. */
export async function htmlOfDocx(bytes: Uint8Array): Promise<string> {
  const { value } = await mammoth.convertToHtml(
    { buffer: Buffer.from(bytes) },
    {
      styleMap: QUOTATION_STYLES,
      ignoreEmptyParagraphs: false,
      convertImage: mammoth.images.imgElement(async () => ({ src: "" })),
    },
  );
  return `<body>${value.replace(/<\/(?:h\d|tr|li)>(?!<\/[uo]l><\/li>)|<\/p>(?!<\/(?:td|th|li)>)/g, "$&\n")}</body>`;
}
