import type { Cell } from "./table.ts";

// Pages draw a formula as a table: a cell for each term, and a fraction as one cell above another.

const OPERATOR = /^(?:[×÷＋+－−＝=]|[＝=≧≦＞＜].{0,12})$/;
const HAS_OPERATOR = /[×÷＋+－−／]/;
const NAMES_QUANTITY = /[額数積量円](?:[(（][^()（）]*[)）])?$/;
const REMARK = /^[※注]|^[(（][^()（）]*[)）]$|^[(（]注|。$/;
const SHARED_OPENING = 4;

/** The formula that a table draws, on one line, or undefined for any other table. */
export function formulaOf(allRows: Cell[][]): string | undefined {
  const rows = allRows.filter((row) => row.some(({ text }) => text));
  const [terms = [], below = []] = rows.map((row) => row.filter(({ text }) => text));
  if (rows.length > 2 || terms.some(({ text }) => text.includes("。") && !/[(（]/.test(text))) return undefined;
  const hasOperator = terms.length > 1 && terms.some(({ text }) => OPERATOR.test(text));
  if (below.length === 0) return hasOperator ? inOneLine(terms.map(termOf)) : undefined;

  const numerators = numeratorsOf(terms, below.length);
  if (numerators.length !== below.length || (terms.length > 1 && !hasOperator)) return undefined;
  const denominators = new Map(numerators.map((cell, at) => [cell, below[at] as Cell]));
  const hasBars = [...denominators].every(([upper, lower]) => upper.hasRuleBelow || lower.hasRuleAbove);
  if (!hasBars && !readsAsFraction(numerators, below, hasOperator)) return undefined;
  return inOneLine(
    terms.map((cell) => {
      const denominator = denominators.get(cell);
      return denominator ? fraction(cell.text, denominator.text) : unwrapped(cell.text);
    }),
  );
}

/** A fraction gets brackets where its neighbour could be taken for part of it. */
function inOneLine(terms: string[]): string {
  const needsBrackets = (at: number): boolean => terms[at - 1] === "÷" || /^[×÷]$/.test(terms[at + 1] ?? "");
  return terms.map((term, at) => (term.includes("／") && needsBrackets(at) ? `（${term}）` : term)).join(" ");
}

/** The terms that have a cell of the next row under them. */
function numeratorsOf(terms: Cell[], count: number): Cell[] {
  const unmerged = terms.filter(({ rowspan }) => rowspan === 1);
  // In A × C over B with no merged cells, B divides the product wherever it stands.
  const isProduct = count === 1 && unmerged.length === 3 && terms.length === 3 && /^[×＝=]$/.test(terms[1]?.text ?? "");
  return isProduct ? unmerged.slice(-1) : unmerged;
}

/** Without a bar, the cell below could be a remark, or the value of the heading above it. */
function readsAsFraction([upper]: Cell[], [lower, ...others]: Cell[], hasOperator: boolean): boolean {
  if (!upper || !lower || others.length > 0 || REMARK.test(upper.text) || REMARK.test(lower.text)) return false;
  if (hasOperator) return true;
  const opensAlike = lower.text.startsWith(upper.text.slice(0, SHARED_OPENING));
  return opensAlike && NAMES_QUANTITY.test(upper.text) && NAMES_QUANTITY.test(lower.text);
}

/** A term whose lines name one quantity and then another is a fraction. Other line breaks only wrap it. */
function termOf({ text, halves }: Cell): string {
  if (halves) return fraction(...halves);
  const lines = text.split("\n");
  const [first = 0, ...others] = lines.flatMap((line, at) => (NAMES_QUANTITY.test(line) ? at + 1 : []));
  const denominator = lines.slice(first).join("\n");
  const isFraction = others.length === 1 && others[0] === lines.length && !/^[(（×÷＋+－−＝=]/.test(denominator);
  return isFraction ? fraction(lines.slice(0, first).join("\n"), denominator) : unwrapped(text);
}

function fraction(...parts: [numerator: string, denominator: string]): string {
  return parts.map((part) => (HAS_OPERATOR.test(part) ? `（${unwrapped(part)}）` : unwrapped(part))).join("／");
}

function unwrapped(text: string): string {
  return text.replace(/(?<=[!-~])\n(?=[!-~])/g, " ").replaceAll("\n", "");
}
