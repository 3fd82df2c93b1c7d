import { headingLevelOf, type PageBlock } from "../../formats/html/blocks.ts";
import { addressed } from "../../formats/outline/addressed.ts";
import { labelsOpening } from "../../formats/outline/labels.ts";
import { foldLabels } from "../../model/addresses.ts";
import type { Block } from "../../model/document.ts";
import { columnsOf } from "./claims-table.ts";
import { linesOf } from "./lines.ts";
import { SECTION } from "./sections.ts";
import { Speakers } from "./speakers.ts";

const APPENDIX_LABEL = /^\(?(別[紙表添図]|[付図]表) ?(\d+(?:-\d+)*)?\)?(?=[ (]|$)/;

/** The text of a decision or of one of its 別紙, each block with its address and its section. */
export function outlined(pageBlocks: PageBlock[], section: string, address: string[] = []): Block[] {
  const speakers = new Speakers(section);
  const blocks: Block[] = [];
  let headings: { level: number; label?: string }[] = [];
  let base = address;
  let run: PageBlock[] = [];
  const place = (block: Block, known?: string): void => {
    const labels = [...base, ...headings.flatMap(({ label }) => label ?? []), ...(block.address ?? [])];
    const placed = labels.length > 0 ? { ...block, address: labels } : block;
    blocks.push({ ...placed, section: known ?? speakers.sectionOf(placed) });
  };
  // The labels below a heading are numbered afresh, so each run of paragraphs is an outline of its own.
  const endRun = (): void => {
    for (const block of addressed(run)) {
      const columns = columnsOf(block);
      if (!columns) place(block);
      for (const { party, lines } of columns ?? [])
        for (const line of addressed(lines))
          place({ ...line, address: [...(block.address ?? []), ...(line.address ?? [])] }, party);
    }
    run = [];
  };
  const lines = pageBlocks.flatMap(linesOf);
  const lastOfText = lines.findLastIndex(({ text }) => !appendixLabelOf(text) && text.includes("。"));
  for (const [index, line] of lines.entries()) {
    const level = headingLevelOf(line);
    const appendix = address.length === 0 && (level > 0 || index > lastOfText) && appendixLabelOf(line.text);
    if (appendix || level > 0) endRun();
    if (appendix) {
      [headings, base] = [[], [appendix]];
      speakers.enterAppendix(line.text);
      place(line.block, SECTION.appendix);
    } else if (level > 0) {
      headings = [...headings.filter((open) => open.level < level), { level, label: labelOf(line.text) }];
      place(line.block);
    } else run.push({ ...line, links: [] });
  }
  endRun();
  return blocks.map(({ address: labels, ...block }) => (labels?.length ? { ...block, address: labels } : block));
}

export function appendixLabelOf(text: string): string | undefined {
  const [, name, number = ""] = APPENDIX_LABEL.exec(foldLabels(text.slice(0, 20))) ?? [];
  return name && name + number;
}

function labelOf(heading: string): string | undefined {
  const [label] = labelsOpening(heading.replace(/^[(（][\d０-９]+[)）]/, "$& ")).readings;
  return label?.style === "別紙" ? undefined : label?.text;
}
