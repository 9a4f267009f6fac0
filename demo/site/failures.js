// Tells the reader why a picture is missing. It runs before the library, so that it misses no error.
import { create } from './create.js';

const NO_WEBGL = 'This picture needs WebGL 2, which this browser lacks or has switched off.';

/** The message about each element whose file failed. */
const notices = new WeakMap();

function showNoWebGl(canvas) {
  if (canvas.closest('[aria-hidden]') || canvas.querySelector('[slot="fallback"]')) return;
  canvas.append(create('p', { slot: 'fallback', className: 'failure' }, NO_WEBGL));
}

function showLoadFailure(element, message) {
  const text = `A file of this example could not be loaded. ${message}`;
  const notice = create('p', { role: 'alert', className: 'failure' }, text);
  notices.get(element)?.remove();
  notices.set(element, notice);
  element.closest('.stage')?.prepend(notice);
}

addEventListener('gl-error', ({ detail: { code, element, message } }) => {
  if (code === 'no-webgl') showNoWebGl(element);
  // An example with a model reports on the model itself, as a real product page must.
  else if (code === 'load-failed' && element.localName !== 'gl-model') showLoadFailure(element, message);
});
addEventListener('gl-load', ({ target }) => notices.get(target)?.remove(), true);
