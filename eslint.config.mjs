import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import globals from "globals";
import ts from "typescript-eslint";
import { importRules } from "./scripts/lib/import-rules.mjs";

const NO_EDITOR = { regex: "^vscode$", message: "Only extension/ knows the editor." };
const NO_SYSTEM = { regex: "^(node:|(fs|path|os|child_process)$)", message: "This folder is pure." };

/** The test of the translations reads them from the source, and a language is chosen only after the modules have loaded. */
const TRANSLATABLE = [
  { selector: "CallExpression[callee.name='t'][arguments.0.type!='Literal']", message: "Give t a plain string." },
  { selector: "CallExpression[callee.name='counted'][arguments.1.type!='Literal']", message: "Give a plain noun." },
  { selector: "CallExpression[callee.name='t']:not(:function *, ClassBody *)", message: "Call t in a function." },
];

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
      "no-restricted-syntax": ["error", ...TRANSLATABLE],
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
  {
    files: ["src/**/*.ts"],
    plugins: { imports: importRules },
    rules: { "imports/direction": "error", "imports/no-circle": "error" },
  },
  {
    files: ["src/**/*.ts"],
    ignores: ["src/extension/**"],
    rules: { "no-restricted-imports": ["error", { patterns: [NO_EDITOR] }] },
  },
  {
    files: ["src/{text,shell,brake,learning}/**/*.ts"],
    rules: {
      "no-restricted-imports": ["error", { patterns: [NO_EDITOR, NO_SYSTEM] }],
      "no-restricted-globals": ["error", "process", "performance", "setTimeout", "console", "require"],
      "no-restricted-properties": [
        "error",
        { object: "Date", property: "now" },
        { object: "Math", property: "random" },
      ],
    },
  },
);
