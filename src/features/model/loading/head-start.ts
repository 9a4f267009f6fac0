import type { Dependencies } from '../../../kernel/element/dependencies.js';
import { absoluteUrl } from '../../../kernel/element/urls.js';
import { requestEarly } from '../../files/index.js';
import { MOVING } from '../formats/gltf/moving-chunk.js';
import { ANY_FORMAT, GLTF, OBJ, STL } from '../formats/readers.js';
import type { ModelElement } from '../model-node.js';

/** Requests the code that a model's attributes call for, and its file too if the models chunk has yet to come. */
export function giveHeadStart(element: ModelElement, deps: Dependencies, isEarly: boolean): void {
  const { src, source, format, animation, credentials, mayLoad, loading } = element.node;
  if (!src || source || (loading === 'lazy' && !mayLoad)) return;
  const ending = format ?? /^[^?#]*\.(\w+)/.exec(src)?.[1].toLowerCase();
  const chunks =
    ending === 'glb' || ending === 'gltf'
      ? [GLTF, animation && MOVING]
      : [ANY_FORMAT, ending === 'obj' ? OBJ : ending === 'stl' ? STL : undefined];
  // A failure is reported when the code is needed.
  for (const chunk of chunks) chunk?.load().catch(() => {});
  if (isEarly && (mayLoad || loading === 'eager'))
    requestEarly(deps, absoluteUrl(src, element.baseOf('src')), credentials);
}
