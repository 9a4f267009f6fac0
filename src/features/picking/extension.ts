import type { CanvasController, CanvasSession } from '../../kernel/canvas/canvas-session.js';
import type { Extension } from '../../kernel/registry.js';
import { followRole } from './canvas-role.js';
import { CLEAR_PIXELS } from './clear-pixels-chunk.js';
import { MeshEvents } from './mesh-events.js';
import { pickOnCanvas } from './picking.js';
import { FAST_SEARCH } from './search-chunk.js';

/** Gives a canvas its mesh events, its role and its buttons, for as long as it is in one window. */
class Interaction implements CanvasController {
  contentsChanged?: CanvasController['contentsChanged'];

  constructor(private readonly session: CanvasSession) {}

  hostConnected(): void {
    const { session } = this;
    new MeshEvents(session, session.signal);
    this.contentsChanged = followRole(session, session.signal);
  }
}

export default {
  controllers: { picking: Interaction },
  methods: { pick: pickOnCanvas },
  mapReaders: { picking: CLEAR_PIXELS },
  vertexIndexers: { picking: FAST_SEARCH },
} satisfies Extension;
