// The entry point of the chunk for `<gl-axes>`.

import { use } from '../../kernel/registry.js';
import { readPage } from '../text/index.js';
import { LabelPass, WallPass, WallsAmongMeshesPass } from './drawing/passes.js';
import { cropping } from './figure/crop.js';
import { GlAxes } from './gl-axes.js';
import { frameFigures } from './layout/framing.js';
import { FigurePages } from './page/figure-pages.js';

/** Adds what draws figures, and gives their element. */
export function start(): typeof GlAxes {
  use({
    passes: { walls: WallPass, 'walls among meshes': WallsAmongMeshesPass, 'axis labels': LabelPass },
    programs: { cropping },
    placers: { figures: frameFigures },
    controllers: { figures: FigurePages },
    pageReaders: { axes: readPage },
  });
  return GlAxes;
}
