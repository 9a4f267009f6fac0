// `npm run test:phone` runs this before any test, so that all of them meet a small phone's GPU.

import { limitGpu, PHONE } from './small-gpu.js';

limitGpu(PHONE);
