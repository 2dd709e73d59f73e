import { build } from "esbuild";
import { createHash } from "node:crypto";
import {
  appendFileSync,
  copyFileSync,
  cpSync,
  existsSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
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

const BUNDLES = {
  brake: { entry: "src/cli/brake.ts", target: "node10", banner: { js: "#!/usr/bin/env node" } },
  "brake-main": { entry: "src/cli/main.ts" },
  hook: { entry: "src/cli/hook.ts", target: "node10" },
  "hook-main": { entry: "src/cli/hook-main.ts", plugins: [WITHOUT_SETUP] },
  gate: { entry: "src/features/gate/main.ts" },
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

const dist = join(ROOT, "dist");
rmSync(dist, { recursive: true, force: true });
await Promise.all(
  Object.entries(BUNDLES).map(([name, { entry, plugins = [], ...options }]) =>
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
      plugins: [LATE_PRICES, ...plugins],
      ...options,
    }),
  ),
);
// src/cli/code-cache.ts runs these, and tells by this digest whether a cache is still good.
for (const file of ["brake-main.js", "hook-main.js", "gate.js"].map((name) => join(dist, name)))
  appendFileSync(file, `// ${createHash("sha256").update(readFileSync(file)).digest("hex").slice(0, 16)}`);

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
