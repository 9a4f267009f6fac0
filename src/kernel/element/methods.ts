import { registry } from '../registry.js';

const METHODS = registry<(...inputs: unknown[]) => unknown>('methods');

/** Calls a method of an element that a feature provides, and that a preset may therefore lack. */
export function callMethod<Result>(name: string, ...inputs: unknown[]): Result {
  const method = METHODS.get(name);
  if (method) return method(...inputs) as Result;
  throw new Error(`${name}() is not in this build. Import "gl-elements", or load gl-elements.min.js.`);
}
