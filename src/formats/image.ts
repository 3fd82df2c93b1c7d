import { fileTypeFromBuffer } from "file-type";

/** What both browsers and models can show. SVG is left out, because it can hold scripts. */
const RASTER_TYPES = ["image/gif", "image/png", "image/jpeg", "image/webp"];

/** The media type that the bytes themselves have, if they are a picture. A site's Content-Type may be wrong. */
export async function imageTypeOf(body: Uint8Array): Promise<string | undefined> {
  const type = await fileTypeFromBuffer(body).catch(() => undefined);
  return RASTER_TYPES.find((each) => each === type?.mime);
}
