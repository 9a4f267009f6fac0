/* global document */
// The head of the classic script. Rollup writes the script and its chunks as AMD modules, which call this global
// to register. A chunk is then valid both as a classic script and as an ES module.
globalThis.defineGlElements ??= (() => {
  const script = globalThis.document?.currentScript;
  // Run as a module it has no element, and `import.meta` is no syntax for a classic script. A stack names it too.
  const own = script ? script.src || document.baseURI : /\w+:\/\/.*(?=:\d+:\d+)/.exec(Error().stack)?.[0];
  // A CDN serves the script at the package's own URL too, or joined to others. What lies beside that is not ours.
  const base = own
    ?.replace(/[?#].*/, '')
    .replace(/\/combine\/(.*,)?([^,]*gl-elements[^,]*).*/, '/$2')
    .replace(/(\/gl-elements|[^/]@[^/]*(?<!\.m?js))\/?$/, '$1/dist/');
  const modules = {};
  const registered = {};
  const fetches = {};
  const failures = {};

  const addScript = (src) =>
    new Promise((resolve) => {
      const element = document.createElement('script');
      const end = () => resolve(element.remove());
      document.head.append(Object.assign(element, { src, onload: end, onerror: end }));
    });

  async function fetchChunk(id) {
    const url = new URL(`${id}.js`, base);
    // A browser remembers that an import() failed, so each further try needs a URL of its own.
    if (failures[id]) url.search = failures[id];
    // Trusted Types forbid a script element's URL; import() fails on a local file, and on a host without CORS.
    await Promise.allSettled([
      url.protocol === 'file:' ? addScript(url) : import(url).catch(() => addScript(url)),
    ]);
    if (registered[id]) return;
    failures[id] = (failures[id] ?? 0) + 1;
    delete fetches[id];
    throw Error(
      `it could not be had from "${new URL('.', url)}". Either the network or the server failed, or the "chunks" folder of this version is not beside the script.`,
    );
  }

  async function load(id) {
    if (!modules[id]) {
      if (!registered[id]) await (fetches[id] ??= fetchChunk(id));
      await Promise.all(registered[id].needs.map(load));
      modules[id] ??= registered[id].run();
    }
    return modules[id];
  }

  return (id, dependencies, factory) => {
    const idOf = (path) => new URL(path, `file:///${id}`).pathname.slice(1);
    // The first path is the chunk that is wanted, and the rest are those that it needs.
    const require = async (paths) => (await Promise.all(paths.map(idOf).map(load)))[0];
    const run = () => {
      const exports = {};
      factory(...dependencies.map((name) => ({ require, exports })[name] ?? modules[idOf(name)]));
      return exports;
    };
    if (id.includes('/'))
      registered[id] = { run, needs: dependencies.filter((name) => name.startsWith('.')).map(idOf) };
    // A second copy of the script leaves the page to the first.
    else if (!globalThis.GlElements) modules[id] = run();
  };
})();
