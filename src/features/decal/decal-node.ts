import { attribute, type ValuesOf } from '../../kernel/graph/attribute.js';
import { Change, type SceneNode } from '../../kernel/graph/node.js';
import { color } from '../../values/color.js';
import { number, point } from '../../values/parsers.js';
import { OWN_PREFIX } from '../../values/supplied-names.js';
import { MaterialResource, type Sampled, type TextureResource } from '../material/index.js';

const length = number(0);

export const DECAL_ATTRIBUTES = {
  /** Where its middle is, in its parent's space. Without it, the decal is projected through the origin from afar. */
  position: attribute(point, Change.Redraw),
  /** The way that the surface faces there. The picture is projected against it. */
  normal: attribute(point, Change.Redraw, '0 0 1'),
  /** Its width, in its parent's units. Its height follows from the picture's proportions. */
  size: attribute(length, Change.Redraw, '0.5'),
  /** A picture that would be higher than this is shrunk to fit. */
  maxHeight: attribute(length, Change.Redraw),
  /** How far it reaches in front of `position` and behind: `size` unless given. */
  depth: attribute(length, Change.Redraw),
  /** Turns it anticlockwise about `normal`, in degrees. At 0 its top is towards +y, or on a level surface away from +z. */
  rotation: attribute(number(-Infinity, Infinity, 'deg'), Change.Redraw, '0'),
  /** Multiplies the picture. */
  color: attribute(color, Change.Redraw, 'white'),
  /** From 0 to 1. */
  opacity: attribute(number(0, 1), Change.Redraw, '1'),
  /** From 0, such as ink, to 1, such as foil. */
  metalness: attribute(number(0, 1), Change.Redraw, '0'),
  /** From 0 to 1. It is that of the surface beneath unless given. */
  roughness: attribute(number(0, 1), Change.Redraw),
};

const isDecal = (node: SceneNode): boolean => node instanceof DecalNode && !node.hidden;

/** To a material, a decal is one more texture. */
export class DecalNode extends MaterialResource implements TextureResource {
  static override readonly attributes = DECAL_ATTRIBUTES;

  readonly format = undefined;
  version = 0;

  /** How many decals lie under it: those of its parent's ancestors, and its earlier siblings. */
  get layer(): number {
    const { resources, parent } = this.parent!;
    let count = resources.slice(0, resources.indexOf(this)).filter(isDecal).length;
    for (let node = parent; node; node = node.parent) count += node.resources.filter(isDecal).length;
    return count;
  }

  /** Its sampler. Meshes with as many decals have the same names, and so compile one program. */
  override get name(): string {
    return `${OWN_PREFIX}decal${this.layer}`;
  }

  sample(): Sampled {
    const texture = this.resources.findLast((node) => 'sample' in node && !node.hidden);
    const sampled = (texture as TextureResource | undefined)?.sample();
    // The surface is drawn bare until there is a picture, and does not wait for one.
    if (!sampled?.image || sampled.samplerType) return { key: '' } as Sampled;
    return { ...sampled, key: `${this.id} ${sampled.key}`, isColorMap: true, projector: this };
  }

  override markDirty(change: number): void {
    this.version++;
    super.markDirty(change);
  }
}

export interface DecalNode extends ValuesOf<typeof DECAL_ATTRIBUTES> {}
