import { build } from "esbuild";
import { createHash } from "node:crypto";
import { copyFileSync, cpSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { require as requireTypeScript } from "tsx/cjs/api";
import { ROOT } from "./lib/run.mjs";

/** Activation reads a small bundle first, and the language client only when a file needs it. */
const LATE_BUNDLES = {
  name: "late-bundles",
  setup({ onResolve }) {
    onResolve({ filter: /^\.\/client$/ }, () => ({ path: "./extension-lint.js", external: true }));
    onResolve({ filter: /^\.\/bundle$/ }, () => ({ path: "./extension-main.js", external: true }));
  },
};

/** Each `import * as vscode` would copy the whole API when the bundle loads. Through one module, it is copied once. */
const ONE_VSCODE = {
  name: "one-vscode",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^vscode$/ }, ({ path, namespace, kind }) =>
      namespace === "api" || kind === "require-call" ? { path, external: true } : { path, namespace: "api" },
    );
    onLoad({ filter: /./, namespace: "api" }, () => ({ contents: 'export * from "vscode";' }));
  },
};

/** An agent's heavy half, with its parsers of YAML and TOML, stays out of what every tool call loads. */
const WITHOUT_SETUP = {
  name: "without-setup",
  setup: ({ onResolve }) => onResolve({ filter: /^\.\/setup$/ }, () => ({ path: "./no-setup-here", external: true })),
};

/** The table of list prices is large and seldom needed, so every bundle loads the one copy on demand. */
const LATE_PRICES = {
  name: "late-prices",
  setup: ({ onResolve }) => onResolve({ filter: /^\.\/price-table$/ }, () => ({ path: "./prices.js", external: true })),
};

/** These take milliseconds to load, and most runs never call them. A stand-in loads each when it is first used. */
const LATE_MODULES = {
  name: "late-modules",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^(?:node:(?:child_process|crypto|fs\/promises|os|v8)|tar)$/ }, ({ path, namespace }) =>
      namespace === "late" ? undefined : { path, namespace: "late" },
    );
    onLoad({ filter: /./, namespace: "late" }, async ({ path }) => {
      const names = Object.keys(await import(path)).filter((name) => name !== "default");
      const getter = `{ enumerable: true, get: () => require("${path}")[name] }`;
      const contents = `for (const name of ${JSON.stringify(names)}) Object.defineProperty(exports, name, ${getter});`;
      return { contents, resolveDir: ROOT };
    });
  },
};

/** For a bundle that runs from the code cache. Without templates, `String.raw` cannot see what `prepareForCache` escapes. */
const CACHED = { cached: true, supported: { "template-literal": false } };

const BUNDLES = {
  brake: { entry: "src/cli/brake.ts", target: "node10", banner: { js: "#!/usr/bin/env node" } },
  "brake-main": { entry: "src/cli/main.ts", ...CACHED },
  hook: { entry: "src/cli/hook.ts", target: "node10" },
  "hook-main": { entry: "src/cli/hook-main.ts", plugins: [WITHOUT_SETUP], ...CACHED },
  gate: { entry: "src/features/gate/main.ts", ...CACHED },
  prices: { entry: "src/features/usage/price-table.ts" },
  uninstall: { entry: "src/cli/uninstall.ts", plugins: [WITHOUT_SETUP] },
  courier: { entry: "src/cli/courier.ts" },
  server: { entry: "src/server/main.ts" },
  extension: { entry: "src/extension/activate.ts", plugins: [LATE_BUNDLES], supported: { "dynamic-import": false } },
  "extension-main": {
    entry: "src/extension/bundle.ts",
    plugins: [LATE_BUNDLES, ONE_VSCODE],
    supported: { "dynamic-import": false },
  },
  "extension-lint": { entry: "src/extension/lint/client.ts", external: ["vscode"] },
  "timeline-page": { entry: "src/extension/timeline/page/main.ts", platform: "browser", target: "es2023" },
};

/**
 * Gives a bundle the form in which src/cli/code-cache.ts runs it: one function, in ASCII, which needs no decoding,
 * and then a digest, which tells whether a cache is still good. Only patterns are left for us to escape.
 */
function prepareForCache(file) {
  const escape = (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  const code = readFileSync(file, "utf8").replace(/[\x80-\uffff]/g, escape);
  const digest = createHash("sha256").update(code).digest("hex").slice(0, 16);
  writeFileSync(file, `(function (module, require, __filename, __dirname) {${code}\n})\n// ${digest}`);
}

const dist = join(ROOT, "dist");
rmSync(dist, { recursive: true, force: true });
await Promise.all(
  Object.entries(BUNDLES).map(([name, { entry, plugins = [], cached, ...options }]) =>
    build({
      absWorkingDir: ROOT,
      entryPoints: [entry],
      outfile: join(dist, `${name}.js`),
      bundle: true,
      minify: true,
      platform: "node",
      target: "node20",
      // jsonc-parser's default build loads its parts in a way that no bundler can follow.
      mainFields: ["module", "main"],
      // Of yaml's two builds, only this one can be bundled without its unused parts.
      // The other build of l10n loads a part of Node that a hook has no time for.
      alias: { yaml: "./node_modules/yaml/browser/index.js", "@vscode/l10n": "@vscode/l10n/dist/browser.js" },
      logLevel: "warning",
      plugins: [LATE_PRICES, ...(cached ? [LATE_MODULES] : []), ...plugins],
      ...options,
    }),
  ),
);
for (const [name, { cached }] of Object.entries(BUNDLES)) if (cached) prepareForCache(join(dist, `${name}.js`));

for (const agent of readdirSync(join(ROOT, "src/agents"))) {
  const plugin = join(ROOT, "src/agents", agent, "plugin");
  for (const name of existsSync(plugin) ? readdirSync(plugin).filter((file) => file.endsWith(".py")) : [])
    copyFileSync(join(plugin, name), join(dist, `${agent}-plugin.${name}`));
  // Not minified, since it is copied into the user's own configuration, where they may want to read it.
  const entry = join(plugin, "index.ts");
  const outfile = join(dist, `${agent}-plugin.index.mjs`);
  if (existsSync(entry))
    await build({ absWorkingDir: ROOT, entryPoints: [entry], outfile, bundle: true, platform: "node", format: "esm" });
}
cpSync(join(ROOT, "l10n"), dist, { recursive: true });
copyFileSync(join(ROOT, "docs/rules.md"), join(dist, "rules.md"));
const { configSchema } = requireTypeScript("../src/store/settings/config-schema.ts", import.meta.url);
writeFileSync(join(dist, "config.schema.json"), configSchema());
