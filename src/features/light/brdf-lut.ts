import { Picture } from '../../gpu/picture.js';

const SIDE = 16;
const SAMPLES = 128;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

/** The split-sum integral of the GGX BRDF at N·V = `seen`: the factors for f0 and for f90. */
function integrate(seen: number, roughness: number): [number, number] {
  const alpha2 = roughness ** 4;
  const eyeAcross = Math.sqrt(1 - seen * seen);
  const masking = (cosine: number): number => Math.sqrt(alpha2 + (1 - alpha2) * cosine * cosine);
  let factor = 0;
  let constant = 0;
  for (let i = 0.5; i < SAMPLES; i++) {
    const share = i / SAMPLES;
    const aligned = Math.sqrt((1 - share) / (1 + (alpha2 - 1) * share));
    const eyeToHalfway =
      seen * aligned + eyeAcross * Math.sqrt(1 - aligned * aligned) * Math.cos(i * GOLDEN_ANGLE);
    const lit = 2 * eyeToHalfway * aligned - seen;
    if (lit <= 0) continue;
    const weight =
      (2 * lit * eyeToHalfway) / (aligned * (lit * masking(seen) + seen * masking(lit)) * SAMPLES);
    const fresnel = (1 - eyeToHalfway) ** 5;
    factor += weight * (1 - fresnel);
    constant += weight * fresnel;
  }
  return [factor, constant];
}

let table: Picture | undefined;

/** The BRDF lookup table: N·V along x, roughness along y. */
export function brdfLut(): Picture {
  if (table) return table;
  const texels = new Float32Array(4 * SIDE * SIDE);
  for (let i = 0; i < SIDE * SIDE; i++)
    texels.set(integrate(((i % SIDE) + 0.5) / SIDE, (Math.floor(i / SIDE) + 0.5) / SIDE), 4 * i);
  return (table = Object.assign(new Picture([texels], SIDE, SIDE), { format: 'float16' as const }));
}
