export function folderOf(path: string): string {
  return path.slice(0, path.lastIndexOf("/") + 1);
}

export function fileNameOf(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** `a/b/index.htm` is `a/b`, and `a/b/01.htm` is `a/b/01`. */
export function withoutFileEnding(path: string): string {
  return path.replace(/(\/index)?\.\w+$/, "");
}

export function isPage(path: string): boolean {
  return path.startsWith("/") && /\.html?$/.test(path);
}

export function isPdf(path: string): boolean {
  return /\.pdf$/i.test(path);
}

export function isPageOrPdf(path: string): boolean {
  return isPage(path) || isPdf(path);
}

/** Whether a link is to a picture's file on the same site. A statute's figure has only a place on its page. */
export function isImage(path: string): boolean {
  return /^\/[^#]*\.(?:gif|png|jpe?g|webp)$/i.test(path);
}
