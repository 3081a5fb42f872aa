import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import { createTypeScriptImportResolver } from "eslint-import-resolver-typescript";
import importX from "eslint-plugin-import-x";
import reactHooks from "eslint-plugin-react-hooks";
import globals from "globals";
import typescript from "typescript-eslint";

const TYPESCRIPT_SOURCE = ["clients/typescript/src/**/*.ts", "dashboard/src/**/*.{ts,tsx}", "widget/{src,rate}/*.ts"];

export default defineConfig(
  {
    ignores: [
      ".venv*/",
      ".aws-sam/",
      "functions/thumbtally_functions/web/static/",
      "clients/typescript/dist/",
      "clients/typescript/src/generated/openapi.ts",
    ],
  },
  js.configs.recommended,
  { rules: { eqeqeq: ["error", "smart"], "no-eval": "error", "no-var": "error" } },
  { languageOptions: { globals: globals.browser } },
  {
    files: ["tests/**", "widget/build.js", "dashboard/*.{js,mjs}", "clients/typescript/scripts/**"],
    languageOptions: { globals: globals.node },
  },
  { files: ["**/*.{ts,tsx,mts}"], extends: [typescript.configs.recommended] },
  {
    files: TYPESCRIPT_SOURCE,
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    plugins: { "import-x": importX },
    settings: {
      "import-x/extensions": [".ts", ".tsx"],
      "import-x/resolver-next": [createTypeScriptImportResolver()],
    },
    rules: { "import-x/no-cycle": ["error", { ignoreExternal: true }] },
  },
  {
    files: ["dashboard/src/**/*.{ts,tsx}"],
    plugins: { "react-hooks": reactHooks },
    rules: { "react-hooks/rules-of-hooks": "error", "react-hooks/exhaustive-deps": "error" },
  },
);
