// Papa Parse ships only as a UMD script. These plugins make a module of it, for the build and for the test runner.
// The ES build holds its own copy, so that a user's bundler needs no support for CommonJS.

const isPapaParse = (path) => /node_modules[\\/]papaparse[\\/]/.test(path);

// A page's own `define` must not be taken for this script's loader.
const asModule = (script) =>
  `const module = {}, exports = {}, define = undefined, PAPA_BROWSER_CONTEXT = true; ${script}\nexport default module.exports;`;

/** The rollup plugin. */
export const papaParse = () => ({
  name: 'papaparse',
  transform: (code, id) => (isPapaParse(id) ? { code: asModule(code), map: null } : null),
});

/** The test runner's plugin. */
export const servedPapaParse = () => ({
  name: 'papaparse',
  transform: ({ path, body }) => (isPapaParse(path) ? asModule(body) : undefined),
});
