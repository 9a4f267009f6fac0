import { Chunk, Diagnostic, keyword, sceneTools, type CanvasSession } from '../../entries/extend.js';
import { hasQuickLook, hasWebXr, type XrMode } from './device.js';
import { announce } from './events.js';
import { Immersion } from './immersion.js';

const QUICK_LOOK = new Chunk('Quick Look', () => import('./quick-look.js'), [sceneTools]);

const parseMode = keyword('ar', 'vr');

/** Each canvas's stay in XR, from the request to its end. */
const visits = new WeakMap<CanvasSession, { mode: XrMode; entry: Promise<Immersion | undefined> }>();

export const hasMode = async (mode: XrMode): Promise<boolean> =>
  !!(await hasWebXr(mode)) || (mode === 'ar' && hasQuickLook());

async function start(host: CanvasSession, mode: XrMode): Promise<Immersion | undefined> {
  if (await hasWebXr(mode)) return Immersion.start(host, mode, () => visits.delete(host));
  if (!(await hasMode(mode))) {
    const hint = isSecureContext ? '' : ' WebXR needs a page that is served over HTTPS.';
    throw new Diagnostic('unsupported', `this device has no ${mode.toUpperCase()}.${hint}`);
  }
  await (await QUICK_LOOK.load()).openQuickLook(host, sceneTools.module!);
  visits.delete(host);
  announce(host.element, { mode, state: 'quick-look' });
  return undefined;
}

export async function enterXr(host: CanvasSession | undefined, given: XrMode | undefined): Promise<void> {
  if (!host) throw new Error('<gl-canvas> must be on a page to enter XR.');
  const mode = parseMode(given ?? host.element.node.xr?.slice(0, 2));
  const present = visits.get(host);
  if (present?.mode === mode) return void (await present.entry);
  if (present) {
    await exitXr(host);
    return enterXr(host, mode);
  }
  const entry = start(host, mode).catch((error: Error) => {
    visits.delete(host);
    announce(host.element, { mode, state: 'failed', error });
    throw error;
  });
  visits.set(host, { mode, entry });
  await entry;
}

export async function exitXr(host: CanvasSession | undefined): Promise<void> {
  const immersion = await visits.get(host!)?.entry.catch(() => undefined);
  await immersion?.end();
}
