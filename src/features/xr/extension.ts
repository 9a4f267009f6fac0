import { Chunk, Readiness, type CanvasSession } from '../../entries/extend.js';
import { hasQuickLook, hasWebXr, type XrMode } from './device.js';

const XR = new Chunk('XR', () => import('./xr.js'));

/** Fetches the chunk on a device that has a use for it. The chunk's controller then takes this one's place. */
// eslint-disable-next-line @typescript-eslint/no-extraneous-class -- A controller is a class, and this one's work is done once it is made.
class Probe {
  static isWanted({ element }: CanvasSession): unknown {
    return element.node.xr;
  }

  constructor({ element }: CanvasSession) {
    void Promise.all(['ar', 'vr'].map(hasWebXr)).then(
      ([ar, vr]) => (ar || vr || hasQuickLook()) && element.require(XR, Readiness.Ready),
    );
  }
}

export default {
  controllers: { xr: Probe },
  methods: {
    enterXr: async (host: CanvasSession | undefined, mode: XrMode) => (await XR.load()).enterXr(host, mode),
    exitXr: async (host: CanvasSession | undefined) => XR.module?.exitXr(host),
  },
};
