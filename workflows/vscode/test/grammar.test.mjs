import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import test from "node:test";

const require = createRequire(import.meta.url);
const [textmate, oniguruma] = [require("vscode-textmate"), require("vscode-oniguruma")];
const read = (path) => JSON.parse(readFileSync(new URL(`../${path}`, import.meta.url), "utf8"));
const contributed = read("package.json").contributes.grammars;

// Stands for the editor's own grammar, of which only the comments and strings could get in the way.
const java = {
  scopeName: "source.java",
  patterns: [
    { name: "comment.line.java", match: "//.*" },
    { name: "comment.block.java", begin: "/\\*", end: "\\*/" },
    { name: "string.quoted.java", begin: '"', end: '"' },
  ],
};

const registry = new textmate.Registry({
  onigLib: oniguruma.loadWASM(readFileSync(require.resolve("vscode-oniguruma/release/onig.wasm")).buffer).then(() => oniguruma),
  loadGrammar: async (scope) => (scope === "source.java" ? java : read(contributed.find((it) => it.scopeName === scope).path)),
  getInjections: (scope) => contributed.filter((it) => it.injectTo?.includes(scope)).map((it) => it.scopeName),
});

// The innermost scope of the last token that has the word.
async function scopeOf(language, text, word) {
  const grammar = await registry.loadGrammar(language);
  let [stack, found] = [textmate.INITIAL, undefined];
  for (const line of text.split("\n")) {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, stack);
    found = tokens.findLast((it) => line.slice(it.startIndex, it.endIndex).includes(word)) ?? found;
    stack = ruleStack;
  }
  return found.scopes.at(-1);
}

for (const language of ["source.java", "source.jml"]) {
  for (const [text, word, scope] of [
    ["//@ requires x > 0;", "requires", "keyword.control.jml"],
    ["/*@ public normal_behavior\n  @   ensures \\result;\n  @*/", "\\result", "support.function.jml"],
    ["/*@ pure @*/ int f();", "pure", "storage.modifier.jml"],
    ['//@ ensures s == "pure";', "pure", "string.quoted.jml"],
    ["//@ ensures (* TODO: pure *);", "TODO", "comment.block.informal.jml"],
    ["/*@ pure\n  @*/\nint requires;", "requires", language],
    ["// requires x > 0;", "requires", "comment.line.java"],
    ["//@Override", "Override", "comment.line.java"],
    ['String s = "//@ requires";', "requires", "string.quoted.java"],
  ]) {
    test(`${language}: ${text}`, async () => assert.equal(await scopeOf(language, text, word), scope));
  }
}
