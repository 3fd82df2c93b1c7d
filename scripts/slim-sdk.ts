import type { BunPlugin } from "bun";

/** A top-level `const …Schema = …;`, up to the line on which the next statement or comment starts. */
const SCHEMA = /^((?:export )?const \w+Schema = )(.*?);$(?=\n(?![\s})\]]))/gms;

/** Lets the bundler leave out what the MCP SDK would build at every start of the server, and we never use. */
export const slimSdk: BunPlugin = {
  name: "slim-sdk",
  setup(build) {
    // The SDK builds a zod schema for every message of the protocol. Marked as free of effects, the unused ones go.
    build.onLoad({ filter: /@modelcontextprotocol[\\/]sdk[\\/]dist[\\/]esm[\\/]types\.js$/ }, async ({ path }) => ({
      contents: (await Bun.file(path).text()).replace(SCHEMA, "$1/* @__PURE__ */ (() => $2)();"),
      loader: "js",
    }));
    // This loads Ajv for the default `jsonSchemaValidator`, and our server passes its own.
    build.onLoad({ filter: /@modelcontextprotocol[\\/]sdk[\\/].*[\\/]ajv-provider\.js$/ }, () => ({
      contents: "export class AjvJsonSchemaValidator {}",
      loader: "js",
    }));
  },
};
