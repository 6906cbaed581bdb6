-- An author's few minutes with `workflows/author`. Nothing is ever saved.

local PATIENCE = 120000

local function await(what, condition)
  assert(vim.wait(PATIENCE, condition, 20), 'gave up waiting for ' .. what)
end

local function has(buffer, code)
  return #vim.tbl_filter(function(it) return it.code == code end, vim.diagnostic.get(buffer)) > 0
end

-- The row and the column of the first such text, from 0.
local function find(buffer, text)
  for row, line in ipairs(vim.api.nvim_buf_get_lines(buffer, 0, -1, true)) do
    local column = line:find(text, 1, true)
    if column then return row - 1, column - 1 end
  end
  error('no ' .. text)
end

local function replace(buffer, old, new)
  local row, column = find(buffer, old)
  vim.api.nvim_buf_set_text(buffer, row, column, row, column + #old, { new })
end

local function ask(buffer, method, text)
  local row, column = find(buffer, text)
  local position = { line = row, character = column }
  local params = { textDocument = { uri = vim.uri_from_bufnr(buffer) }, position = position }
  params.range, params.context = { start = position, ['end'] = position }, { diagnostics = {} }
  local _, answer = next(vim.lsp.buf_request_sync(buffer, method, params, PATIENCE))
  return answer.result
end

local function is_verified(test)
  local row = find(test, 'takesWhatIsLeft')
  for _, lens in ipairs(ask(test, 'textDocument/codeLens', 'takesWhatIsLeft')) do
    if lens.range.start.line == row then return lens.command.title == 'verified' end
  end
end

local function main()
  local client = vim.lsp.start_client({ cmd = { vim.env.FCTD, 'lsp' }, root_dir = vim.fn.getcwd() })
  local function open(path)
    vim.cmd('hide edit ' .. path)
    vim.lsp.buf_attach_client(0, client)
    return vim.api.nvim_get_current_buf()
  end
  local spec, test = open('library-specs/shop/Stock.jml'), open('conformance-tests/shop/StockTest.java')
  await('the unproved test', function() return has(test, 'unproved') end)

  local weak = 'wanted <= \\old(count) ==> \\result == wanted'
  replace(spec, weak, '\\result == Math.min(wantd, \\old(count))')
  await('the error in the spec', function() return has(spec, 'resolution') end)
  replace(spec, 'wantd', 'wanted')
  await('the verified test', function() return is_verified(test) and not has(spec, 'resolution') end)
  await('a clean test', function() return #vim.diagnostic.get(test) == 0 end)

  local hover = ask(test, 'textDocument/hover', 'take(8)').contents.value
  assert(hover:find('Math.min(wanted, \\old(count))', 1, true), hover)
  local definition = ask(test, 'textDocument/definition', 'take(8)')[1]
  assert(definition.uri == vim.uri_from_bufnr(spec) and definition.range.start.line == find(spec, 'take(int'))

  replace(spec, '\\result == Math.min(wanted, \\old(count))', weak)
  await('the lost test', function() return has(test, 'unproved') end)
  local action = ask(test, 'textDocument/codeAction', 'take(8)')[1]
  vim.lsp.get_client_by_id(client).request('workspace/executeCommand', action.command, function() end, test)
  await('the test that the action verifies', function() return is_verified(test) end)
  find(spec, 'also')
end

local is_done, why = pcall(main)
io.stdout:write(is_done and 'all steps done' or tostring(why), '\n')
vim.cmd(is_done and 'qall!' or 'cquit!')
