// What mirrors change in programs: in those of the meshes that show one, and of the meshes that are seen in one.

import { mat3 } from 'gl-matrix';
import { Frame } from '../../kernel/frame/frame.js';
import type { Pass, TextureBinding } from '../../kernel/frame/pass.js';
import type { View } from '../../kernel/graph/view.js';
import { toLines } from '../../values/shader-source.js';
import { mapSampler, numbers, type ProgramPart } from '../material/index.js';
import type { MeshDrawing } from '../mesh/index.js';
import { dependsOn, isCube, isCubeOfMeshes, isMirror, showsSurroundings } from './camera-texture.js';
import {
  ableToLeaveOut,
  IS_LEFT_OUT,
  MIRROR_INPUTS,
  mirrorTexel,
  SCREEN_SIZE,
  STUDIO_HEAD,
  STUDIO_TURN,
  TURNED_STUDIO,
} from './glsl/mirror-code.js';

export const REFLECTED_PASS = 'reflected';

/** The value of `STUDIO_TURN` for each view that is a mirror's. */
export const STUDIO_TURNS = new WeakMap<View, mat3>();

/** The faces of the cubes that show their surroundings. */
export const CUBE_VIEWS = new WeakSet<View>();

/** A mesh that reads such a cube is left out of them all: it would hide the scene from a cube that is in its middle. */
const readsCubeOfScene = ({ source }: TextureBinding): boolean =>
  source instanceof Frame && dependsOn(source, ({ layer }) => isCube(layer) && showsSurroundings(layer));

const NO_TURN = mat3.create();

/** Marks a frame whose meshes may be seen in a mirror or a cube, and has their programs made again for that. */
export class ReflectedPass implements Pass {
  static readonly order = -1;

  static isWanted({ context }: Frame): unknown {
    return context.scene.layers.some((layer) => isMirror(layer) || isCubeOfMeshes(layer));
  }

  #isNew = true;

  constructor(private readonly frame: Frame) {}

  regroup(): void {
    if (this.#isNew) (this.frame.passes.get('meshes') as MeshDrawing | undefined)?.recompile();
    this.#isNew = false;
  }
}

export const MIRRORS: ProgramPart = {
  lateChunksFor({ material, options }) {
    const mirrors = options.maps.filter((map) => material.textures.get(map)?.isMirror);
    if (!mirrors.length) return [];
    // A mirror hides what is behind it even where it shows a clear background, so its texels stay premultiplied.
    const lookUp = (map: string): string | undefined =>
      mirrors.includes(map) ? mirrorTexel(mapSampler(map)) : undefined;
    return [{ key: '', fragment: toLines(MIRROR_INPUTS), lookUp }];
  },

  rewrite(source, { frame }) {
    const { vertex, fragment } = source;
    if (!frame.passes.get(REFLECTED_PASS)) return source;
    const text = fragment.text.replace(STUDIO_HEAD, TURNED_STUDIO);
    const placing = /samplerCube\s+\w/.test(vertex.text + text) ? ableToLeaveOut(vertex.text) : vertex.text;
    return {
      ...source,
      vertex: { ...vertex, text: placing },
      fragment: { ...fragment, text },
      key: placing + text,
    };
  },

  bindUniform(uniform, { frame, textures }) {
    if (uniform.name === IS_LEFT_OUT)
      return {
        uniform,
        read: () => numbers(+(CUBE_VIEWS.has(frame.view) && textures.some(readsCubeOfScene))),
      };
    if (uniform.name === SCREEN_SIZE) return { uniform, read: () => numbers(frame.width, frame.height) };
    if (uniform.name === STUDIO_TURN) return { uniform, read: () => STUDIO_TURNS.get(frame.view) ?? NO_TURN };
    return undefined;
  },
};
