// Opens a model with three.js's own loaders, and gives it the material that the manual says it gets.
import * as THREE from 'three';
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js';
import { DRACOLoader } from 'three/addons/loaders/DRACOLoader.js';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { KTX2Loader } from 'three/addons/loaders/KTX2Loader.js';
import { MTLLoader } from 'three/addons/loaders/MTLLoader.js';
import { OBJLoader } from 'three/addons/loaders/OBJLoader.js';
import { PLYLoader } from 'three/addons/loaders/PLYLoader.js';
import { STLLoader } from 'three/addons/loaders/STLLoader.js';

const LIBS = '/node_modules/three/examples/jsm/libs';
const draco = new DRACOLoader().setDecoderPath(`${LIBS}/draco/gltf/`);
const ktx2 = new KTX2Loader().setTranscoderPath(`${LIBS}/basis/`);

const plainColor = ({ color }) => (color ? 'white' : '#8c8c8c');

const plainMaterial = ({ attributes }, values) =>
  new THREE.MeshPhysicalMaterial({
    color: plainColor(attributes),
    roughness: 0.5,
    side: THREE.DoubleSide,
    vertexColors: !!attributes.color && !values?.map,
    flatShading: !attributes.normal,
    ...values,
  });

/** OBJLoader makes a fan of every face, which fills the hollows of a concave one. */
function cutPolygons(text) {
  const points = [...text.matchAll(/^v\s+(.*)/gm)].map(
    ([, xyz]) => new THREE.Vector3(...xyz.split(/\s+/).map(Number)),
  );
  return text.replace(/^f((?:[ \t]+\S+){5,})/gm, (_, list) => {
    const corners = list.trim().split(/\s+/);
    const outline = corners.map((corner) => points[parseInt(corner) - 1]);
    const normal = outline.reduce(
      (sum, point, i) =>
        sum.add(
          outline
            .at(i - 1)
            .clone()
            .cross(point),
        ),
      new THREE.Vector3(),
    );
    const toPlane = new THREE.Quaternion().setFromUnitVectors(normal.normalize(), new THREE.Vector3(0, 0, 1));
    const triangles = THREE.ShapeUtils.triangulateShape(
      outline.map((point) => point.clone().applyQuaternion(toPlane)),
      [],
    );
    return triangles.map((triangle) => `f ${triangle.map((i) => corners[i]).join(' ')}`).join('\n');
  });
}

async function openObj(url) {
  const text = await (await fetch(url)).text();
  const library = /^mtllib\s+(.*\S)/m.exec(text)?.[1];
  const manager = new THREE.LoadingManager().setURLModifier((path) => path.replaceAll('\\', '/'));
  const loader = new OBJLoader();
  let materials;
  if (library) {
    const mtl = await new MTLLoader(manager).loadAsync(new URL(library, new URL(url, location)).href);
    const hasLoaded = new Promise((resolve) => (manager.onLoad = resolve));
    manager.itemStart(url);
    mtl.preload();
    manager.itemEnd(url);
    await hasLoaded;
    loader.setMaterials(mtl);
    materials = mtl.materialsInfo;
  }
  const scene = loader.parse(cutPolygons(text));
  scene.traverse((mesh) => {
    if (!mesh.isMesh) return;
    const standard = ({ name, color, map, opacity, transparent, shininess, specular }) =>
      plainMaterial(
        mesh.geometry,
        materials?.[name] && {
          color,
          map,
          opacity,
          transparent,
          roughness: (2 / (shininess + 2)) ** 0.25,
          specularIntensity: Math.min(Math.max(...specular) / 0.04, 1),
        },
      );
    mesh.material = Array.isArray(mesh.material) ? mesh.material.map(standard) : standard(mesh.material);
  });
  return scene;
}

/** Some files name a KTX2 image as a texture's plain source, which three.js then leaves out. */
const mendKtx2Sources = ({ json }) => ({
  name: 'ktx2-sources',
  beforeRoot() {
    for (const texture of json.textures ?? [])
      if (json.images[texture.source]?.uri?.endsWith('.ktx2'))
        texture.extensions = { KHR_texture_basisu: { source: texture.source } };
  },
});

/** The differences that docs/model-materials.md lists. */
function matchOurChoices({ material, geometry, isMesh }, hasMaterials) {
  material.toneMapped = !!isMesh && !material.isMeshBasicMaterial;
  if (!isMesh && !hasMaterials) material.color.set(plainColor(geometry.attributes));
  for (const map of Object.values(material))
    if (map?.isTexture && map.generateMipmaps) map.minFilter = THREE.LinearMipmapLinearFilter;
}

/** Splats with no rotations are points in the colour of their first spherical harmonic. */
async function openPly(url) {
  const loader = new PLYLoader();
  loader.setCustomPropertyNameMapping({ harmonic: ['f_dc_0', 'f_dc_1', 'f_dc_2'] });
  const geometry = await loader.loadAsync(url);
  const { harmonic } = geometry.attributes;
  geometry.deleteAttribute('harmonic');
  if (!Number.isFinite(harmonic?.array[0]) || geometry.attributes.color) return geometry;
  const linear = (value) => {
    const srgb = THREE.MathUtils.clamp(0.5 + value / (2 * Math.sqrt(Math.PI)), 0, 1);
    return new THREE.Color().setRGB(srgb, srgb, srgb, THREE.SRGBColorSpace).r;
  };
  return geometry.setAttribute(
    'color',
    new THREE.BufferAttribute(Float32Array.from(harmonic.array, linear), 3),
  );
}

export async function openWithThree(url, renderer) {
  const format = url.split('.').at(-1).toLowerCase();
  if (format === 'obj') return { scene: await openObj(url), animations: [] };
  if (format.startsWith('gl')) {
    const loader = new GLTFLoader().setDRACOLoader(draco).setMeshoptDecoder(MeshoptDecoder);
    loader.register(mendKtx2Sources);
    const gltf = await loader.setKTX2Loader(ktx2.detectSupport(renderer)).loadAsync(url);
    gltf.scene.traverse((object) => object.material && matchOurChoices(object, !!gltf.parser.json.materials));
    return gltf;
  }
  const geometry = await (format === 'stl' ? new STLLoader().loadAsync(url) : openPly(url));
  // The normals that an STL stores are often wrong, and are never more than its triangles tell.
  if (format === 'stl') geometry.deleteAttribute('normal');
  const points = new THREE.PointsMaterial({
    size: 1,
    toneMapped: false,
    color: plainColor(geometry.attributes),
    sizeAttenuation: false,
    vertexColors: !!geometry.attributes.color,
  });
  const isCloud = format === 'ply' && !geometry.index;
  return {
    scene: isCloud ? new THREE.Points(geometry, points) : new THREE.Mesh(geometry, plainMaterial(geometry)),
    animations: [],
  };
}
