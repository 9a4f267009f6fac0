import { Diagnostic, warning } from '../../diagnostics/diagnostic.js';
import { LIMITS } from '../../diagnostics/limits.js';
import type { Device } from '../../gpu/device.js';
import { floatSupport } from '../../gpu/floats.js';
import type { RenderObject } from '../../kernel/graph/render-object.js';
import type { LightNode } from './light-node.js';
import { Light } from './light.js';

/** The layer's lights, less any past a limit, which are reported. */
export function lightsOf(objects: readonly RenderObject<LightNode>[], device: Device): Light[] {
  const kept: Light[] = [];
  let layers = 0;
  let needsStudio = objects.every(({ node }) => node.isFromFile);
  // The page's own lights come first, so that many copies of a model cannot crowd them out.
  for (const object of [...objects].sort((a, b) => +!!a.node.isFromFile - +!!b.node.isFromFile)) {
    const light = new Light(object);
    // Each model with lights also brings the studio light. One is kept, and only if the page has no lights.
    if (light.node.isFromFile && light.type === 'studio') {
      if (!needsStudio) continue;
      needsStudio = false;
    }
    const limits = [
      ['lights', LIMITS.lights, () => true],
      ['lights with shadows', LIMITS.shadowLights, (other: Light) => other.shadowLayers > 0],
      ['environments', LIMITS.environments, (other: Light) => other.type === 'panorama'],
    ] as const;
    const [what, limit] =
      limits.find(([, most, counts]) => counts(light) && kept.filter(counts).length >= most) ?? [];
    const { owner, shadows } = light.node;
    owner.report(
      'too many',
      what && new Diagnostic('limit-exceeded', `it is past the limit of ${limit} ${what} in one scene.`),
    );
    owner.report(
      'no shadows',
      shadows && !light.shadowLayers
        ? warning('unsupported', 'only directional, point and spot lights cast shadows.')
        : undefined,
    );
    owner.report(
      'no floats',
      light.type === 'panorama' && !floatSupport(device).drawsFloat16 && !device.isLost
        ? new Diagnostic(
            'unsupported',
            'this GPU cannot draw to float textures, so light brighter than white is lost.',
          )
        : undefined,
    );
    if (what) continue;
    if (light.shadowLayers) light.shadowLayer = layers;
    layers += light.shadowLayers;
    kept.push(light);
  }
  // The lamps of several models shine on each other, and together would be too bright again.
  const dimmed = kept.filter(({ node }) => node.isDimmed);
  const models = new Set(dimmed.map(({ node }) => node.owner)).size;
  for (const light of dimmed) light.share = 1 / models;
  return kept;
}
