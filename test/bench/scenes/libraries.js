import { readFileSync } from 'node:fs';
import { bundleUrl } from '../bundles.js';

const { dependencies } = JSON.parse(readFileSync(new URL('../package.json', import.meta.url), 'utf8'));
const PEERS = '/test/bench/node_modules';

/** Loads a module of scenes/ with its imports, tree-shaken and minified. On a cold page, load three this way. */
export const bundledScript = (path) => `<script type="module" src="${bundleUrl(path)}"></script>`;

export const moduleScript = (path) => `<script type="module" src="/test/bench/scenes/${path}"></script>`;

/** For the libraries that have no setting for antialiasing, which the others run without. */
const NO_ANTIALIAS = `<script>{
  const { getContext } = HTMLCanvasElement.prototype;
  HTMLCanvasElement.prototype.getContext = function (type, options) {
    return getContext.call(this, type, { ...options, antialias: false });
  };
}</script>`;

// Each library's id, its name, and the HTML that loads it.

export const glElements = {
  id: 'ours',
  name: 'gl-elements',
  tag: '<script src="/dist/gl-elements.min.js"></script>',
};

export const three = {
  id: 'three',
  name: `three ${dependencies.three}`,
  tag: `<script type="importmap">{"imports": {"three": "${PEERS}/three/build/three.module.js", "three/addons/": "${PEERS}/three/examples/jsm/"}}</script>`,
};

export const shaderDoodle = {
  id: 'shader-doodle',
  name: `shader-doodle ${dependencies['shader-doodle']}`,
  tag: `${NO_ANTIALIAS}<script src="${PEERS}/shader-doodle/dist/shader-doodle.umd.js"></script>`,
};

export const threeMeshBvh = {
  id: 'three-mesh-bvh',
  name: `three-mesh-bvh ${dependencies['three-mesh-bvh']}`,
  tag: three.tag.replace(
    '{"three"',
    `{"three-mesh-bvh": "${PEERS}/three-mesh-bvh/build/index.module.js", "three"`,
  ),
};

export const troika = {
  id: 'troika',
  name: `troika-three-text ${dependencies['troika-three-text']}`,
  tag: '',
};

export const threeWithDsv = {
  id: 'three',
  name: `d3-dsv ${dependencies['d3-dsv']} and ${three.name}`,
  tag: '',
};

export const plotly = {
  id: 'plotly',
  name: `plotly.js ${dependencies['plotly.js-gl3d-dist-min']}`,
  tag: `${NO_ANTIALIAS}<script src="${PEERS}/plotly.js-gl3d-dist-min/plotly-gl3d.min.js"></script>`,
};

export const rawWebGL = { id: 'raw', name: 'raw WebGL2', tag: '' };

export const react = { id: 'react', name: `gl-elements by React ${dependencies.react}`, tag: glElements.tag };

export const babylon = { id: 'babylon', name: `Babylon.js ${dependencies['@babylonjs/core']}`, tag: '' };

export const aFrame = {
  id: 'aframe',
  name: `A-Frame ${dependencies.aframe}`,
  tag: `<script src="${PEERS}/aframe/dist/aframe-master.min.js"></script>`,
};

export const x3dom = {
  id: 'x3dom',
  name: `X3DOM ${dependencies.x3dom}`,
  tag: `${NO_ANTIALIAS}<link rel="stylesheet" href="${PEERS}/x3dom/x3dom.css"><script src="${PEERS}/x3dom/x3dom.js"></script>`,
};

export const modelViewer = {
  id: 'model-viewer',
  name: `model-viewer ${dependencies['@google/model-viewer']}`,
  tag: `${NO_ANTIALIAS}<script type="module" src="${PEERS}/@google/model-viewer/dist/model-viewer.min.js"></script>`,
};

export const spark = { id: 'spark', name: `Spark ${dependencies['@sparkjsdev/spark']}`, tag: '' };

export const playCanvas = {
  id: 'playcanvas',
  name: `PlayCanvas ${dependencies.playcanvas}`,
  tag: `<script src="${PEERS}/playcanvas/build/playcanvas.min.js"></script>`,
};

/** A contender whose page is its library's tag, then `body`: HTML, or a function of the settings that gives it. */
export const contender = ({ id, name, tag }, body, more) => ({
  id,
  name,
  html: (settings) => tag + (typeof body === 'function' ? body(settings) : body),
  ...more,
});
