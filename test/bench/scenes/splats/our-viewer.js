import { FOV } from './views.js';

export function ourViewer(url, size, eye) {
  document.body.insertAdjacentHTML(
    'beforeend',
    `<gl-canvas width="${size}" height="${size}" antialias="off">
      <gl-camera position="${eye}" fov="${FOV}"></gl-camera><gl-model src="${url}"></gl-model>
    </gl-canvas>`,
  );
  const element = document.body.lastElementChild;
  const turnTo = (position) => void (element.firstElementChild.position = position);
  // The task after a frame comes once the stopwatch has waited for the rasteriser.
  const firstSplats = new Promise((resolve) =>
    element.addEventListener(
      'gl-frame',
      () => element.stats.drawCalls && setTimeout(() => resolve(performance.now())),
    ),
  );
  return {
    element,
    drawn: element.drawn(),
    firstSplats,
    turnTo,
    lookFrom: (position) => (turnTo(position), element.drawn()),
  };
}
