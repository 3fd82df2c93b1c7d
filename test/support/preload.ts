import { afterAll, setDefaultTimeout } from "bun:test";
import { cleanUp } from "./workspace.ts";

// Generous, because no test measures time: this only ends one that hangs.
setDefaultTimeout(180_000);
afterAll(cleanUp);
