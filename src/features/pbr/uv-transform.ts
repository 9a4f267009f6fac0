/** Where a map lies on its uvs, as in glTF's texture transform. The rotation is in radians. */
export interface UvPlacement {
  offset: readonly number[];
  rotation: number;
  scale: readonly number[];
}

/** The matrix for a `ModelMap`. */
export function uvTransform({ offset, rotation, scale: [width, height] }: UvPlacement): number[] {
  const [cos, sin] = [Math.cos(rotation), Math.sin(rotation)];
  return [cos * width, -sin * width, sin * height, cos * height, ...offset];
}
