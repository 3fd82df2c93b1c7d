/** Keywords are split here, so no word contains one of these, and the index need not either. */
export const WORD_BREAK = /[\s"*:()\p{Cc}]+/u;

const SPACE = 32;
const decoder = new TextDecoder("utf-16");
let buffer = new Uint16Array(4096);
let seenIn: Uint32Array | undefined;
let calls = 0;

/**
 * FTS5 tokens of folded text: every pair of neighbouring units, where a unit is a character or a whole Latin
 * word. Each run ends with its last unit alone, so that no phrase spans a break. Every distinct unit follows once,
 * for words of one unit, except kana and Japanese punctuation, which every row has and few people look for.
 */
export function indexTokens(folded: string): string {
  if (buffer.length < folded.length * 7 + 8) buffer = new Uint16Array(folded.length * 7 + 8);
  seenIn ??= new Uint32Array(0x10000);
  calls++;
  const singles: number[] = [];
  let size = 0;
  const write = (from: number, to: number): void => {
    for (let at = from; at < to; at++) buffer[size++] = folded.charCodeAt(at);
    buffer[size++] = SPACE;
  };
  for (let start = 0; start < folded.length; ) {
    const code = folded.charCodeAt(start);
    const end = unitEnd(folded, start);
    if (!isBreak(code)) {
      write(start, end < folded.length && !isBreak(folded.charCodeAt(end)) ? unitEnd(folded, end) : end);
      if (end - start > 1) singles.push(start, end);
      else if (seenIn[code] !== calls && !isKanaOrPunctuation(code)) {
        seenIn[code] = calls;
        singles.push(start, end);
      }
    }
    start = end;
  }
  for (let i = 0; i < singles.length; i += 2) write(singles[i] as number, singles[i + 1] as number);
  return decoder.decode(buffer.subarray(0, size));
}

/** The FTS5 phrase that matches exactly the rows containing this folded word, which holds no break. */
export function phraseOf(word: string): string {
  let phrase = "";
  for (let start = 0, end = unitEnd(word, 0); end < word.length; start = end, end = unitEnd(word, end)) {
    phrase += `${word.slice(start, unitEnd(word, end))} `;
  }
  // A unit that is not indexed alone is the start of some pair, or ends a run.
  return phrase ? `"${phrase}"` : `"${word}"${isKanaOrPunctuation(word.charCodeAt(0)) ? "*" : ""}`;
}

/** A whole folded string as one token, for lookups of a number or a topic. */
export function labelToken(folded: string): string {
  return `§§§${folded.split(WORD_BREAK).join("§")}`;
}

function unitEnd(text: string, start: number): number {
  const code = text.charCodeAt(start);
  if (code >= 0xd800 && code < 0xdc00) return start + 2;
  let end = start + 1;
  if (isLatin(code)) while (isLatin(text.charCodeAt(end))) end++;
  return end;
}

function isKanaOrPunctuation(code: number): boolean {
  return code === 0x3001 || code === 0x3002 || (code >= 0x3041 && code <= 0x30fc);
}

function isLatin(code: number): boolean {
  return code >= 97 && code <= 122;
}

function isBreak(code: number): boolean {
  if (code > 0x2029) return false;
  return (
    code <= SPACE ||
    code === 34 ||
    (code >= 40 && code <= 42) ||
    code === 58 ||
    (code >= 127 && code <= 160) ||
    code >= 0x2028 ||
    code === 0x1680
  );
}
