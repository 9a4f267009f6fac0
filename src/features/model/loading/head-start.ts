import type { Dependencies } from '../../../kernel/element/dependencies.js';
import { absoluteUrl } from '../../../kernel/element/urls.js';
import { requestEarly } from '../../files/index.js';
import { MOVING } from '../formats/gltf/moving-chunk.js';
import { ANY_FORMAT, GLTF, OBJ, STL } from '../formats/readers.js';
import type { ModelElement } from '../model-node.js';

/** Requests a model's file, and the code that its attributes call for, while the models chunk is still on its way. */
export function giveHeadStart(element: ModelElement, deps: Dependencies): void {
  const { src, source, format, animation, credentials, mayLoad, loading } = element.node;
  if (!src || source || !(mayLoad || loading === 'eager')) return;
  const url = absoluteUrl(src, element.baseOf('src'));
  requestEarly(deps, url, credentials);
  const ending = format ?? /^[^?#]*\.(\w+)/.exec(url)?.[1].toLowerCase();
  const chunks =
    ending === 'glb' || ending === 'gltf'
      ? [GLTF, animation && MOVING]
      : [ANY_FORMAT, ending === 'obj' ? OBJ : ending === 'stl' ? STL : undefined];
  // A failure is reported when the code is needed.
  for (const chunk of chunks) chunk?.load().catch(() => {});
}
