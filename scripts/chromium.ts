import type { Browser } from "playwright-core";

export const CHROMIUM = Bun.which("chromium") ?? Bun.which("chromium-browser");

/** The Chromium on PATH, kept from contacting anything by itself. */
export async function launchChromium(): Promise<Browser> {
  if (!CHROMIUM) throw new Error("chromium is not on PATH");
  const { chromium } = await import("playwright-core");
  return chromium.launch({
    executablePath: CHROMIUM,
    args: [
      "--disable-gpu",
      "--disable-lcd-text",
      "--disable-quic",
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
    ],
  });
}
