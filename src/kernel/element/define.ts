import { getOrAdd } from '../../support/collections.js';
import { Chunk } from '../chunk.js';
import { registry, use, useListeners } from '../registry.js';

/** An element's class, or a function that loads it when the tag is first seen. */
export type ElementEntry = CustomElementConstructor | (() => Promise<CustomElementConstructor>);

export const ELEMENTS = registry<ElementEntry>('elements');

const isClass = (entry: ElementEntry): entry is CustomElementConstructor =>
  entry?.prototype instanceof HTMLElement;

/** Whether another copy of the library has the page. Elements from two copies cannot work together. */
export const isSecondCopy = (): boolean =>
  ![undefined, ELEMENTS.get('gl-canvas')].includes(globalThis.customElements?.get('gl-canvas'));

useListeners.add(() => {
  if (typeof document === 'undefined' || isSecondCopy()) return;
  for (const [tag, entry] of ELEMENTS) {
    try {
      if (isClass(entry) && !customElements.get(tag)) customElements.define(tag, entry);
    } catch (caught) {
      // Only the caller that gave the entry hears of it, and its other entries still apply.
      ELEMENTS.delete(tag);
      use();
      throw caught;
    }
  }
});

const definitions = new Map<string, Chunk<unknown>>();

export const isDefinition = (chunk: Chunk<unknown>): boolean => [...definitions.values()].includes(chunk);

/** The chunk that will define an element's tag, if there is one and it has yet to load. */
export function definitionOf({ localName: tag }: Element): Chunk<unknown> | undefined {
  const load = ELEMENTS.get(tag);
  if (!load || isClass(load) || customElements.get(tag)) return undefined;
  const loadExtension = async (): Promise<object> => ({ default: { elements: { [tag]: await load() } } });
  const chunk = getOrAdd(definitions, tag, () => new Chunk(`<${tag}>`, loadExtension));
  return chunk.module ? undefined : chunk;
}
