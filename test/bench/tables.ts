export const fixed = (value, digits = 1) => (Number.isFinite(value) ? value.toFixed(digits) : "-");
export const ratio = (a, b) => (Number.isFinite(a / b) ? `${fixed(a / b)}x` : "-");

export function printTable(header, rows) {
  console.log(`\n| ${header.join(" | ")} |\n|${"---|".repeat(header.length)}`);
  for (const row of rows) console.log(`| ${row.join(" | ")} |`);
}
