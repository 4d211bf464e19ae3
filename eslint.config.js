import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: [".cache/", "dist/"] },
  js.configs.recommended,
  {
    rules: {
      eqeqeq: ["error", "smart"],
      "no-var": "error",
      "prefer-const": "error",
      "no-unused-vars": ["error", { argsIgnorePattern: "^_" }],
    },
  },
  {
    files: ["static/js/**"],
    languageOptions: { globals: globals.browser },
    rules: {
      // What people type stays text.
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "Build nodes, or set textContent.",
        })),
      ],
    },
  },
  {
    // Tests run in Node, and hand functions to pages.
    ignores: ["static/js/**"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
];
