import { join } from "node:path";
import { launchChromium } from "./chromium.ts";
import { ROOT } from "./compile.ts";

// Takes the README's picture of the reader. It shows the sample site, so no real page is in the repository.

const browser = await launchChromium();
const demo = Bun.spawn([join(ROOT, "dist", "houki-nta"), "demo", "--web"], { stdin: "ignore", stdout: "pipe" });
try {
  const page = await browser.newPage({ viewport: { width: 1360, height: 550 } });
  await page.goto(await firstPageOf(demo.stdout));
  await page.screenshot({ path: join(ROOT, "docs", "reader.png") });
} finally {
  demo.kill();
  await browser.close();
}

async function firstPageOf(output: ReadableStream<Uint8Array>): Promise<string> {
  const decoder = new TextDecoder();
  let printed = "";
  for await (const chunk of output.values({ preventCancel: true })) {
    printed += decoder.decode(chunk, { stream: true });
    const address = /^http\S+\/doc\/\S+(?= )/m.exec(printed)?.[0];
    if (address) return address;
  }
  throw new Error(`The demo ended without a reader:\n${printed}`);
}
