-- Lines and columns count from 0. An error ends the script, and Neovim then exits with 1.

local function group_at(line, column)
  return vim.fn.synIDattr(vim.fn.synID(line + 1, column + 1, true), "name")
end

local function ask(method, line, character)
  local params = { textDocument = { uri = vim.uri_from_bufnr(0) }, position = { line = line, character = character } }
  local _, reply = next(assert(vim.lsp.buf_request_sync(0, "textDocument/" .. method, params, 20000)))
  return reply.result
end

local function offers(line, character, word)
  return vim.tbl_contains(vim.tbl_map(function(item) return item.label end, ask("completion", line, character)), word)
end

local function await_diagnostics(count)
  assert(vim.wait(20000, function() return #vim.diagnostic.get(0) == count end), "no diagnostics came")
  return vim.diagnostic.get(0)
end

for _, wanted in ipairs({
  { 0, 0, "Statement" }, { 0, 13, "Number" }, { 0, 50, "Comment" }, { 1, 11, "Joiner" },
  { 2, 19, "Modifier" }, { 2, 36, "Text" }, { 3, 8, "Function" },
}) do
  assert(group_at(wanted[1], wanted[2]) == "casewright" .. wanted[3], wanted[3])
end
assert(group_at(3, 17) == "", "a variable may have the name of a function")

vim.api.nvim_buf_set_lines(0, 4, 4, true, { "line b[M] in 1..9" })
local mistake = await_diagnostics(1)[1]
assert(mistake.lnum == 4 and mistake.col == 7 and mistake.message:find("M"), vim.inspect(mistake))
assert(offers(4, 7, "N") and offers(4, 7, "sorted"))
vim.api.nvim_buf_set_lines(0, 4, 5, true, {})
await_diagnostics(0)

local hover = ask("hover", 1, 7).contents.value
assert(hover:find("caterpillar"), hover)
local example = hover:match("format:\n\n(.*)"):gsub("    ", "")
assert(example:match("^%d+ %d\n%d+ %d+\n"), example)

vim.cmd("edit %:h/problem.toml")
assert(offers(0, 46, "star") and offers(0, 34, "a.shape"))
assert(ask("hover", 0, 30).contents.value:find("\n    3 %d\n"))
print("Neovim: all is well\n")
vim.cmd("quitall!")
