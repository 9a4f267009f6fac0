import { FORMATS } from './format.js';

export function formatOfName(name: string): string | undefined {
  const plain = name.toLowerCase().replace(/\.gz$/, '');
  const hasEnding = (ending: string): boolean =>
    plain.endsWith(`.${ending.toLowerCase().replace(/^\./, '')}`);
  return [...FORMATS].find(([, { extensions }]) => extensions?.some(hasEnding))?.[0];
}
