import { SVGPathData, SVGPathDataTransformer } from 'svg-pathdata';
import { Diagnostic } from '../../../diagnostics/diagnostic.js';
import { checkLimit } from '../../../diagnostics/limits.js';
import { quote } from '../../../diagnostics/wording.js';
import { clamp } from '../../../support/numbers.js';
import { distance, type Point } from '../extrusion/contours.js';

/** One subpath, as straight lines. */
export interface Line {
  points: Point[];
  isClosed: boolean;
}

/** A quarter circle in this many steps is shaded as a curve, however small it is. */
const FEWEST_STEPS = 3;
const MOST_STEPS = 256;
const LONGEST_PATH = 2_000_000;

function commandsOf(d: string): SVGPathData['commands'] {
  checkLimit('characters of path data', d.length, LONGEST_PATH);
  try {
    // An arc that ends where it starts draws nothing, and has no centre to work out.
    const withoutEmptyArcs = SVGPathDataTransformer.INFO((command, x, y) =>
      command.type === SVGPathData.ARC && command.x === x && command.y === y ? [] : command,
    );
    return new SVGPathData(d).toAbs().normalizeST().qtToC().transform(withoutEmptyArcs).aToC().commands;
  } catch (caught) {
    const cause = (caught as Error).message.replace(/\.$/, '');
    throw new Diagnostic('invalid-value', `${quote(d)} is not SVG path data: ${cause}.`);
  }
}

/** The subpaths of SVG path data, within `tolerance` of its curves. `onPoints` is told of each few that are made. */
export function flatten(d: string, tolerance: number, onPoints: (count: number) => void): Line[] {
  const lines: Line[] = [];
  let at: Point = { x: 0, y: 0 };
  let line: Line | undefined;
  const lineTo = (point: Point): void => {
    if (!line) lines.push((line = { points: [at], isClosed: false }));
    if (distance(at, point) > 1e-9 * (Math.abs(at.x) + Math.abs(at.y))) line.points.push((at = point));
  };
  for (const command of commandsOf(d)) {
    const { x = at.x, y = at.y } = command as Partial<Point>;
    onPoints(1);
    if (command.type === SVGPathData.MOVE_TO) [at, line] = [{ x, y }, undefined];
    else if (command.type === SVGPathData.CLOSE_PATH) {
      const start = line?.points[0] ?? at;
      lineTo(start);
      if (line!.points.length > 1) line!.points.pop();
      line!.isClosed = true;
      [at, line] = [start, undefined];
    } else if (command.type === SVGPathData.CURVE_TO) {
      const { x1, y1, x2, y2 } = command;
      const { x: x0, y: y0 } = at;
      // Wang's formula bounds the error by the control points' second differences.
      const bend = Math.max(
        Math.hypot(x0 - 2 * x1 + x2, y0 - 2 * y1 + y2),
        Math.hypot(x1 - 2 * x2 + x, y1 - 2 * y2 + y),
      );
      const steps = clamp(Math.ceil(Math.sqrt((0.75 * bend) / tolerance)), FEWEST_STEPS, MOST_STEPS);
      onPoints(steps - 1);
      for (let step = 1; step <= steps; step++) {
        const [t, s] = [step / steps, 1 - step / steps];
        const mix = (a: number, b: number, c: number, end: number): number =>
          s * s * (s * a + 3 * t * b) + t * t * (3 * s * c + t * end);
        lineTo({ x: mix(x0, x1, x2, x), y: mix(y0, y1, y2, y) });
      }
    } else lineTo({ x, y });
  }
  return lines;
}
