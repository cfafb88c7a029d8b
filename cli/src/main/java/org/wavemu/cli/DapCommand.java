package org.wavemu.cli;

import java.util.concurrent.Callable;
import org.wavemu.cli.dap.Adapter;
import picocli.CommandLine.Command;

@Command(
    name = "dap",
    description = "Serves the Debug Adapter Protocol on standard input and output, for editors.",
    footer = {
      "%nAn editor starts it; the folder editors/ has the settings for VS Code and nvim-dap.",
      "%nExample:",
      "  wavemu dap"
    })
final class DapCommand implements Callable<Integer> {
  @Override
  public Integer call() {
    Adapter.serve(System.in, System.out);
    return 0;
  }
}
