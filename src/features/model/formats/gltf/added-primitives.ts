// Hands a primitive to the add-on whose extension it has. A separate chunk, loaded only for a file with such a primitive.

import type { ModelPrimitive } from '../../model.js';
import extension, { readPrimitive } from '../added-format.js';
import type { Format, GltfPrimitive } from '../format.js';
import type { Accessors } from './accessors.js';
import type { Entry } from './entry.js';

export function readAdded(format: Format, entry: Entry, accessors: Accessors): Promise<ModelPrimitive> {
  const attributes = entry.child('attributes');
  const primitive: GltfPrimitive = {
    text: (key, fallback) => entry.extension(format.gltfExtension!)!.text(key, fallback),
    attribute: async (name, type) =>
      attributes.has(name) ? accessors.floats(attributes, name, type) : undefined,
    fault: (cause) => entry.fault(cause),
  };
  return readPrimitive(format, primitive, accessors.file.reading);
}

export default extension;
