import { config } from "zod/v4/core";

// Zod would write and compile a parser for each of the SDK's schemas, which costs a server's first answer more than it
// ever saves. A schema reads this setting when it is built, so this file is imported before the SDK.
config({ jitless: true });
