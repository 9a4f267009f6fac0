// The demo's model: a shell chair in metres, facing +z, with named parts, a clip and a variant for each fabric.
import { quat, vec3 } from 'gl-matrix';
import { Gltf } from '../test/browser/support/gltf-files.js';

const { PI, abs, cos, sign, sin } = Math;

const FABRICS = {
  Emerald: { cloth: '#0b6b5a', sheen: '#6fd8bb' },
  Blush: { cloth: '#d98088', sheen: '#ffd9d6' },
  Saffron: { cloth: '#d58a12', sheen: '#ffdd94' },
  Midnight: { cloth: '#232f78', sheen: '#8fa2ff' },
};
const PETALS = 9;
const SEAT = { radius: 0.335, height: 0.41 };

const linear = (hex) => hex.match(/\w\w/g).map((pair) => (parseInt(pair, 16) / 255) ** 2.2);
const signedPower = (value, power) => sign(value) * abs(value) ** power;
const turn = (x, y, z) => [...quat.fromEuler([], x, y, z, 'yxz')];

/** A mesh of `pointAt(angle, v)`, where the angle goes once around and v runs from 0 to 1. */
function surface(around, along, pointAt) {
  const [POSITION, NORMAL, indices] = [[], [], []];
  const STEP = 1e-4;
  for (let row = 0; row <= along; row++) {
    for (let column = 0; column < around; column++) {
      const angle = (2 * PI * column) / around;
      // A pole has no tangent, so its normal is taken from just beside it.
      const v = Math.min(1 - 10 * STEP, Math.max(10 * STEP, row / along));
      const across = vec3.subtract([], pointAt(angle + STEP, v), pointAt(angle - STEP, v));
      const up = vec3.subtract([], pointAt(angle, v + STEP), pointAt(angle, v - STEP));
      POSITION.push(...pointAt(angle, row / along));
      NORMAL.push(...vec3.normalize([], vec3.cross([], across, up)));
      const [here, next] = [row * around + column, row * around + ((column + 1) % around)];
      if (row < along) indices.push(here, next, next + around, here, next + around, here + around);
    }
  }
  return { POSITION, NORMAL, indices };
}

/** A ball of radius 1 whose outline grows squarer as `roundness` falls from 1, as `[radius, y]`. */
const outlineAt = (v, roundness) => [sin(PI * v), -cos(PI * v)].map((value) => signedPower(value, roundness));

const turned = (around, along, profile) =>
  surface(around, along, (angle, v) => {
    const [radius, y] = profile(v);
    return [radius * sin(angle), y, radius * cos(angle)];
  });

const drum = (radius, halfHeight, roundness) =>
  turned(56, 16, (v) => {
    const [out, up] = outlineAt(v, roundness);
    return [radius - halfHeight + out * halfHeight, up * halfHeight].map((value, axis) =>
      axis === 0 && (v === 0 || v === 1) ? 0 : value,
    );
  });

const ring = (radius, thickness) =>
  turned(56, 8, (v) => [radius + thickness * sin(2 * PI * v), -thickness * cos(2 * PI * v)]);

/** One padded rib of the back, which widens and bends outwards as it rises. */
const petal = (height) =>
  surface(20, 28, (angle, v) => {
    const rise = (1 - cos(PI * v)) / 2;
    const y = rise * height;
    const girth = (1 - abs(2 * rise - 1) ** (height * 13)) ** 0.5;
    const [width, depth] = [0.066 + 0.04 * y, 0.05 + 0.014 * y];
    return [girth * width * sin(angle), y, girth * depth * cos(angle) - 0.06 * y - 0.2 * y * y];
  });

/** A round cushion, pleated and drawn in to a button. */
const pillow = () =>
  surface(96, 16, (angle, v) => {
    const [out, up] = outlineAt(v, 0.9);
    const pleat = 1 - 0.1 * (1 - abs(sin(8 * angle)) ** 0.8);
    const dimple = 1 - 0.6 * Math.exp(-9 * out * out);
    const radius = 0.15 * out * (0.5 + 0.5 * pleat);
    return [radius * sin(angle), 0.062 * up * dimple * pleat ** 2, radius * cos(angle)];
  });

const leg = () =>
  turned(16, 24, (v) => {
    const [out, up] = outlineAt(v, 0.15);
    return [out * (0.0145 + 0.0065 * up), 0.155 * (up - 1)];
  });

export function chairFile() {
  const file = new Gltf();
  file.json.extensions = {
    KHR_materials_variants: { variants: Object.keys(FABRICS).map((name) => ({ name })) },
  };

  const material = (name, color, metallicFactor, roughnessFactor, extensions) =>
    file.material(
      { baseColorFactor: [...linear(color), 1], metallicFactor, roughnessFactor },
      { name, extensions },
    );
  const velvet = (name, { cloth, sheen }) =>
    material(name, cloth, 0, 0.85, {
      KHR_materials_sheen: { sheenColorFactor: linear(sheen), sheenRoughnessFactor: 0.4 },
    });
  const mappings = Object.entries(FABRICS).map(([name, fabric], index) => ({
    material: velvet(`${name} velvet`, fabric),
    variants: [index],
  }));
  const cloth = { material: mappings[0].material, extensions: { KHR_materials_variants: { mappings } } };
  const metal = { material: material('Brass', '#f0c674', 1, 0.28) };
  const cream = { material: velvet('Cream velvet', { cloth: '#e6d5b8', sheen: '#807a70' }) };

  const mesh = (shape, finish) => file.mesh({ ...shape, ...finish });
  const piece = (shape, finish, y) => file.node({ mesh: mesh(shape, finish), translation: [0, y, 0] });
  const group = (name, children, fields) => file.node({ name, children, ...fields });
  /** Stands a mesh on a circle about the chair's axis, at so many degrees from the back. */
  const onCircle = (index, degrees, radius, y, tilt) =>
    file.node({
      mesh: index,
      translation: [-radius * sin((degrees * PI) / 180), y, -radius * cos((degrees * PI) / 180)],
      rotation: turn(tilt, degrees, 0),
    });

  const middle = (PETALS - 1) / 2;
  const petals = Array.from({ length: middle + 1 }, (_, step) =>
    mesh(petal(0.62 - 0.0185 * step ** 2), cloth),
  );
  const back = Array.from({ length: PETALS }, (_, index) =>
    onCircle(petals[abs(index - middle)], 22 * (index - middle), SEAT.radius - 0.01, 0.27, 0),
  );
  const seat = [
    piece(drum(SEAT.radius, 0.055, 0.85), cloth, SEAT.height),
    piece(drum(SEAT.radius, 0.04, 0.5), cloth, SEAT.height - 0.09),
    piece(ring(SEAT.radius - 0.008, 0.008), metal, SEAT.height - 0.049),
  ];
  const button = mesh(
    turned(12, 8, (v) => outlineAt(v, 1).map((value) => 0.016 * value)),
    cream,
  );
  const cushion = group(
    'Pillow',
    [piece(pillow(), cream, 0), file.node({ mesh: button, translation: [0, 0.02, 0] })],
    {
      translation: [0.02, SEAT.height + 0.18, -0.19],
      rotation: turn(66, -8, 0),
    },
  );
  const shell = group('Shell', [group('Back', back), group('Seat', seat), cushion]);

  const legMesh = mesh(leg(), metal);
  const legs = [45, 135, 225, 315].map((degrees) => onCircle(legMesh, degrees, 0.23, 0.292, 20));
  group('Chair', [shell, group('Legs', [piece(drum(0.28, 0.012, 0.6), metal, 0.275), ...legs])]);

  const swings = Array.from({ length: 25 }, (_, step) => step / 24);
  file.animation('Swivel', {
    node: shell,
    path: 'rotation',
    times: swings.map((share) => 6 * share),
    values: swings.flatMap((share) => turn(0, 40 * sin(2 * PI * share), 0)),
  });
  return file.glb();
}
