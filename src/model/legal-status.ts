/** Whom a kind of document binds, as every response states it. */
export interface LegalStatus {
  binds_citizens: boolean;
  binds_courts: boolean;
  binds_tax_office: boolean;
  note: string;
}

export function legalStatus(bindsTaxOffice: boolean, note: string): LegalStatus {
  return { binds_citizens: false, binds_courts: false, binds_tax_office: bindsTaxOffice, note };
}

export function internalOrder(label: string): LegalStatus {
  return legalStatus(
    true,
    `${label}は行政内部の命令で、納税者や裁判所を直接は拘束しません。税務署の職員は職務としてこれに従います（最高裁 昭和43.12.24）。`,
  );
}

export function referenceMaterial(label: string): LegalStatus {
  return legalStatus(
    false,
    `${label}は国税庁の参考解説資料で、法的拘束力はありません。根拠は通達と法令で確かめてください。`,
  );
}

/** The status of a document that was deleted or abolished, whatever its kind. */
export const NO_LONGER_IN_FORCE = legalStatus(
  false,
  "この文書は削除または廃止されていて、現在の取扱いを示すものではありません。過去の期間については、経過的な取扱いを確かめてください。",
);
