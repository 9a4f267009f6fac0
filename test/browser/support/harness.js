// Every test file imports this. It loads the library, clears up after each test, and fails any test that leaves a
// GL error, a live context, or a console message or gl-error that it did not take.

import { expect } from 'chai';
import { isPhone } from './browser.js';
import { liveContexts, loseContext, pendingGlErrors } from './gl-spy.js';
import '../../../src/entries/index.ts';

let messages = [];
let errors = [];
let warnings = [];
const stages = [];

for (const level of ['warn', 'error'])
  console[level] = (text) => messages.push({ level, text: String(text) });
window.addEventListener('gl-error', ({ detail }) => errors.push(detail));
window.addEventListener('gl-warning', ({ detail }) => {
  // Without `debug` these come on a timer, so whether a test lasts long enough to get one depends on the machine.
  const isTimed = ['unused-markup', 'unknown-element'].includes(detail.code);
  if (isTimed && !detail.element.closest('gl-canvas')?.debug) messages.pop();
  else warnings.push(detail);
});
window.addEventListener('unhandledrejection', ({ reason }) =>
  messages.push({ level: 'rejection', text: String(reason) }),
);

export const nextTask = () => new Promise((resolve) => setTimeout(resolve));
export const nextFrame = () => new Promise(requestAnimationFrame);

export async function frames(count) {
  for (let i = 0; i < count; i++) await nextFrame();
}

/** Waits, frame by frame, for something that the test has no event for. */
export async function until(condition, what = String(condition)) {
  const deadline = performance.now() + 10_000;
  while (!(await condition())) {
    if (performance.now() > deadline) throw new Error(`Timed out waiting for ${what}`);
    await nextFrame();
  }
}

/** The events of a type that reach an element from now on. */
export function record(element, type) {
  const events = [];
  element.addEventListener(type, (event) => events.push(event));
  return events;
}

/** Puts markup on the page, in a `<div>` that is removed after the test. */
export function stage(html = '') {
  const container = document.createElement('div');
  container.innerHTML = html;
  stages.push(document.body.appendChild(container));
  return container;
}

/** Stages markup, and gives its first canvas once that is drawn. */
export async function mount(html) {
  const canvas = stage(html).querySelector('gl-canvas');
  await canvas.drawn();
  return canvas;
}

/** Mounts a small canvas with hard edges on black, unless `attributes` say otherwise. */
export const scene = (contents, attributes = '') =>
  mount(
    `<gl-canvas ${attributes} width="64" height="64" antialias="off" background="black">${contents}</gl-canvas>`,
  );

/** The `gl-error` details since the last call. Each must have come with one console error of the same text. */
export function takeErrors({ mayBeInternal = false } = {}) {
  const taken = errors;
  const logged = messages.filter(({ level }) => level === 'error').map(({ text }) => text);
  errors = [];
  messages = messages.filter(({ level }) => level !== 'error');
  expect(logged, 'console errors').to.deep.equal(taken.map(({ message }) => message));
  // A test that feeds in bad input, and takes whatever errors come, must not pass on a bug.
  if (!mayBeInternal)
    expect(taken.filter(({ code }) => code === 'internal-error').map(({ message }) => message)).to.deep.equal(
      [],
    );
  return taken;
}

/** The one error since the last call, which must have this code and mention each of the fragments. */
export function takeError(code, ...fragments) {
  const taken = takeErrors({ mayBeInternal: code === 'internal-error' });
  expect(
    taken.map((error) => error.code),
    taken.map(({ message }) => message).join('\n'),
  ).to.deep.equal([code]);
  for (const fragment of fragments) expect(taken[0].message).to.include(fragment);
  return taken[0];
}

/** The `gl-warning` details since the last call. Each must have come with one console warning of the same text. */
export function takeWarningDetails() {
  const taken = warnings;
  const logged = messages.filter(({ level }) => level === 'warn').map(({ text }) => text);
  warnings = [];
  messages = messages.filter(({ level }) => level !== 'warn');
  expect(logged, 'console warnings').to.deep.equal(taken.map(({ message }) => message));
  return taken;
}

/** The texts of the warnings since the last call. */
export const takeWarnings = () => takeWarningDetails().map(({ message }) => message);

/** Removes all that was staged, and waits for the library to notice. */
export async function clearStage() {
  for (const container of stages.splice(0)) container.remove();
  await nextTask();
}

/** What we and three.js warn of on the phone, which draws only to half floats. The pixels still have to be right. */
const HALF_FLOATS = /cannot draw to float32|^THREE.*EXT_color_buffer_float/;

// A hook that throws would end the whole file, so the test is failed in its place.
afterEach(async function () {
  const glErrors = pendingGlErrors();
  await nextTask();
  await clearStage();
  window.scrollTo(0, 0);
  const left = {
    glErrors,
    contexts: liveContexts().length,
    messages: messages.filter(({ text }) => !(isPhone && HALF_FLOATS.test(text))),
    errors: errors.map(({ message }) => message),
  };
  // What one test leaves must not fail the next.
  liveContexts().forEach(loseContext);
  messages = [];
  errors = [];
  warnings = [];
  if (!glErrors.length && !left.contexts && !left.messages.length && !left.errors.length) return;
  if (this.currentTest.state === 'passed') {
    Object.assign(this.currentTest, {
      state: 'failed',
      err: new Error(`The test left ${JSON.stringify(left, null, 2)}`),
    });
  }
});
