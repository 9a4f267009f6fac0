// One ".model" part, by the 3MF core specification and its production extension.

import { Diagnostic } from '../../../../diagnostics/diagnostic.js';
import { anyOf, quote } from '../../../../diagnostics/wording.js';
import type { ZipEntry } from '../packed/zip-entry.js';
import { invalidModel } from '../reading.js';
import { Mesh } from './mesh.js';
import type { Package } from './package.js';
import { Properties } from './properties.js';
import type { Children, Tag } from './xml.js';

/** A build item or a component. */
export interface Placement {
  objectId: number;
  /** The part that has the object, if it is another. */
  path: string | undefined;
  /** A column-major mat4, in the units of its own part. */
  matrix: number[];
}

export interface PartObject {
  id: number;
  name: string;
  /** False for supports, and for objects of type "other", as which slicers save their modifiers. */
  isSolid: boolean;
  /** The id of its property group, or -1, and its index there. */
  property: [number, number];
  mesh?: Mesh;
  components: Placement[];
}

export interface ModelPart {
  path: string;
  metresPerUnit: number;
  objects: Map<number, PartObject>;
  properties: Properties;
  items: Placement[];
}

const METRES = new Map(
  Object.entries({ micron: 1e-6, millimeter: 1e-3, centimeter: 0.01, inch: 0.0254, foot: 0.3048, meter: 1 }),
);

/** Triangle sets only name groups of triangles, and change nothing in the picture. */
const KNOWN_EXTENSION = /\/3dmanufacturing\/(core|material|production|trianglesets)\/\d/;

function checkExtensions(tag: Tag): void {
  for (const prefix of tag.text('requiredextensions')?.match(/\S+/g) ?? []) {
    const namespace = tag.text(prefix) ?? prefix;
    if (!KNOWN_EXTENSION.test(namespace))
      throw new Diagnostic(
        'unsupported',
        `it requires the 3MF extension ${quote(namespace)}, which is not supported.`,
      );
  }
}

function placementOf(tag: Tag): Placement {
  const written = tag.numbers('transform');
  if (written.length && written.length !== 12) throw tag.expected('transform', '12 numbers');
  const numbers = written.length ? written : [1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0];
  // 3MF multiplies row vectors, so its rows are a mat4's columns.
  const matrix = [0, 3, 6, 9].flatMap((at) => [...numbers.slice(at, at + 3), Number(at === 9)]);
  return { objectId: tag.whole('objectid'), path: tag.text('path') || undefined, matrix };
}

function readObject(tag: Tag, objects: ModelPart['objects']): Children {
  const object: PartObject = {
    id: tag.whole('id'),
    name: tag.text('name') ?? '',
    isSolid: !/^(other|support|solidsupport)$/.test(tag.text('type') ?? ''),
    property: [tag.whole('pid', -1), tag.whole('pindex', 0)],
    components: [],
  };
  objects.set(object.id, object);
  return {
    mesh: () => (object.mesh = new Mesh()).children(object.property[0]),
    components: () => ({ component: (tag) => void object.components.push(placementOf(tag)) }),
  };
}

export async function readModelPart(file: Package, entry: ZipEntry): Promise<ModelPart> {
  const part: ModelPart = {
    path: entry.path,
    metresPerUnit: 0,
    objects: new Map(),
    properties: new Properties(),
    items: [],
  };
  await file.readXml(entry, {
    model(tag) {
      checkExtensions(tag);
      part.metresPerUnit = METRES.get(tag.text('unit')?.toLowerCase() || 'millimeter') ?? 0;
      if (!part.metresPerUnit) throw tag.expected('unit', anyOf([...METRES.keys()]));
      return {
        resources: () => ({ ...part.properties.children(), object: (tag) => readObject(tag, part.objects) }),
        build: () => ({ item: (tag) => void part.items.push(placementOf(tag)) }),
      };
    },
  });
  if (!part.metresPerUnit) throw invalidModel(`"${entry.path}" has no <model>`);
  return part;
}
