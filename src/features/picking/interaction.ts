import { canvasExtension, unextended } from '../../kernel/canvas/canvas-extension.js';
import { followRole } from './canvas-role.js';
import { MeshEvents } from './mesh-events.js';
import { pick } from './picking.js';

canvasExtension.pick = (session, x, y) => {
  session?.measure();
  return session ? pick(session, x, y) : null;
};

canvasExtension.attach = (session, signal) => {
  new MeshEvents(session, signal);
  followRole(session, signal);
};

for (const [session, signal] of unextended) canvasExtension.attach(session, signal);
unextended.clear();
