// Words that have several writings. The first form is the one that comparisons use. A form must not be a common run
// of characters across two other words, as 一人親 is in 一人親方.

/** Mostly kanji that were outside the official list, and so appear in kana in older text. */
export const WRITINGS = `
  補填/補てん/ほてん 填補/てん補 充填/充てん/じゅうてん 平方メートル/m2 立方メートル/m3 棚卸/たな卸
  斡旋/あっせん/あつせん/あっ旋 漏洩/漏えい 隠蔽/隠ぺい 破綻/破たん 失踪/失そう 毀損/き損/棄損
  按分/あん分/案分 遡及/そ及/溯及 罹災/り災 賄賂/賄ろ 改竄/改ざん 僅少/きん少 子供/子ども
  障害/障がい/障碍 装填/装てん 出捐/出えん 拠出/きょ出/醵出 押捺/押なつ 捺印/なつ印 抹消/まっ消/まつ消
  進捗/進ちょく 親睦/親ぼく 梱包/こん包 桟橋/さん橋 誤謬/誤びゅう 治癒/治ゆ 稟議/りん議 牽引/けん引
  斟酌/しんしゃく/しん酌 乖離/かい離 逼迫/ひっ迫 蔓延/まん延 編纂/編さん 位牌/位はい 霊廟/霊びょう
  厨房/ちゅう房 什器/じゅう器 汎用/はん用 煤煙/ばい煙 玩具/がん具 瓶詰/びん詰 靴下/くつ下 褒賞/ほう賞
  係留/けい留 湧出/ゆう出 畦畔/けい畔 崖地/がけ地 溜池/ため池/溜め池 灌漑/かんがい 浚渫/しゅんせつ
  濾過/ろ過 孵化/ふ化 屎尿/し尿 糞尿/ふん尿 蔬菜/そ菜 花卉/花き 醤油/しょう油/しょうゆ 石鹸/石けん
  按摩/あん摩 餞別/せん別 宛先/あて先 宛名/あて名 名宛/名あて 紐付/ひも付 恣意的/し意的 恣意性/し意性
  遡っ/さかのぼっ/遡つ/さかのぼつ 釣銭/釣り銭/つり銭 祝金/祝い金 貼付/貼付け/貼り付け/はり付け/貼り付/はり付/ちょう付
  みなし/見なし/見做し のれん/暖簾 たばこ/タバコ/煙草 みりん/味醂 がん保険/ガン保険/癌保険
  ひとり親控除/一人親控除 稼働/稼動 車両/車輌/車輛 竣工/竣功/しゅん工 摩耗/磨耗 遵守/順守 年齢/年令
  月極/月極め/月ぎめ 肩代わり/肩代り/肩替わり/肩替り`
  .trim()
  .split(/\s+/)
  .map((forms) => forms.split("/"));

/**
 * Compounds of two verbs whose second has several writings: the stems that may come first, then those writings.
 * The first verb never varies, since it tells words apart: 立替え is not 建替え.
 */
export const COMPOUND_VERBS: [firstStems: string, seconds: string[]][] = [
  ["買借乗書引置移", ["換", "替", "かえ"]],
  ["建立切組付取入振張貼積詰住預掛差繰読植", ["替", "換", "かえ"]],
  ["取", ["壊", "毀", "こわし"]],
  ["取切", ["崩", "くずし"]],
  ["取", ["止", "やめ"]],
  ["取", ["決", "極", "きめ"]],
  ["立", ["退", "のき"]],
  ["払割買繰", ["戻", "もどし"]],
  ["差", ["押", "おさえ"]],
];
