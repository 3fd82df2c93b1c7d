// Makes `npm install -g <git URL>` work. For a package that has a build script, npm runs a second install inside its
// temporary clone, forgets to leave global mode, and so links the global folder to a clone that it is about to delete.
// This puts a real folder back. `bundleDependencies` in package.json bundles nothing, since it names a development
// dependency: it makes npm finish with this package before it unpacks the dependencies into that folder.
const { lstatSync, mkdirSync, realpathSync, unlinkSync } = require("node:fs");
const { basename, join } = require("node:path");

const { npm_config_global, npm_config_global_prefix, _PACOTE_NO_PREPARE_: isSecondInstall } = process.env;
const clone = realpathSync(join(__dirname, ".."));

if (npm_config_global === "true" && !isSecondInstall && basename(clone).startsWith("git-clone")) {
  const installed = join(
    npm_config_global_prefix,
    process.platform === "win32" ? "" : "lib",
    "node_modules",
    "houki-nta",
  );
  if (lstatSync(installed, { throwIfNoEntry: false })?.isSymbolicLink() && realpathSync(installed) === clone) {
    unlinkSync(installed);
    mkdirSync(installed);
  }
}
