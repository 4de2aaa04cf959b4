import type * as vscode from 'vscode';
import type { Keys } from './endpoints/keys';
import type { LocalServer } from './endpoints/local-servers';
import type { RequestFiles } from './request-files';

/** What commands share. Each takes only the parts that it needs. */
export interface Services {
  files: RequestFiles;
  keys: Keys;
  /** Where Select Endpoint and New Request look for a server on this machine. */
  localServers: LocalServer[];
  context: vscode.ExtensionContext;
}
