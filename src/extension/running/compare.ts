import * as vscode from 'vscode';
import { CONFIG_NAME } from '../../workspace/config';
import { modelIdOf } from '../../workspace/request-file';
import { modelItems } from '../endpoints/model-items';
import { section } from '../endpoints/select-endpoint';
import { plain } from '../plain';
import type { OpenFile } from '../request-files';
import type { Services } from '../services';
import type { Variant } from './plan-runs';

interface Item extends vscode.QuickPickItem {
  variant?: Variant;
}

/** The models and endpoints to run a file on; none if the user gives up. */
export async function askForVariants(services: Services, file: OpenFile): Promise<Variant[]> {
  const own = modelIdOf(file);
  const typed: Item = { label: 'Other models…', description: 'type their ids', alwaysShow: true };
  const endpoints = Object.entries(file.config.data.endpoints ?? {}).map(([endpoint, { baseUrl }]) => ({
    label: plain(`${own ?? 'This file'} at ${endpoint}`),
    description: plain(baseUrl),
    variant: { endpoint, source: 'Compare' },
  }));
  const items = modelItems(file.kind).then((models): Item[] => [
    { label: plain(own ?? 'This file'), description: 'as written', picked: true, variant: {} },
    typed,
    ...section(CONFIG_NAME, endpoints),
    ...models.map(({ model, choice, ...item }) => ({ ...item, variant: { model, ...choice, source: 'Compare' } })),
  ]);

  const picked = await vscode.window.showQuickPick(items, {
    title: 'Compare',
    canPickMany: true,
    matchOnDescription: true,
  });
  const variants = (picked ?? []).flatMap(({ variant }) => variant ?? []);
  if (!picked?.includes(typed)) return variants;
  const ids = await vscode.window.showInputBox({ title: 'Model ids, with commas between them', ignoreFocusOut: true });
  return ids === undefined ? [] : [...variants, ...(ids.match(/[^\s,]+/g) ?? []).map((model) => ({ model }))];
}
