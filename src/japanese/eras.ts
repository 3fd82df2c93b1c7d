export interface Era {
  name: string;
  /** As in R6, in lower case. */
  letter: string;
  firstDay: string;
  lastYear: number;
}

/** The newest first. */
export const ERAS: Era[] = [
  { name: "令和", letter: "r", firstDay: "2019-05-01", lastYear: 99 },
  { name: "平成", letter: "h", firstDay: "1989-01-08", lastYear: 31 },
  { name: "昭和", letter: "s", firstDay: "1926-12-25", lastYear: 64 },
];

/** The era that is written 令和, 令, R or r. */
export function eraNamed(written: string): Era | undefined {
  const initial = written.charAt(0).toLowerCase();
  return ERAS.find(({ name, letter }) => initial === name.charAt(0) || initial === letter);
}

/** What to add to a year of the era for the Western year. */
export function yearZeroOf(era: Era | undefined): number {
  return era ? Number.parseInt(era.firstDay, 10) - 1 : 0;
}
