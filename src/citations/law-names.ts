import lawNames from "../../data/law-names.json";

export interface Law {
  abbr: string;
  formal: string;
  domain: string;
  /** The e-Gov id. */
  id?: string;
  /** Other names of the law itself, which citations use. */
  names?: string[];
  /** Abbreviations of its 施行令 and 施行規則. */
  orders?: [order: string, rules: string];
  /** Everyday names for what the law governs, each with the Agency's own term where that differs. */
  aliases?: Record<string, string>;
}

export const LAWS = lawNames as Law[];
