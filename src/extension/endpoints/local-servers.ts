import * as vscode from 'vscode';
import { isLoopback } from '../../providers/destination';
import { bareEndpoint } from '../../providers/endpoint';
import { PROVIDERS, type ProviderId } from '../../providers/providers';
import { asObject, asString, objectsIn, type Json } from '../../request/json';
import { getJson } from '../../run/get';

export interface LocalServer {
  provider: ProviderId;
  baseUrl: string;
}

export interface AnsweringServer extends LocalServer {
  models: string[];
}

export function usualLocalServers(): LocalServer[] {
  const ready = Object.values(PROVIDERS).flatMap(({ id, baseUrl }) =>
    baseUrl && isLoopback(new URL(baseUrl)) ? { provider: id, baseUrl } : [],
  );
  // Where older builds of llama.cpp listen.
  return [...ready, { provider: 'llama.cpp', baseUrl: 'http://localhost:8080/v1' }];
}

/** Those that answer with a list of models. They are asked with no key. */
export async function answeringServers(candidates: LocalServer[]): Promise<AnsweringServer[]> {
  if (!vscode.workspace.isTrusted) return [];
  const answers = await Promise.all(
    candidates.map(async (server) => {
      const destination = { endpoint: bareEndpoint(server.baseUrl, 'Select Endpoint'), keyVariable: '' };
      const answer = await getJson(destination, '/models', { proxy: 'editor', idleTimeoutSeconds: 1 });
      const models = 'value' in answer ? modelIdsIn(answer.value) : undefined;
      return models ? { ...server, models } : [];
    }),
  );
  return answers.flat();
}

/** Undefined when the reply is not a list of models. An Ollama with none has null for its list. */
export function modelIdsIn(reply: Json | undefined): string[] | undefined {
  const list = asObject(reply)?.data;
  return list === undefined ? undefined : objectsIn(list).flatMap(([, { id }]) => asString(id) ?? []);
}
