import { Diagnostic } from '../../../diagnostics/diagnostic.js';
import { isGlElement } from '../../../kernel/element/contents.js';
import type { Dependencies } from '../../../kernel/element/dependencies.js';
import type { Layer } from '../../../kernel/graph/layer.js';
import { Change, type SceneNode } from '../../../kernel/graph/node.js';
import { spaceOf, wrappedBy, type MeshObject } from '../../mesh/index.js';
import type { EffectNode } from '../effect-node.js';

function idsOf({ type, htmlFor = '', focusOn }: EffectNode): [attribute: string, ids: string] {
  if (type === 'outline') return ['for', htmlFor];
  return ['focus', type === 'depth-of-field' && typeof focusOn === 'string' ? focusOn : ''];
}

/** Looks up what an effect's `for` or `focus` names. A page's own wrapper element stands for what it wraps. */
export function findNamed(effect: EffectNode, deps: Dependencies): void {
  const [name, ids] = idsOf(effect);
  const find = (id: string): SceneNode | undefined => {
    const element = deps.element(id);
    const node = element && (isGlElement(element) ? element : wrappedBy(element))?.node;
    if (!element || node?.isSpatial) return node;
    const wanted = 'a <gl-mesh>, <gl-group>, <gl-model> or <gl-part>';
    throw new Diagnostic(
      'wrong-reference',
      `${name}="#${id}" names a <${element.localName}>; expected ${wanted}.`,
    );
  };
  effect.named = (ids.match(/[^\s,#]+/g) ?? []).flatMap((id) => deps.attempt(() => find(id)) ?? []);
  effect.markDirty(Change.Redraw);
}

/** The meshes at and under a node, as a layer draws them. */
export function meshesUnder(node: SceneNode, layer: Layer): MeshObject[] {
  const objects = [spaceOf(layer).objectOf(node) ?? []].flat();
  for (const { children } of objects) for (const child of children) objects.push(child);
  return objects.filter(({ geometry }) => geometry) as MeshObject[];
}
