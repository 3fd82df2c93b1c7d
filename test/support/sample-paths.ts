// Pages of the sample site.
export const ANSWER_INDEX = "/taxes/shiraberu/taxanswer/code/";
export const ANSWER = "/taxes/shiraberu/taxanswer/shotoku/1120.htm";
export const CONTENTS = "/law/tsutatsu/kihon/hojin/01.htm";
/** 法基通 9-2-1, 9-2-9 and 9-2-32. */
export const SECTION_2 = "/law/tsutatsu/kihon/hojin/01/01.htm";
/** 法基通 9-4-1. */
export const SECTION_4 = "/law/tsutatsu/kihon/hojin/01/02.htm";
export const RULING = "/law/bunshokaito/shotoku/250416/index.htm";
export const RULING_PART = "/law/bunshokaito/shotoku/250416/besshi.htm";

export const LINK_TO_ANSWER = /<li><a href="[^"]*1120\.htm">.*/;
