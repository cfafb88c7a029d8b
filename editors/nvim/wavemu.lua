-- Registers wavemu with nvim-dap. Open a case file, then :DapContinue.
local dap = require("dap")

dap.adapters.wavemu = { type = "executable", command = "wavemu", args = { "dap" } }
dap.configurations.toml = {
  { type = "wavemu", request = "launch", name = "Debug this case", program = "${file}", stopOnEntry = true },
}
