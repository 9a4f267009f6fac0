// These are not among the names of `gl-elements/extend`, which would put them in every page's first script.

import { sceneTools } from '../../entries/extend.js';

export const toLinear = (channel: number): number => sceneTools.module!.toLinear(channel);
export const toSrgb = (linear: number): number => sceneTools.module!.toSrgb(linear);
