import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

export default [
  { ignores: ["**/target/"] },
  js.configs.recommended,
  ...typescript.configs.strict.map((config) => ({ ...config, files: ["**/*.ts"] })),
  { files: ["src/**/*.js", "tests/browser/*.mjs", "benches/*.mjs"], languageOptions: { globals: globals.browser } },
  { files: ["scripts/**/*.js"], languageOptions: { sourceType: "commonjs" } },
  { files: ["**/*.mjs", "**/*.cjs"], languageOptions: { globals: globals.node } },
];
