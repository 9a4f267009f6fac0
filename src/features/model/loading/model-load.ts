import type { Diagnostic } from '../../../diagnostics/diagnostic.js';
import { gpuExtensions } from '../../../gpu/model-textures.js';
import { Chunk } from '../../../kernel/chunk.js';
import type { Dependencies } from '../../../kernel/element/dependencies.js';
import { fire } from '../../../kernel/element/element-diagnostics.js';
import { keyOf } from '../../../kernel/element/id-watch.js';
import { absoluteUrl } from '../../../kernel/element/urls.js';
import { Download, pauser } from '../../files/index.js';
import { Asset } from '../asset.js';
import { formatOfName } from '../formats/format-name.js';
import { FORMATS } from '../formats/format.js';
import { readModel } from '../formats/read-model.js';
import { ANY_FORMAT } from '../formats/readers.js';
import type { ModelElement } from '../model-node.js';
import { filesAtUrl } from './model-files.js';
import { showProgress } from './progress-bar.js';

const GIVEN_FILES = new Chunk('files in memory', () => import('./given-files.js'), [ANY_FORMAT]);

/** A load that is under way. `shown` is what its reader has shown so far. */
type Loading = Download & { shown?: Asset };

/** By their keys. */
const downloads = new Map<string, Loading>();

/** The asset for a model's `source` or `src`, or as much of it as can be shown yet. Equal requests share one load across the page. */
export function loadAsset(element: ModelElement, deps: Dependencies): Asset | undefined {
  const { source, src, format, credentials } = element.node;
  const url = source ? '' : absoluteUrl(src!, element.baseOf('src'));
  // A blob is immutable, so models that are given the same blob share one load.
  const identity = source && keyOf(source.input instanceof Blob ? source.input : source);
  // A format that is added later may be that of the file.
  const key = `model ${format ?? (source ? FORMATS.size : formatOfName(url.replace(/[?#].*/s, '')))} ${credentials} ${identity} ${url}`;

  const asset = deps.load(key, async (signal) => {
    const download: Loading = new Download();
    const problems: Diagnostic[] = [];
    const pause = pauser(signal);
    downloads.set(key, download);
    try {
      const files = source
        ? (await GIVEN_FILES.load()).filesInMemory(source.input, download, signal)
        : filesAtUrl(url, credentials, download, signal);
      const model = await readModel(files, format, {
        pause,
        gpuExtensions,
        report: (problem) => problems.push(problem),
        show: (part) =>
          void Asset.prepare(part, [], pause, element).then(
            (shown) => ((download.shown = shown), download.listeners.forEach((tell) => tell())),
            // Whatever is wrong with a part is wrong with the whole, and is reported then.
            () => {},
          ),
      });
      const prepared = await Asset.prepare(model, problems, pause, element);
      download.finish();
      return prepared;
    } finally {
      if (downloads.get(key) === download) downloads.delete(key);
    }
  });

  const download = downloads.get(key);
  if (!download) return asset;
  deps.hold(download, () => {
    let { shown } = download;
    const tell = (): void => {
      if (shown !== (shown = download.shown)) element.scheduleResolve();
      fire(element, 'gl-progress', { ...download.detail });
    };
    const hideProgress = showProgress(element, download);
    download.listeners.add(tell);
    return { release: () => (download.listeners.delete(tell), hideProgress()) };
  });
  return download.shown;
}
