import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

export default [
  { ignores: ["**/target/"] },
  js.configs.recommended,
  ...typescript.configs.strict.map((config) => ({ ...config, files: ["**/*.ts"] })),
  {
    files: ["src/**/*.js", "tests/browser/*.mjs", "benches/*.mjs"],
    languageOptions: { globals: globals.browser },
  },
  // These pages share names between their scripts and their HTML, which the linter cannot see.
  { files: ["tests/pages/**/*.js"], rules: { "no-undef": "off", "no-unused-vars": "off" } },
  { files: ["scripts/**/*.js"], languageOptions: { sourceType: "commonjs" } },
  { files: ["**/*.mjs", "**/*.cjs"], languageOptions: { globals: globals.node } },
];
