// The entry point of the chunk for XR.

import type { Extension } from '../../entries/extend.js';
import { XrButtons } from './buttons.js';

export { enterXr, exitXr } from './visits.js';

export default { controllers: { xr: XrButtons } } satisfies Extension;
