// The stopwatch. It is the first script in every contender's page, and times each from the outside by
// wrapping requestAnimationFrame and the draw calls, so that no library reports on itself.
(() => {
  const FIRST_PICTURE_TIMEOUT_MS = 120_000;
  const FRAME_TIMEOUT_MS = 20_000;
  const requestFrame = requestAnimationFrame.bind(window);
  const cancelFrame = cancelAnimationFrame.bind(window);
  const pixel = new Uint8Array(4);

  const emptyTally = () => ({ script: 0, wait: 0, drawCalls: 0 });
  let tally = emptyTally();
  /** The contexts that have been drawn to and not yet waited for. */
  const unfinished = new Set();
  /** In a dry frame, draw calls are counted and not passed on, which spares the rasteriser. */
  let isDry = false;
  /** The id of the animation frame callback that is on the clock. */
  let runningId;
  let pictureAt;
  let onPicture;
  let contender;
  /** For each action, the number of its last frame. */
  const framesRun = {};

  /** Waits for layout and for the GPU, which would otherwise do their share of the frame off the clock. */
  function finishPicture() {
    if (!unfinished.size) return;
    const start = performance.now();
    document.documentElement.getBoundingClientRect();
    for (const gl of unfinished) gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
    unfinished.clear();
    tally.interval = performance.now() - pictureAt;
    pictureAt = performance.now();
    tally.wait += pictureAt - start;
    onPicture?.();
  }

  function nextPicture(timeout) {
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => reject(new Error('Nothing was drawn.')), timeout);
      onPicture = () => {
        clearTimeout(timer);
        resolve();
      };
    });
  }

  // At this priority the task comes before the next frame, even when that is overdue.
  const afterThisFrame = () => scheduler.postTask(() => {}, { priority: 'user-blocking' });

  // Microtasks run between one callback and the next, so a second callback stops the clock after them.
  const stoppers = new Map();
  /** The callbacks of the present frame that have yet to end. */
  let due = new Set();
  window.requestAnimationFrame = (callback) => {
    let start;
    const id = requestFrame((time) => {
      if (!due.size) due = new Set(stoppers.keys());
      runningId = id;
      start = performance.now();
      callback(time);
    });
    const stopper = requestFrame(() => {
      tally.script += performance.now() - start;
      runningId = undefined;
      stoppers.delete(id);
      due.delete(id);
      if (!due.size) finishPicture();
    });
    stoppers.set(id, stopper);
    return id;
  };
  window.cancelAnimationFrame = (id) => {
    // A callback that cancels itself while it runs still needs its stopper.
    if (id === runningId) return;
    cancelFrame(id);
    cancelFrame(stoppers.get(id) ?? 0);
    stoppers.delete(id);
    due.delete(id);
  };

  function watchDraws(prototype, contextOf) {
    for (const name of Object.keys(prototype)) {
      if (!/^(draw|multiDraw)(Arrays|Elements|Range)/.test(name)) continue;
      const draw = prototype[name];
      prototype[name] = function (...args) {
        tally.drawCalls++;
        // What is drawn between frames cannot be seen until the next.
        if (!unfinished.size && runningId === undefined) requestFrame(finishPicture);
        unfinished.add(contextOf(this));
        if (!isDry) draw.apply(this, args);
      };
    }
  }

  // Extensions have draw calls too, on prototypes that no global names.
  const extensionContexts = new WeakMap();
  const watched = new Set();
  for (const { prototype } of [WebGLRenderingContext, WebGL2RenderingContext]) {
    watchDraws(prototype, (gl) => gl);
    const { getExtension } = prototype;
    prototype.getExtension = function (name) {
      const extension = getExtension.call(this, name);
      if (!extension) return extension;
      extensionContexts.set(extension, this);
      if (!watched.has(name)) watchDraws(Object.getPrototypeOf(extension), (it) => extensionContexts.get(it));
      watched.add(name);
      return extension;
    };
  }

  async function timeFirstPicture(drawn, startedAt) {
    await drawn;
    if (unfinished.size || pictureAt === undefined) await nextPicture(FIRST_PICTURE_TIMEOUT_MS);
    return { time: pictureAt - startedAt, wait: tally.wait };
  }

  window.bench = {
    /**
     * Each contender calls this once.
     * - `actions`: a function of the frame number for each case that it takes part in.
     * - `drawn`: a promise of the whole scene, where the first draw may show only a part.
     * - `startedAt`: when the clock for the first picture starts; by default, at navigation.
     */
    enter({ actions, drawn, startedAt = 0 }) {
      contender = { actions, firstPicture: timeFirstPicture(drawn, startedAt) };
    },

    firstPicture: () => contender.firstPicture,

    can: (action) => action in contender.actions,

    run: (action) => contender.actions[action](),

    /** Runs an action once for each of `count` pictures, and returns what each picture cost. */
    async timeFrames(action, count, options) {
      const frames = [];
      // Late frames would otherwise have fewer pixels than the peers'.
      for (const canvas of document.querySelectorAll('gl-canvas'))
        canvas.minPixelRatio = canvas.maxPixelRatio;
      isDry = !!options?.isDry;
      tally = emptyTally();
      while (frames.length < count) {
        const frame = (framesRun[action] = (framesRun[action] ?? 0) + 1);
        requestAnimationFrame(() => contender.actions[action](frame));
        await nextPicture(FRAME_TIMEOUT_MS);
        // Let the frame's other callbacks run, and be counted.
        await afterThisFrame();
        frames.push(tally);
        tally = emptyTally();
      }
      isDry = false;
      return frames;
    },
  };
})();
