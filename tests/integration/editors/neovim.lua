-- Edits the source of write_source as a user would, through Neovim's own LSP client.
local patience = 120000

local function wait_for(what, condition)
  assert(vim.wait(patience, condition, 10), 'waited in vain for ' .. what .. ': ' .. vim.inspect(vim.diagnostic.get(0)))
end

local function wait_for_finding(row, column)
  wait_for('a finding on row ' .. row, function()
    local found = vim.diagnostic.get(0)
    return #found == 1 and found[1].lnum == row - 1 and found[1].col == column
  end)
  assert(vim.diagnostic.get(0)[1].message:find("kernel 'blur'"))
  vim.api.nvim_win_set_cursor(0, { row, column })
end

local function take_action(title)
  vim.ui.select = function(items, options, choose)
    for _, item in ipairs(items) do
      if vim.startswith(options.format_item(item), title) then
        return choose(item)
      end
    end
  end
  vim.lsp.buf.code_action()
  wait_for('the finding to go', function() return #vim.diagnostic.get(0) == 0 end)
end

local function floating_text()
  for _, window in ipairs(vim.api.nvim_list_wins()) do
    if vim.api.nvim_win_get_config(window).relative ~= '' then
      return table.concat(vim.api.nvim_buf_get_lines(vim.api.nvim_win_get_buf(window), 0, -1, false), '\n')
    end
  end
  return ''
end

local function run()
  wait_for_finding(10, 16)
  vim.lsp.buf.hover()
  wait_for('the hover', function() return floating_text():find('Measured impact') ~= nil end)

  -- Neovim counts bytes, so the column is right only if the server's UTF-16 was.
  local before = '    /* é 😀 */ auto stop = '
  vim.api.nvim_buf_set_lines(0, 9, 10, true, { '', before .. 'Clock::now();' })
  local faulty = vim.api.nvim_buf_get_lines(0, 0, -1, true)
  wait_for_finding(11, #before)

  take_action('Fix')
  assert(vim.fn.search('Synchronize', 'n') > 0, 'the fix added no wait')
  vim.api.nvim_buf_set_lines(0, 0, -1, true, faulty)
  wait_for_finding(11, #before)

  take_action('Suppress')
  vim.cmd('write')
end

vim.schedule(function()
  local passed, problem = pcall(run)
  io.stderr:write(passed and '\nall steps passed\n' or problem)
  vim.cmd(passed and 'qall!' or 'cquit')
end)
