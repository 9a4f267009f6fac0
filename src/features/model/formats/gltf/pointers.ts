// KHR_animation_pointer: a channel names what it drives by a JSON pointer. A separate chunk, loaded only for such files.

import { asDiagnostic, warning, type Diagnostic } from '../../../../diagnostics/diagnostic.js';
import { getOrAdd } from '../../../../support/collections.js';
import type { ModelCamera, ModelChannel, ModelLight, ModelNode, ModelProperty } from '../../model.js';
import { nodeTarget, shapeOf, type ChannelTarget } from './channel-target.js';
import type { Entry } from './entry.js';
import { isVisible } from './hierarchy.js';
import { pointAtMaterial } from './material-pointers.js';
import type { Materials } from './materials.js';

const POINTER = /^\/(nodes|meshes|materials|cameras|extensions\/KHR_lights_punctual\/lights)\/(\d+)\/(.+)$/;
const VISIBLE = 'extensions/KHR_node_visibility/visible';
const NODE_PATH = /^(translation|rotation|scale|weights)$|^weights\/(\d+)$/;
const LIGHT_PATH = /^(?:color|intensity|range|spot\/(?:inner|outer)ConeAngle)$/;
const CAMERA_PATH =
  /^(?:perspective\/(?:yfov|aspectRatio|znear|zfar)|orthographic\/(?:xmag|ymag|znear|zfar))$/;

const pointerOf = (channel: Entry): string =>
  channel.child('target').extension('KHR_animation_pointer')?.text('pointer', '') ?? '';

export function blinkingNodes(channels: readonly Entry[]): Set<number> {
  return new Set(
    channels.flatMap((channel) => {
      const [, table, index, path] = POINTER.exec(pointerOf(channel)) ?? [];
      return table === 'nodes' && path === VISIBLE ? Number(index) : [];
    }),
  );
}

/** Finds what the pointers of one file name, and collects the model's properties meanwhile. */
export class Pointers {
  readonly properties: ModelProperty[] = [];
  readonly #targets = new Map<string, ChannelTarget[] | undefined>();
  /** For each mesh, camera and light of the file, the indices of the model's nodes that have it. */
  readonly #users = new Map<Entry | undefined, number[]>();
  readonly #lights: readonly Entry[];
  /** Why each pointer that is skipped could not be followed. */
  readonly #skipped = new Map<string, string>();

  constructor(
    private readonly root: Entry,
    private readonly nodes: readonly ModelNode[],
    private readonly placeOf: Map<Entry | undefined, number>,
    private readonly materials: Materials,
  ) {
    this.#lights = root.extension('KHR_lights_punctual')?.children('lights') ?? [];
    for (const [entry, place] of placeOf as Map<Entry, number>) {
      const { mesh, camera, light } = nodes[place];
      const used = [
        // A node's own weights take the place of its mesh's.
        mesh && !entry.has('weights') ? entry.item('mesh', root.children('meshes')) : undefined,
        camera && entry.item('camera', root.children('cameras')),
        light && entry.extension('KHR_lights_punctual')!.item('light', this.#lights),
      ];
      for (const each of used) if (each) getOrAdd(this.#users, each, () => []).push(place);
    }
  }

  /** One warning for all the pointers that were skipped. */
  get problem(): Diagnostic | undefined {
    const [first, ...others] = this.#skipped;
    if (!first) return undefined;
    const more = others.length ? `, and ${others.length} more` : '';
    return warning('unsupported', `its clips play without the pointer "${first[0]}" (${first[1]})${more}.`);
  }

  /** The channels for a pointer, made by `read`. A pointer that cannot be followed gives none, and the model still shows. */
  async follow(
    channel: Entry,
    read: (targets: ChannelTarget[]) => Promise<ModelChannel[]>,
  ): Promise<ModelChannel[]> {
    const pointer = pointerOf(channel);
    try {
      const targets = getOrAdd(this.#targets, pointer, () => this.#find(pointer));
      if (targets) return await read(targets);
      this.#skipped.set(pointer, 'it names no value that can be animated');
    } catch (caught) {
      const { code, message } = asDiagnostic(caught);
      if (code !== 'invalid-model') throw caught;
      this.#skipped.set(pointer, message.replace(/\.$/, ''));
    }
    return [];
  }

  /** Undefined for a pointer to nothing that we know, and empty for one to something that the model leaves out. */
  #find(pointer: string): ChannelTarget[] | undefined {
    const [, table, index, path] = POINTER.exec(pointer) ?? [];
    const isLight = table?.endsWith('lights');
    const entry = table && (isLight ? this.#lights : this.root.children(table))[Number(index)];
    if (!entry) return undefined;
    if (table === 'materials') {
      const target = pointAtMaterial(this.materials, entry, path);
      return target && (target.materials.length ? this.#add({ of: 'material', ...target, at: 0 }) : []);
    }
    const place = this.placeOf.get(entry);
    const nodes = place === undefined ? (this.#users.get(entry) ?? []) : [place];
    if (table === 'nodes' && path === VISIBLE) {
      const rest = [Number(isVisible(entry))];
      return nodes.length ? this.#add({ of: 'node', nodes, name: 'visible', rest, at: 0 }) : [];
    }
    if (table === 'nodes' || table === 'meshes') {
      const [, name = 'weights', element] = NODE_PATH.exec(path) ?? [];
      if (!NODE_PATH.test(path) || (table === 'meshes' && name !== 'weights')) return undefined;
      const targets = nodes.flatMap((node) => nodeTarget(this.nodes, node, name));
      if (element === undefined) return targets;
      const at = Number(element);
      return targets.some(({ size }) => at >= size)
        ? undefined
        : targets.map((whole) => ({ ...whole, at, size: 1 }));
    }
    if (!(isLight ? LIGHT_PATH : CAMERA_PATH).test(path)) return undefined;
    if (!nodes.length) return [];
    const name = path.split('/').at(-1)!;
    const { light, camera } = this.nodes[nodes[0]];
    const value = isLight ? light![name as keyof ModelLight] : camera![name as keyof ModelCamera];
    if (value === undefined) return undefined;
    return this.#add({
      of: isLight ? 'light' : 'camera',
      nodes,
      name,
      rest: [value].flat() as number[],
      at: 0,
    });
  }

  /** Places a property after the others. */
  #add(property: ModelProperty): ChannelTarget[] {
    const last = this.properties.at(-1);
    const at = (property.at = last ? last.at + last.rest.length : 0);
    const size = property.rest.length;
    const node = property.of === 'node' ? property.nodes[0] : -1;
    this.properties.push(property);
    return [{ node, path: 'property', at, size, shape: shapeOf(size), isSwitch: node >= 0 }];
  }
}
