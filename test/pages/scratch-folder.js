import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { after } from 'node:test';

/** Gives `save(name, bytes)`, which writes into a folder that goes after the tests, and returns the file's path. */
export function useScratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'gl-elements-'));
  after(() => rmSync(folder, { recursive: true }));
  return function save(name, bytes) {
    const path = join(folder, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, bytes);
    return path;
  };
}
