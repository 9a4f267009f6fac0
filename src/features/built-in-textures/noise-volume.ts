// The entry point of the chunk for `<gl-texture src="noise" type="3d">`.

import type { Picture } from '../../gpu/picture.js';
import { setLayout } from '../../gpu/typed-picture.js';
import { checkShape } from '../../gpu/typed-texture.js';
import { Interned } from '../../support/identity.js';
import { hash, Noise } from './noise.js';
import type { Wanted } from './wanted.js';

const SIDE = 32;

const volumes = new Interned<Picture>();

export function pictureFor(wanted: Wanted): Picture {
  const side = wanted.width ?? wanted.height ?? wanted.depth ?? SIDE;
  const { width = side, height = side, depth = side } = wanted;
  const shape = { type: '3d', format: 'rgba8', channels: 4, width, height, depth } as const;
  checkShape(shape);
  return volumes.get([width, height, depth].join(), () => {
    const words = new Int32Array(width * height * depth).map((_, index) => hash(index));
    return setLayout(new Noise([new Uint8Array(words.buffer)], width, height), shape);
  });
}
