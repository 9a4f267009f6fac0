import { LIMITS } from '../../diagnostics/limits.js';
import { color } from '../../values/color.js';
import { boolean, count, keyword, number, onOff, text } from '../../values/parsers.js';
import { attribute, type ValuesOf } from './attribute.js';
import { Change, SceneNode } from './node.js';

const side = count('pixels on a side', 0, LIMITS.pixelsPerSide, 'px');

export const CANVAS_ATTRIBUTES = {
  /** In CSS pixels. */
  width: attribute(side, Change.Redraw),
  /** In CSS pixels. */
  height: attribute(side, Change.Redraw),
  /** The colour behind everything. */
  background: attribute(color, Change.Redraw, 'transparent'),
  /** Whether the edges of meshes are smoothed: `on` or `off`. */
  antialias: attribute(onOff, Change.Redraw, 'on'),
  /** Multiplies the light that lit meshes and an HDR skybox send to the eye. It is 1 unless given. */
  exposure: attribute(number(0), Change.Structure),
  /** The curve that brings that light into the screen's range. `none` clips it. */
  toneMapping: attribute(keyword('neutral', 'aces', 'agx', 'none'), Change.Structure, 'neutral'),
  /** The most pixels that are drawn for each CSS pixel, along each axis. */
  maxPixelRatio: attribute(number(0.01), Change.Redraw, '2'),
  /** The fewest pixels that are drawn for each CSS pixel, along each axis, while frames are late. Without it, only a moving camera lowers the ratio, to half at most. */
  minPixelRatio: attribute(number(0.01), Change.Redraw),
  /** Stops the clock. Changes are still drawn. */
  paused: attribute(boolean, Change.Redraw, 'false'),
  /** The clock, in seconds. Setting it starts again from that time, at frame 0. The property reads the present time. */
  time: attribute(number(-Infinity, Infinity, 's'), Change.Redraw, '0'),
  /** `auto` stops the clock for users who prefer reduced motion; `always` runs it for them too. */
  motion: attribute(keyword('auto', 'always'), Change.Redraw, 'auto'),
  /** Shows errors and warnings over the picture. */
  debug: attribute(boolean, Change.Redraw, 'false'),
  /** The URL of an image to show until there is a picture, and where WebGL is not available. */
  poster: attribute(text, Change.Redraw),
  /** Shows a button for each of these modes that the device has. */
  xr: attribute(keyword('ar', 'vr', 'ar vr', 'vr ar'), Change.Structure),
};

export class CanvasNode extends SceneNode {
  static override readonly attributes = CANVAS_ATTRIBUTES;

  /** The canvas is drawn through views that are given to it, and without its effects. */
  declare isPresented?: boolean;

  override setHidden(): void {
    // A hidden canvas is only taken out of the layout. Its picture can still be asked for, and its contents named.
  }
}

export interface CanvasNode extends ValuesOf<typeof CANVAS_ATTRIBUTES> {}
