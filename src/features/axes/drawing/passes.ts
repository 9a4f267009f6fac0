import { LAST } from '../../../kernel/add-ons.js';
import type { Frame } from '../../../kernel/frame/frame.js';
import { Order, type Pass } from '../../../kernel/frame/pass.js';
import { figuresIn, hasOtherMeshes, type FigureObject } from '../figure/figure.js';
import { BoxView } from '../layout/box-view.js';
import { layOut } from '../layout/lay-out.js';
import { LabelAtlas } from './label-atlas.js';
import { Quads } from './quads.js';
import { addSheet } from './sheet-quads.js';
import { addWalls } from './walls.js';

const styledIn = ({ layer }: Frame): FigureObject[] => figuresIn(layer).filter(({ node }) => node.lettering);

/** The frame whose figures a frame shows. An effect shows the scene's. */
const shownBy = (frame: Frame): Frame => (frame.layer.node.reworksPicture ? frame.context.sceneFrame : frame);

abstract class FigurePass implements Pass {
  #quads?: Quads;

  constructor(protected readonly frame: Frame) {}

  static isWanted({ layer }: Frame): unknown {
    return figuresIn(layer).length;
  }

  protected get quads(): Quads {
    return (this.#quads ??= new Quads(this.frame));
  }

  hostDisconnected(): void {
    this.#quads?.dispose();
  }
}

/** Draws the walls first and with no depth, so that they are behind even what blends or lies on them. */
export class WallPass extends FigurePass {
  static readonly order: number = Order.Opaque - 1;

  protected readonly isAmongMeshes: boolean = false;

  draw(): void {
    const { frame, isAmongMeshes } = this;
    if (hasOtherMeshes(frame.layer) !== isAmongMeshes) return;
    const { view, width, height, pixelRatio } = frame;
    for (const object of styledIn(frame))
      addWalls(
        this.quads,
        frame,
        new BoxView(object, view, width / pixelRatio, height / pixelRatio),
        object.node.grid,
      );
    this.quads.draw(isAmongMeshes ? 'nearer' : 'ignore');
  }
}

/** A mesh that is in no figure may be behind a wall, so then the walls come after the opaque meshes. */
export class WallsAmongMeshesPass extends WallPass {
  static override readonly order = Order.Opaque + 1;

  protected override readonly isAmongMeshes = true;
}

/** Writes the numbers, titles and legends over the finished picture, after any effects, which would blur them. */
export class LabelPass extends FigurePass {
  static readonly order = 2 * LAST;

  static override isWanted(frame: Frame): unknown {
    return figuresIn(shownBy(frame).layer).length;
  }

  #atlas?: LabelAtlas;

  draw(): void {
    const { frame } = this;
    const { width, height, pixelRatio, target, view, mainView, device } = frame;
    const shown = shownBy(frame);
    if (target && view === mainView && shown === frame.context.sceneFrame) return;
    const seen = shown === frame ? view : shown.mainView;
    const sheet = layOut(styledIn(shown), seen, width / pixelRatio, height / pixelRatio);
    frame.bindTarget();
    this.#atlas ??= new LabelAtlas(this.quads.atlas, device.largestSide);
    addSheet(this.quads, shown, sheet, this.#atlas, pixelRatio);
    this.quads.draw('ignore');
  }
}
