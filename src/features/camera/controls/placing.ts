// The entry point of the `PLACING` chunk.

import { FRAMING } from './framing.js';

export { Flight } from './flight.js';
export { resolvePlace } from './framed.js';

export default FRAMING;
