// The entry point of the `TEXTURE_CAMERAS` chunk.

import type { Dependencies } from '../../kernel/element/dependencies.js';
import { Change } from '../../kernel/graph/node.js';
import { reference } from '../../values/parsers.js';
import { CameraPass } from './camera-pass.js';
import type { CameraTexture } from './camera-texture.js';
import { CubePass } from './cube-pass.js';
import { MIRRORS, REFLECTED_PASS, ReflectedPass } from './mirror-programs.js';

export function resolveCamera(node: CameraTexture, deps: Dependencies): void {
  const { camera } = node;
  const isMirror = camera?.toLowerCase() === 'mirror';
  const namedCamera =
    camera && !isMirror
      ? deps.attempt(() => deps.elementOfKind('camera', reference(camera), 'gl-camera')?.node)
      : undefined;
  if (isMirror === !!node.isMirror && namedCamera === node.namedCamera) return;
  Object.assign(node, { isMirror, namedCamera }).markDirty(Change.Resources);
}

export default {
  programs: { mirrors: MIRRORS },
  passes: { 'texture camera': CameraPass, 'cube views': CubePass, [REFLECTED_PASS]: ReflectedPass },
};
