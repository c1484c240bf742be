-- Starts `casewright lsp` in Neovim, for formats and for problem.toml.
local client

local function attach(event)
  if not (client and vim.lsp.get_client_by_id(client)) then
    local config = { name = "casewright", cmd = { "casewright", "lsp" } }
    -- Neovim 0.8 brought `start`, and later ones deprecate the other.
    client = (vim.lsp.start or vim.lsp.start_client)(config)
  end
  if client then
    vim.lsp.buf_attach_client(event.buf, client)
    vim.bo[event.buf].omnifunc = "v:lua.vim.lsp.omnifunc"
  end
end

vim.api.nvim_create_autocmd({ "BufReadPost", "BufNewFile" }, {
  group = vim.api.nvim_create_augroup("casewright", {}),
  pattern = { "input.format", "problem.toml" },
  callback = attach,
})
