export const VOLUME_LIST = "/service/JP/index.html";
export const SUMMARY_LIST = "/service/MP/index.html";
export const VOLUME = /^\/service\/JP\/idx\/\d+\.html$/;
export const DECISION = /^\/service\/JP\/(\d+\/\d[\w-]*)\/index\.html$/;
export const TAX_INDEX = /^\/service\/MP\/\d+\/index\.html$/;
/** A page of the 要旨 on one topic. */
export const TOPIC = /^\/service\/MP\/\d+\/\d[\w-]*\.html$/;
