// The entry point of the chunk for `controls="look"` and `controls="fly"`.

export { Fly as fly } from './fly.js';
export { Look as look } from './look.js';
