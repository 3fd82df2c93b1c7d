/** The fields by which a response says that a document is withdrawn, under the names of houki-nta-mcp. */
export interface IndexMark {
  index_status: "removed_from_index" | null;
  orphaned_at: string | null;
}

export function indexMark(withdrawnAt: string | null): IndexMark {
  return { index_status: withdrawnAt ? "removed_from_index" : null, orphaned_at: withdrawnAt };
}

export function indexMarkWithNotice(withdrawnAt: string | null): IndexMark & { notice: string | null } {
  const notice =
    "この文書は国税庁の索引から外れています。過去の課税期間には今も意味を持つことがありますが、現在の取扱いは現行の通達で確かめてください。出典の URL は 404 になることがあります。";
  return { ...indexMark(withdrawnAt), notice: withdrawnAt ? notice : null };
}
