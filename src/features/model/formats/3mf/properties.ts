// The property groups of the 3MF core specification and its materials extension. Each becomes colours or uvs.

import { toLinear, toSrgb } from '../../../../values/srgb.js';
import type { ModelMap } from '../../../pbr/index.js';
import { floatList } from '../plain/lists.js';
import type { Children, Tag } from './xml.js';

/** r g b a from 0 to 1, in sRGB. */
export type Rgba = number[];

export class ColorGroup {
  readonly values = floatList();
  readonly names: string[] = [];

  /** Only base materials may be translucent. Other colours' alpha is for layering. */
  constructor(readonly isBase: boolean) {}

  get count(): number {
    return this.values.length / 4;
  }

  add(color: Rgba): void {
    const at = this.values.extend(4);
    this.values.items.set(color, at);
  }

  at(index: number): Rgba {
    return index >= 0 && index < this.count
      ? [...this.values.items.subarray(4 * index, 4 * index + 4)]
      : [1, 1, 1, 1];
  }
}

export interface Texture extends Pick<ModelMap, 'wrap' | 'filter'> {
  path: string;
}

export class TextureGroup {
  readonly values = floatList();
  /** The colour that the texture is laid over, in a multi-property group. */
  under?: { color: Rgba; isMultiplied: boolean };

  constructor(readonly textureId: number) {}

  get count(): number {
    return this.values.length / 2;
  }

  add(u: number, v: number): void {
    this.values.add(u);
    this.values.add(v);
  }
}

export type Group = ColorGroup | TextureGroup;

export function parseColor(text: string | undefined): Rgba | undefined {
  const digits = /^#?([\da-f]{6}|[\da-f]{8})$/i.exec(text ?? '')?.[1].padEnd(8, 'f');
  return digits?.match(/../g)!.map((pair) => parseInt(pair, 16) / 255);
}

function colorOf(tag: Tag, name: string): Rgba {
  const color = parseColor(tag.text(name));
  if (!color) throw tag.expected(name, 'a colour such as "#ff8000"');
  return color;
}

function textureOf(tag: Tag): Texture {
  const wrap = (name: string): Texture['wrap'][0] => {
    const style = tag.text(name);
    return style === 'mirror' ? style : style === 'clamp' || style === 'none' ? 'clamp' : 'repeat';
  };
  return {
    path: tag.text('path') ?? '',
    wrap: [wrap('tilestyleu'), wrap('tilestylev')],
    filter: tag.text('filter') === 'nearest' ? 'nearest' : 'mipmap',
  };
}

/** Mixes colours by their shares, or equally if all shares are 0. */
function composite(colors: readonly Rgba[], shares: readonly number[]): Rgba {
  const total = colors.reduce((sum, _, index) => sum + (shares[index] ?? 0), 0);
  const shareOf = (index: number): number => (total > 0 ? (shares[index] ?? 0) / total : 1 / colors.length);
  return [0, 1, 2, 3].map((channel) =>
    colors.reduce((sum, color, index) => sum + shareOf(index) * color[channel], 0),
  );
}

/** Lays one colour over another, in linear light. */
function layer(under: Rgba, over: Rgba, isMultiplied: boolean): Rgba {
  const blend = (a: number, b: number): number => (isMultiplied ? a * b : a + (b - a) * over[3]);
  return [...[0, 1, 2].map((channel) => toSrgb(blend(toLinear(under[channel]), toLinear(over[channel])))), 1];
}

/** Bounds the work for each entry of a composite or multi-property group. Real files have two or three. */
const MOST_CONSTITUENTS = 32;

function constituentsOf(tag: Tag, name: string): number[] {
  const list = tag.numbers(name);
  if (!list.length || list.length > MOST_CONSTITUENTS)
    throw tag.expected(name, `1 to ${MOST_CONSTITUENTS} numbers`);
  return list;
}

/** The groups and textures of one model part, by id. */
export class Properties {
  readonly groups = new Map<number, Group>();
  readonly textures = new Map<number, Texture>();

  /** The children of `<resources>` that define them. */
  children(): Children {
    return {
      basematerials: (tag) => {
        const group = this.#define(tag, new ColorGroup(true));
        return {
          base(tag) {
            group.add(colorOf(tag, 'displaycolor'));
            group.names.push(tag.text('name') ?? '');
          },
        };
      },
      colorgroup: (tag) => {
        const group = this.#define(tag, new ColorGroup(false));
        return { color: (tag) => group.add(colorOf(tag, 'color')) };
      },
      texture2d: (tag) => void this.textures.set(tag.whole('id'), textureOf(tag)),
      texture2dgroup: (tag) => {
        const group = this.#define(tag, new TextureGroup(tag.whole('texid')));
        return { tex2coord: (tag) => group.add(tag.number('u'), tag.number('v')) };
      },
      compositematerials: (tag) => this.#readComposites(tag),
      multiproperties: (tag) => this.#readLayers(tag),
    };
  }

  #define<Kind extends Group>(tag: Tag, group: Kind): Kind {
    this.groups.set(tag.whole('id'), group);
    return group;
  }

  #readComposites(tag: Tag): Children {
    const bases = this.groups.get(tag.whole('matid'));
    if (!(bases instanceof ColorGroup)) throw tag.expected('matid', 'the id of base materials');
    const colors = constituentsOf(tag, 'matindices').map((index) => bases.at(index));
    const group = this.#define(tag, new ColorGroup(true));
    return { composite: (tag) => group.add(composite(colors, tag.numbers('values'))) };
  }

  /** Layers of colour are blended. With textures, the top one is laid over the colours of the group's first entry. */
  #readLayers(tag: Tag): Children {
    const layers = constituentsOf(tag, 'pids').map((id) => this.groups.get(id));
    if (layers.includes(undefined)) throw tag.expected('pids', 'the ids of property groups');
    const methods = tag.text('blendmethods')?.split(/\s+/) ?? [];
    const isMultiplied = (place: number): boolean => methods[place - 1] === 'multiply';
    const blended = (indices: number[], end: number): Rgba | undefined =>
      layers.slice(0, end).reduce<Rgba | undefined>((under, group, place) => {
        const color = group instanceof ColorGroup ? group.at(indices[place] ?? 0) : undefined;
        return under && color ? layer(under, color, isMultiplied(place)) : (color ?? under);
      }, undefined);

    const top = layers.findLastIndex((group) => group instanceof TextureGroup);
    if (top < 0) {
      const group = this.#define(tag, new ColorGroup(false));
      return { multi: (tag) => group.add(blended(tag.numbers('pindices'), layers.length)!) };
    }
    const { textureId, values } = layers[top] as TextureGroup;
    const group = this.#define(tag, new TextureGroup(textureId));
    return {
      multi(tag) {
        const indices = tag.numbers('pindices');
        const color = group.count ? undefined : blended(indices, top);
        if (color) group.under = { color, isMultiplied: isMultiplied(top) };
        const at = 2 * (indices[top] ?? 0);
        group.add(values.items[at], values.items[at + 1]);
      },
    };
  }
}
