// @ts-check
// Starts `kiln dap` for VS Code, and offers to debug the line under the cursor.
const { execFile } = require("node:child_process");
const { promisify } = require("node:util");
const vscode = require("vscode");

/** VS Code says nothing when it cannot start an adapter, so the command is tried first. */
async function adapter() {
  const path = vscode.workspace.getConfiguration("kiln").get("path", "kiln");
  await promisify(execFile)(path, ["--version"]).catch((/** @type {Error} */ failure) => {
    throw new Error(`Cannot run '${path}'. Install Kiln, or give its full path in the setting kiln.path. (${failure.message})`);
  });
  return new vscode.DebugAdapterExecutable(path, ["dap"]);
}

/** @returns {vscode.DebugConfiguration | undefined} */
function configurationAtCursor() {
  const editor = vscode.window.activeTextEditor;
  if (!editor) return undefined;
  return {
    type: "kiln",
    request: "launch",
    name: "Constant expression",
    program: editor.document.fileName,
    line: editor.selection.active.line + 1,
    flags: vscode.workspace.getConfiguration("kiln").get("flags"),
    cwd: vscode.workspace.getWorkspaceFolder(editor.document.uri)?.uri.fsPath,
    stopOnEntry: true,
  };
}

/** @param {vscode.ExtensionContext} context */
exports.activate = (context) => {
  context.subscriptions.push(
    vscode.debug.registerDebugAdapterDescriptorFactory("kiln", { createDebugAdapterDescriptor: adapter }),
    vscode.debug.registerDebugConfigurationProvider("kiln", {
      // Without a launch.json, the configuration is empty.
      resolveDebugConfiguration: (_folder, given) => (given.type ? given : configurationAtCursor()),
    }),
    vscode.commands.registerCommand("kiln.debugLine", () => {
      const configuration = configurationAtCursor();
      return configuration && vscode.debug.startDebugging(undefined, configuration);
    }),
  );
};
