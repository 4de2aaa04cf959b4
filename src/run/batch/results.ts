import { closeSync, existsSync, openSync, readSync } from 'node:fs';
import { asObject, asString, type JsonObject } from '../../json/value';
import { Refusal } from '../../text/refusal';
import { readLines } from '../../workspace/read';
import { parseJson } from '../json';
import type { Folder, Part } from './state';

interface Location {
  path: string;
  start: number;
  length: number;
}

/** The lines of the downloaded result files, which come in any order. Only their places are kept in memory. */
export class ResultFiles {
  private readonly locations = new Map<Part, Map<string, Location>>();

  constructor(folder: Folder, parts: Part[]) {
    for (const part of parts) {
      const byId = new Map<string, Location>();
      this.locations.set(part, byId);
      // An answer comes last, so that it replaces an error for the same request.
      for (const path of [folder.fileOf(part, 'errors.jsonl'), folder.fileOf(part, 'output.jsonl')]) {
        if (existsSync(path)) addLocations(path, byId);
      }
    }
  }

  lineFor(part: Part, id: string, exactNumbers: Record<string, string>): JsonObject | undefined {
    const location = this.locations.get(part)!.get(id);
    if (!location) return undefined;
    const [file, bytes] = [openSync(location.path, 'r'), Buffer.allocUnsafe(location.length)];
    try {
      const size = readSync(file, bytes, 0, bytes.length, location.start);
      return asObject(parseJson(bytes.toString('utf8', 0, size), exactNumbers));
    } finally {
      closeSync(file);
    }
  }
}

function addLocations(path: string, byId: Map<string, Location>): void {
  let start = 0;
  try {
    for (const line of readLines(path)) {
      const [id, length] = [asString(asObject(parseJson(line))?.custom_id), Buffer.byteLength(line)];
      if (id !== undefined) byId.set(id, { path, start, length });
      start += length;
    }
  } catch (error) {
    throw error instanceof Refusal ? new Refusal(`${path}: ${error.message}`) : error;
  }
}
