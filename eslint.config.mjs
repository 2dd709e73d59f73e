import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import globals from "globals";
import ts from "typescript-eslint";

/** A folder imports only those before it, and the front ends never import each other. */
const LAYERS = ["brake", "learning", "store", "agents", "app"];
const FRONT_ENDS = ["cli", "server", "extension"];
const PURE = ["brake", "learning"];

function boundaries(folder) {
  const all = [...LAYERS, ...FRONT_ENDS];
  const barred = LAYERS.includes(folder) ? all.slice(all.indexOf(folder) + 1) : FRONT_ENDS.filter((f) => f !== folder);
  const patterns = [{ regex: `^(\\.\\./)+(${barred.join("|")})(/|$)`, message: "Imports run one way." }];
  const rules = { "no-restricted-imports": ["error", { patterns }] };
  if (folder !== "extension") patterns.push({ regex: "^vscode$", message: "Only extension/ knows the editor." });
  if (PURE.includes(folder)) {
    patterns.push({ regex: "^(node:|(fs|path|os|child_process)$)", message: "This folder is pure." });
    rules["no-restricted-globals"] = ["error", "process", "performance", "setTimeout", "console", "require"];
    rules["no-restricted-properties"] = [
      "error",
      { object: "Date", property: "now" },
      { object: "Math", property: "random" },
    ];
  }
  return { files: [`src/${folder}/**/*.ts`], rules };
}

export default defineConfig(
  { ignores: ["dist", ".tools", "test-output"] },
  js.configs.recommended,
  { languageOptions: { globals: globals.node } },
  { files: ["{test,bench,stress}/**/*.ts"], extends: [ts.configs.recommended] },
  {
    files: ["src/**/*.ts"],
    extends: [ts.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      // An agent's heavy half is loaded when it is first asked for.
      "@typescript-eslint/no-require-imports": ["error", { allow: ["^\\./setup$"] }],
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
      "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
      "@typescript-eslint/no-confusing-void-expression": ["error", { ignoreArrowShorthand: true }],
      "@typescript-eslint/switch-exhaustiveness-check": ["error", { considerDefaultExhaustiveForUnions: true }],
    },
  },
  // VS Code takes plain objects for its tree items, though it declares a class for them.
  {
    files: ["src/extension/**/*{-view,-nodes}.ts"],
    rules: { "@typescript-eslint/no-unsafe-class-instance-assignment": "off" },
  },
  [...LAYERS, ...FRONT_ENDS].map(boundaries),
);
