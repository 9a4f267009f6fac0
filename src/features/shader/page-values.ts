import type { Frame } from '../../kernel/frame/frame.js';
import { numbers, type SuppliedValues } from '../material/index.js';
import { CAMERA_VALUES } from './camera-values.js';

function date(): ArrayLike<number> {
  const now = new Date();
  const seconds =
    now.getHours() * 3600 + now.getMinutes() * 60 + now.getSeconds() + now.getMilliseconds() / 1000;
  return numbers(now.getFullYear(), now.getMonth(), now.getDate(), seconds);
}

/** A position that has been divided by the size and multiplied again may fall just short of its pixel. */
const wholePixel = (position: number): number => Math.floor(position + 1e-6);

/** Shadertoy's iMouse: z is positive while the button is down, and w on the frame of the press. */
function drag({ inputs: { pointer }, width, height }: Frame): ArrayLike<number> {
  if (!pointer.isDragRead) pointer.onDragRead?.();
  pointer.isDragRead = true;
  return numbers(
    wholePixel(pointer.dragX * width),
    wholePixel(pointer.dragY * height),
    wholePixel(pointer.pressX * width) * (pointer.isDown || pointer.isNewPress ? 1 : -1),
    wholePixel(pointer.pressY * height) * (pointer.isNewPress ? 1 : -1),
  );
}

/** The supplied values that only authors' shaders read. */
export const PAGE_VALUES: SuppliedValues = {
  ...CAMERA_VALUES,
  'sample-rate': { read: () => numbers(44100) },
  time: { follows: 'clock', read: ({ inputs }) => numbers(inputs.clock.time) },
  delta: { follows: 'clock', read: ({ inputs }) => numbers(inputs.clock.delta) },
  frame: { follows: 'clock', read: ({ age }) => numbers(age) },
  'frame-rate': { follows: 'clock', read: ({ inputs }) => numbers(1 / inputs.clock.delta) },
  date: { follows: 'clock', read: date },
  pointer: {
    follows: 'pointer',
    read: ({ inputs: { pointer }, width, height }) => numbers(pointer.x * width, pointer.y * height),
  },
  'pointer-uv': { follows: 'pointer', read: ({ inputs: { pointer } }) => numbers(pointer.x, pointer.y) },
  'pointer-drag': { follows: 'pointer', read: drag },
  scroll: {
    follows: 'scroll',
    read: ({ inputs: { scroll } }, type) => numbers(type === 'float' ? scroll.y : scroll.x, scroll.y),
  },
};
