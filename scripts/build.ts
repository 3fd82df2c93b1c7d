import { join } from "node:path";
import { compile, ROOT } from "./compile.ts";
import { buildOptions } from "./options.ts";

const { snapshot, out } = await buildOptions();
const outfile = out ?? join(ROOT, "dist", process.platform === "win32" ? "houki-nta.exe" : "houki-nta");
await compile({ outfile, snapshot });
console.error(`Built ${outfile}`);
