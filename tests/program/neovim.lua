-- A builder at work in Neovim. Any step that fails ends it with an error.

local function wait(what, is_done)
  assert(vim.wait(60000, is_done, 20), "waited in vain for " .. what)
end

local function go_to(text)
  assert(vim.fn.search("\\V" .. text, "we") > 0, text)
end

local function screen()
  local lines = {}
  for _, window in ipairs(vim.api.nvim_list_wins()) do
    vim.list_extend(lines, vim.api.nvim_buf_get_lines(vim.api.nvim_win_get_buf(window), 0, -1, false))
  end
  return table.concat(lines, "\n")
end

local function wait_to_see(text)
  wait(text, function() return screen():find(text, 1, true) end)
end

local function wait_for_findings(count)
  wait(count .. " findings", function() return #vim.diagnostic.get(0) == count end)
end

vim.cmd.edit("areas/yard.toml")
wait_for_findings(5)
wait("the names beside vnums", function()
  return vim.iter(vim.lsp.inlay_hint.get({ bufnr = 0 })):any(function(hint) return hint.inlay_hint.label == "Solder Lane" end)
end)

go_to("sells = [1")
vim.lsp.buf.hover()
wait_to_see("Cost 9: 6 for +6 str, +3 for +3 wis")
vim.cmd("fclose!")

go_to("thac0")
vim.lsp.buf.code_action({ apply = true, filter = function(action) return action.isPreferred end })
wait_to_see("thac0 = 14")
wait_for_findings(4)
vim.lsp.buf.code_action({ apply = true, context = { only = { "source.fixAll" } } })
wait_for_findings(0)

go_to("sells = [1")
vim.lsp.buf.rename("150")
wait_to_see("%load% obj 150")

go_to("exits.east = 2")
vim.lsp.buf.definition()
wait_to_see("The cobbles glitter.")
wait("the lane to be served", function() return #vim.lsp.get_clients({ bufnr = 0 }) == 1 end)

go_to("exits.west")
local row = vim.fn.line(".")
vim.fn.append(row, "exits.up = caf")
wait_for_findings(1)
local place = { textDocument = vim.lsp.util.make_text_document_params(), position = { line = row, character = 14 } }
local _, answer = next(vim.lsp.buf_request_sync(0, "textDocument/completion", place, 60000))
vim.lsp.util.apply_text_edits({ answer.result.items[1].textEdit }, vim.api.nvim_get_current_buf(), "utf-16")
wait_for_findings(0)
vim.cmd.wall()
