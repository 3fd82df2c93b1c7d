/** Makes the executable the process of a background download. The DB's path follows it. */
export const DOWNLOADER_ARGUMENT = "--internal-downloader";
