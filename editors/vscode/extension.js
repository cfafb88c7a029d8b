const vscode = require("vscode");

exports.activate = (context) => {
  const createDebugAdapterDescriptor = () =>
    new vscode.DebugAdapterExecutable(vscode.workspace.getConfiguration("wavemu").get("path"), ["dap"]);
  context.subscriptions.push(vscode.debug.registerDebugAdapterDescriptorFactory("wavemu", { createDebugAdapterDescriptor }));
};
