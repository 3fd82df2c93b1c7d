import { afterAll } from "bun:test";
import { cleanUp } from "./workspace.ts";

afterAll(cleanUp);
