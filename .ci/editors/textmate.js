// Usage: node textmate.js GRAMMAR FORMAT
const assert = require("node:assert");
const fs = require("node:fs");
const oniguruma = require("vscode-oniguruma");
const textmate = require("vscode-textmate");

async function main([grammarFile, formatFile]) {
  await oniguruma.loadWASM(fs.readFileSync(require.resolve("vscode-oniguruma/release/onig.wasm")).buffer);
  const registry = new textmate.Registry({
    onigLib: Promise.resolve(oniguruma),
    loadGrammar: async () => textmate.parseRawGrammar(fs.readFileSync(grammarFile, "utf8"), grammarFile),
  });
  const grammar = await registry.loadGrammar("source.casewright");
  const scopes = new Map();
  for (const line of fs.readFileSync(formatFile, "utf8").split("\n")) {
    for (const token of grammar.tokenizeLine(line, textmate.INITIAL).tokens) {
      scopes.set(line.slice(token.startIndex, token.endIndex), token.scopes[1]?.split(".")[0]);
    }
  }
  const wanted = { tree: "keyword", "2e5": "constant", distinct: "storage", '"#a-z"': "string", sum: "support" };
  for (const [text, scope] of Object.entries({ ...wanted, "# a comment with line": "comment" })) {
    assert.equal(scopes.get(text), scope, text);
  }
  assert(!scopes.has("size"), "a variable may have the name of a function");
  console.log("TextMate: all is well");
}

main(process.argv.slice(2));
