import { workspace } from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

let client: LanguageClient | undefined;

export async function activate(): Promise<void> {
  const settings = workspace.getConfiguration("fctd");
  const server = { command: settings.get("program", "fctd"), args: ["lsp", ...settings.get<string[]>("arguments", [])] };
  const documentSelector = ["jml", "java"].map((language) => ({ scheme: "file", language }));
  client = new LanguageClient("fctd", server, { documentSelector });
  await client.start();
}

export async function deactivate(): Promise<void> {
  await client?.stop();
}
