import { expect } from 'chai';
import { Color, Matrix4, Quaternion, SRGBColorSpace, Vector3 } from 'three';
import { ThreeMFLoader } from 'three/addons/loaders/3MFLoader.js';
import { read } from '../../../../../src/features/model/formats/3mf/index.ts';
import { file3mf, meshXml, modelXml, relationshipsXml, sheet } from '../../../support/3mf-files.js';
import { serveFile } from '../../../support/files.js';
import { scene, takeError } from '../../../support/harness.js';
import {
  countPixels,
  expectColor,
  expectSamePicture,
  pictureOf,
  pixelAtClip,
} from '../../../support/pixels.js';
import {
  bytesOf,
  cornersOf,
  expectNear,
  expectRefusal,
  fuzz,
  imageFile,
  open,
  randomTuples,
  signedAreas,
  sum,
  threeCornersOf,
} from '../../../support/plain-models.js';
import { showSource } from '../../../support/show-model.js';
import { zipOf } from '../../../support/zip-files.js';

const CORNERS = [
  [0, 0, 0],
  [9, 0, 0],
  [2, 7, 0],
  [3, 2, 5],
];
const FACES = [
  [0, 2, 1],
  [0, 1, 3],
  [1, 2, 3],
  [2, 0, 3],
];
const TETRAHEDRON = meshXml(CORNERS, FACES);
const object = (id, contents, attributes = '') => `<object id="${id}" ${attributes}>${contents}</object>`;
const components = (...list) =>
  `<components>${list.map((each) => `<component ${each}/>`).join('')}</components>`;
const PLAIN = modelXml(object(1, TETRAHEDRON));

/** Each corner of each triangle of a model, in its own space. */
function cornersIn({ nodes }) {
  const matrices = [];
  return nodes.flatMap(({ parent, matrix, mesh }) => {
    const own = matrix ? new Matrix4().fromArray(matrix) : new Matrix4();
    matrices.push(parent < 0 ? own : own.premultiply(matrices[parent]));
    return cornersOf(mesh?.primitives ?? []).map((corner) =>
      new Vector3(...corner).applyMatrix4(own).toArray(),
    );
  });
}

/** The same by three.js, which keeps the file's units. */
function threeCornersIn(file) {
  const root = new ThreeMFLoader().parse(file.slice().buffer);
  const corners = [];
  root.updateMatrixWorld();
  root.traverse(({ geometry, matrixWorld }) => {
    for (const corner of geometry ? threeCornersOf(geometry) : [])
      corners.push(new Vector3(...corner).applyMatrix4(matrixWorld).toArray());
  });
  return corners;
}

const scaled = (corners, factor) => corners.map((corner) => corner.map((value) => value * factor));
const cornersOfFile = async (file) => cornersIn((await open(read, file)).model);
const PLAIN_CORNERS = scaled(
  FACES.flat().map((index) => CORNERS[index]),
  0.001,
);

describe('the 3MF reader', () => {
  it('places items and nested components as three.js does', async () => {
    // three.js cannot keep a shear, so each is a move, a turn and a stretch. The second is a mirror too.
    const [a, b, c, d] = [1, -2, 3, 4].map((n) => {
      const turn = new Quaternion(n, 2, -1, 3).normalize();
      const { elements } = new Matrix4().compose(
        new Vector3(7, -n, n * n),
        turn,
        new Vector3(n / 2, 1.5, 0.7),
      );
      return `transform="${elements.filter((_, at) => at % 4 < 3).join(' ')}"`;
    });
    const file = file3mf(
      modelXml(
        object(
          1,
          meshXml(
            randomTuples(4, 3).map((tuple) => tuple.map((n) => n % 50)),
            FACES,
          ),
        ) +
          object(7, TETRAHEDRON) +
          object(2, components(`objectid="1" ${a}`, 'objectid="7"')) +
          object(3, components(`objectid="2" ${b}`, `objectid="7" ${c}`)) +
          object(4, TETRAHEDRON),
        `<item objectid="3" ${d}/><item objectid="1"/>`,
      ),
    );
    const corners = await cornersOfFile(file);
    expect(corners).to.have.length(4 * 12);
    expectNear(scaled(corners, 1000), threeCornersIn(file), 1e-4);
  });

  it('gives lengths in metres', async () => {
    const item = '<item objectid="1" transform="1 0 0 0 1 0 0 0 1 1 0 0"/>';
    for (const [unit, metres] of Object.entries({
      micron: 1e-6,
      centimeter: 0.01,
      inch: 0.0254,
      foot: 0.3048,
      meter: 1,
    })) {
      const corners = await cornersOfFile(file3mf(modelXml(object(1, TETRAHEDRON), item, `unit="${unit}"`)));
      expectNear(scaled(corners.slice(0, 3), 1 / metres), [
        [1, 0, 0],
        [3, 7, 0],
        [10, 0, 0],
      ]);
    }
  });

  it('follows paths into other parts, each with its own ids and unit', async () => {
    const root = modelXml(
      object(
        1,
        components('objectid="1" p:path="/3D/Objects/My%20part.model" transform="1 0 0 0 1 0 0 0 1 0 0 4"'),
      ),
      '<item objectid="1"/><item objectid="1" p:path="/3d/objects/B.model"/>',
      'requiredextensions="p m"',
    );
    const corners = await cornersOfFile(
      file3mf(root, {
        '3D/Objects/My part.model': modelXml(object(1, TETRAHEDRON), '', 'unit="centimeter"'),
        '3D/Objects/b.model': PLAIN,
        '3D/Objects/unused.model': '<model unit="furlong">',
      }),
    );
    expectNear(corners, [
      ...scaled(PLAIN_CORNERS, 10).map(([x, y, z]) => [x, y, z + 0.004]),
      ...PLAIN_CORNERS,
    ]);
  });

  it('reads XML however it is spelled, and a package however it is laid out', async () => {
    const prefixed = PLAIN.replace(/<(\/?)(?=\w)/g, '<$1ns0:').replace('xmlns=', 'xmlns:ns0=');
    const slices = '<s:slicestack id="9"><s:vertices><s:vertex x="1" y="2"/></s:vertices></s:slicestack>';
    const notes =
      '<!-- > <build><item objectid="1"/></build> --><metadata name="a"><![CDATA[ > </model> ]]></metadata>';
    for (const file of [
      ...[
        prefixed,
        `\ufeff${PLAIN.replaceAll('\n', '\r\n').replaceAll('"', "'")}`,
        PLAIN.replace(/(\w+)="(\d)"/g, '\n\t$1 = " $2 "'),
        PLAIN.replace(/ ([xyz])="(\d)"/g, ' $1="+0,$2E+001"'),
        PLAIN.replace(/<vertex (x="\d") (.*?)\/>/g, '<vertex $2 note="a > b/" $1></vertex>'),
        PLAIN.replace('<resources>', `${notes}<resources>${slices}`),
      ].map((xml) => file3mf(xml)),
      file3mf(PLAIN, {}, 'Models/Main.model'),
      zipOf({ '3D/3dmodel.model': PLAIN }, { isZip64: true }),
      zipOf({ 'kit/3D/a.model': PLAIN, 'kit/_rels/.rels': relationshipsXml('3D/a.model') }),
    ])
      expectNear(await cornersOfFile(file), PLAIN_CORNERS);
  });

  it('gives the colours of vertices that three.js does', async () => {
    const colors = ['#ff0000', '#00Ff0080', '#123456'].map((color) => `<m:color color="${color}"/>`).join('');
    const faces = FACES.map((face, i) => [...face, `pid="5" p1="${i % 3}" p2="${(i + 1) % 3}" p3="2"`]);
    const file = file3mf(
      modelXml(`<m:colorgroup id="5">${colors}</m:colorgroup>${object(1, meshXml(CORNERS, faces))}`),
    );
    const { geometry } = new ThreeMFLoader().parse(file.slice().buffer).getObjectByProperty('isMesh', true);
    const linear = cornersOf((await open(read, file)).primitives, 'color').map((color) =>
      new Color().setRGB(...color.slice(0, 3), SRGBColorSpace).toArray(),
    );
    expectNear(linear, threeCornersOf(geometry, 'color'), 1e-5);
  });

  it('mixes composites, and layers of colour', async () => {
    const groups = `<basematerials id="2"><base name="a" displaycolor="#ff0000"/><base name="b" displaycolor="#0000ff"/></basematerials>
      <m:colorgroup id="3"><m:color color="#00ff0033"/></m:colorgroup>
      <m:compositematerials id="4" matid="2" matindices="1 0"><m:composite values="3"/></m:compositematerials>
      <m:multiproperties id="5" pids="2 3"><m:multi pindices="0"/></m:multiproperties>`;
    const mesh = meshXml(CORNERS, [
      [0, 1, 2, 'pid="4" p1="0"'],
      [0, 1, 3, 'pid="5" p1="0"'],
    ]);
    const { primitives } = await open(read, file3mf(modelXml(groups + object(1, mesh))));
    expectNear(
      primitives.map(({ material }) => material.baseColor),
      [
        [0, 0, 1, 1],
        [0.8, 0.2, 0, 1],
      ],
      1e-4,
    );
  });

  it('warns of a property that the file lacks, and keeps the shape', async () => {
    const { model, reports } = await open(
      read,
      file3mf(modelXml(object(1, TETRAHEDRON, 'pid="8" pindex="0"'))),
    );
    expectNear(cornersIn(model), PLAIN_CORNERS);
    expect(
      reports.map(({ isWarning, message }) => isWarning && /object 1.*not define/.test(message)),
    ).to.deep.equal([true]);
  });

  it('pauses all through a long file', async () => {
    let pauses = 0;
    const xml = modelXml(object(1, sheet(100)));
    const { primitives } = await open(read, file3mf(xml), {}, async () => void pauses++);
    expect(primitives[0].indices.array).to.have.length(6 * 100 * 100);
    expect(pauses).to.be.above(xml.length / 2 ** 16);
  });

  it('gives a sound model or a diagnostic, however its XML is damaged', function () {
    const groups = `<basematerials id="2"><base name="a" displaycolor="#ff0000"/></basematerials>
      <m:colorgroup id="3"><m:color color="#00ff00"/><m:color color="#0000ff"/></m:colorgroup>`;
    const mesh = meshXml(CORNERS, [FACES[0], [...FACES[1], 'pid="3" p1="0" p2="1" p3="1"']]);
    const xml = modelXml(
      groups +
        object(4, mesh, 'pid="2" pindex="0"') +
        object(1, components('objectid="4" transform="1 0 0 0 1 0 0 0 1 2 3 4"')),
    );
    return fuzz(this, [xml], (bytes) => open(read, zipOf({ '3D/3dmodel.model': bytes }, { method: 0 })));
  });
});

describe('a 3MF file is refused with the cause', () => {
  const chain = (count, uses) =>
    modelXml(
      object(1, TETRAHEDRON) +
        Array.from({ length: count }, (_, i) =>
          object(i + 2, components(...Array(uses).fill(`objectid="${i + 1}"`))),
        ).join(''),
      `<item objectid="${count + 1}"/>`,
    );
  const lattice =
    'xmlns:b="http://schemas.microsoft.com/3dmanufacturing/beamlattice/2017/02" requiredextensions="p b"';
  for (const [what, xml, fragment, code] of [
    ['an unknown required extension', modelXml('', '', lattice), '/beamlattice/2017/02"', 'unsupported'],
    [
      'a circle of components',
      modelXml(object(1, components('objectid="2"')) + object(2, components('objectid="1"'))),
      'among its own components',
    ],
    ['components that multiply', chain(40, 10), 'objects in one model', 'limit-exceeded'],
    ['components that nest too deep', chain(500, 1), 'levels of components', 'limit-exceeded'],
    ['a missing object', modelXml(''), 'object 1, which "3D/3dmodel.model" does not define'],
    ['a missing part', modelXml('', '<item objectid="1" p:path="/a.model"/>'), '"/a.model"'],
    ['an empty build', modelXml(object(1, TETRAHEDRON), ''), 'nothing to draw'],
    ['an unknown unit', modelXml('', '', 'unit="furlong"'), 'unit="furlong"'],
    [
      'a corner past the end',
      PLAIN.replace('v3="3"', 'v3="4"'),
      '<triangle> on line 10 of "3D/3dmodel.model" has v3="4"',
    ],
    ['a vertex that is not finite', PLAIN.replace('x="9"', 'x="nan"'), 'x="nan"'],
    ['a vertex that lacks a number', PLAIN.replace('x="9"', ''), 'has no "x"'],
    ['a short transform', modelXml('', '<item objectid="1" transform="1 0 0"/>'), '12 numbers'],
    ['XML that is cut short', PLAIN.replace('</model>', ''), 'cut short'],
  ])
    it(`for ${what}`, () => expectRefusal(open(read, file3mf(xml)), fragment, code));

  it('if it holds only G-code, or is no archive', async () => {
    await expectRefusal(open(read, file3mf(modelXml('', ''), { 'Metadata/plate_1.gcode': 'G28' })), 'G-code');
    await expectRefusal(open(read, 'Some words'), 'not a zip archive');
  });
});

describe('a slicer’s 3MF project', () => {
  const metadata = (values) =>
    Object.entries(values)
      .map(([key, value]) => `<metadata key="${key}" value="${value}"/>`)
      .join('');
  const shown = ({ nodes }) =>
    nodes.flatMap(
      ({ name, mesh }) =>
        mesh?.primitives.map(
          ({ material, indices }) =>
            `${name}: ${indices.array.length / 3} of ${material.name} ${material.baseColor}`,
        ) ?? [],
    );
  const BAMBU_FILAMENTS = {
    'Metadata/project_settings.config': JSON.stringify(
      {
        default_filament_colour: [''],
        extruder_colour: ['#018001'],
        filament_colour: ['#FF0000', '#00FF00', '#0000FF', '#FFFF00'],
      },
      null,
      4,
    ),
  };

  it('from Bambu Studio or OrcaSlicer has its names and filaments, and no modifier', async () => {
    const ids = [1, 1, 2, 1, 1];
    const kinds = ['normal_part', 'negative_part', 'modifier_part', 'normal_part', 'support_blocker'];
    const parts = kinds.map(
      (kind, i) =>
        `<part id="${ids[i]}" subtype="${kind}">${metadata({ name: `Part ${i}`, ...(i && { extruder: 3 }) })}</part>`,
    );
    const file = file3mf(
      modelXml(
        object(3, components(...ids.map((id) => `objectid="${id}" p:path="/3D/Objects/a.model"`))),
        '<item objectid="3"/>',
      ),
      {
        '3D/Objects/a.model': modelXml(object(1, TETRAHEDRON) + object(2, TETRAHEDRON, 'type="other"'), ''),
        'Metadata/model_settings.config': `<config>${object(3, metadata({ name: 'Nuts &amp; bolts', extruder: 2 }) + parts.join(''))}</config>`,
        ...BAMBU_FILAMENTS,
      },
    );
    const { model } = await open(read, file);
    expect(model.nodes[0].name).to.equal('Nuts & bolts');
    expect(shown(model)).to.deep.equal([
      'Part 0: 4 of Filament 2 0,1,0,1',
      'Part 3: 4 of Filament 3 0,0,1,1',
    ]);
  });

  it('from PrusaSlicer too, where volumes are ranges of triangles', async () => {
    const volume = (first, last, values) =>
      `<volume firstid="${first}" lastid="${last}">${metadata(values)}</volume>`;
    const volumes =
      volume(0, 1, { name: 'Body', volume_type: 'ModelPart' }) +
      volume(2, 2, { name: 'Hole', volume_type: 'NegativeVolume' }) +
      volume(3, 3, { name: 'Cap', volume_type: 'ModelPart', extruder: 2 });
    const { model } = await open(
      read,
      file3mf(PLAIN, {
        'Metadata/Slic3r_PE_model.config': `<config>${object(1, volumes)}</config>`,
        'Metadata/Slic3r_PE.config': '; extruder_colour = "";#0000FF\n; filament_colour = #FF0000;#00FF00\n',
      }),
    );
    expect(shown(model)).to.deep.equal(['Body: 2 of Filament 1 1,0,0,1', 'Cap: 1 of Filament 2 0,0,1,1']);
    expectNear(cornersIn(model), PLAIN_CORNERS.toSpliced(6, 3));
  });

  it('leaves out supports that the model itself marks', async () => {
    const objects = object(1, TETRAHEDRON) + object(2, TETRAHEDRON, 'type="support"');
    expectNear(
      await cornersOfFile(file3mf(modelXml(objects, '<item objectid="1"/><item objectid="2"/>'))),
      PLAIN_CORNERS,
    );
  });

  it('is painted as its codes say', async () => {
    async function leavesOf(code) {
      const mesh = meshXml(
        [
          [0, 0, 0],
          [4, 0, 0],
          [0, 4, 0],
        ],
        [[0, 1, 2, `paint_color="${code}"`]],
      );
      const { primitives } = await open(read, file3mf(modelXml(object(1, mesh)), BAMBU_FILAMENTS));
      expect(sum(signedAreas(primitives))).to.equal(8);
      const placesOf = (primitive) =>
        cornersOf(primitive)
          .map(([x, y]) => `${x}${y}`)
          .sort()
          .join(' ');
      return Object.fromEntries(primitives.map((each) => [each.material.name.at(-1), placesOf(each)]));
    }
    expect(await leavesOf('1C')).to.deep.equal({ 4: '00 04 40' });
    expect(await leavesOf('0C85')).to.deep.equal({ 3: '02 04 40', 2: '00 02 40' });
    expect(await leavesOf('80C1C2')).to.deep.equal({ 2: '00 02 20', 3: '02 20 40', 4: '02 04 40' });
    expect(await leavesOf('080C1C3')).to.deep.equal({
      1: '00 02 20',
      2: '20 22 40',
      3: '02 04 22',
      4: '02 20 22',
    });
  });
});

describe('<gl-model> of 3MF', () => {
  const CAMERA = '<gl-camera position="0 .5 3" target="0 0 0"></gl-camera>';
  const isLit = (...color) => color.flat().slice(0, 3).some(Boolean);
  /** A square from -1 to 1 metres, which stands up and faces the front. */
  const wall = (first, second) =>
    meshXml(
      [
        [-1, 0, -1],
        [1, 0, -1],
        [1, 0, 1],
        [-1, 0, 1],
      ],
      [
        [0, 1, 2, first],
        [0, 2, 3, second],
      ],
    );
  const inMetres = (resources, parts) => file3mf(modelXml(resources, undefined, 'unit="meter"'), parts);
  /** The channels that are bright, at the middle of each edge: top, right, bottom and left. */
  async function huesOf(file, inside) {
    const beside = '<gl-camera position="0 0 1" target="0 0 0" fov="90"></gl-camera>';
    const picture = await pictureOf(await showSource(file, { inside, beside }));
    return [
      [-0.3, 0.7],
      [0.7, 0.3],
      [0.3, -0.7],
      [-0.7, -0.3],
    ].map(([x, y]) => {
      const color = pixelAtClip(picture, x, y).slice(0, 3);
      return [...'rgb'].filter((_, channel) => color[channel] > 0.7 * Math.max(...color)).join('');
    });
  }

  it('draws what an STL of the same shape does, upright and mirrored, by any name and from a zip', async () => {
    const corners = CORNERS.map(([x, y, z]) => [(4 - x) / 5, z / 5, -y / 5]);
    const facets = FACES.map(
      (face) =>
        `facet\n${face
          .toReversed()
          .map((i) => `vertex ${corners[i].join(' ')}\n`)
          .join('')}endfacet\n`,
    );
    const stl = await pictureOf(
      await showSource(bytesOf(`solid\n${facets.join('')}endsolid\n`), { beside: CAMERA }),
    );
    expect(countPixels(stl, isLit)).to.be.above(100);
    const file = file3mf(
      modelXml(object(1, TETRAHEDRON), '<item objectid="1" transform="-200 0 0 0 200 0 0 0 200 800 0 0"/>'),
    );
    for (const [name, body] of Object.entries({
      'a.3MF': file,
      42: file,
      'a.zip': zipOf({ 'files/a.3mf': file }),
    })) {
      const canvas = await scene(`<gl-model src="${await serveFile(name, body)}"></gl-model>${CAMERA}`);
      expectSamePicture(await pictureOf(canvas), stl, { tolerance: 1 });
    }
  });

  it('shows base materials, which a <gl-part> can name as it can objects', async () => {
    const bases =
      '<basematerials id="2"><base name="Red PLA" displaycolor="#FF0000"/><base name="Blue PLA" displaycolor="#0000FFFF"/></basematerials>';
    const file = inMetres(bases + object(1, wall('p1="0"'), 'name="Wall" pid="2" pindex="1"'));
    expect(await huesOf(file)).to.deep.equal(['b', 'r', 'r', 'b']);
    expect(await huesOf(file, '<gl-part name="Red PLA" color="lime"></gl-part>')).to.deep.equal([
      'b',
      'g',
      'g',
      'b',
    ]);
    expect(await huesOf(file, '<gl-part name="Wall" color="lime"></gl-part>')).to.deep.equal([
      'g',
      'g',
      'g',
      'g',
    ]);
  });

  it('shows a colour alike from a short group, as a material, and from a long one, on vertices', async () => {
    const [short, long] = await Promise.all(
      [1, 300].map(async (count) => {
        const group = `<m:colorgroup id="2">${'<m:color color="#b06030"/>'.repeat(count)}</m:colorgroup>`;
        return pixelAtClip(
          await pictureOf(await showSource(inMetres(group + object(1, wall(), 'pid="2" pindex="0"')))),
          0,
          0,
        );
      }),
    );
    expect(short[0] - short[2]).to.be.above(60);
    expectColor(long, short);
  });

  describe('with a texture', () => {
    const coordinates = [
      [0, 0],
      [1, 0],
      [1, 1],
      [0, 1],
    ].map(([u, v]) => `<m:tex2coord u="${u}" v="${v}"/>`);
    const groups = `<m:texture2d id="2" path="/3D/Textures/map.png" contenttype="image/png" filter="nearest"/>
      <m:texture2dgroup id="3" texid="2">${coordinates.join('')}</m:texture2dgroup>`;
    const mapped = (id) =>
      object(1, wall(`pid="${id}" p1="0" p2="1" p3="2"`, `pid="${id}" p1="0" p2="2" p3="3"`));
    const partsOf = async (rows) => ({
      '3D/Textures/map.png': new Uint8Array(await new Blob([await imageFile(rows)]).arrayBuffer()),
    });

    it('lays it on upright', async () => {
      const parts = await partsOf([
        [
          [255, 0, 0],
          [0, 255, 0],
        ],
        [
          [0, 0, 255],
          [255, 255, 0],
        ],
      ]);
      expect(await huesOf(inMetres(groups + mapped(3), parts))).to.deep.equal(['r', 'g', 'rg', 'b']);
    });

    it('lays it over a base material where it is clear', async () => {
      const layers = `<basematerials id="4"><base name="a" displaycolor="#0000ff"/></basematerials>
        <m:multiproperties id="5" pids="4 3">${[0, 1, 2, 3].map((i) => `<m:multi pindices="0 ${i}"/>`).join('')}</m:multiproperties>`;
      const parts = await partsOf([[[255, 0, 0]], [[0, 0, 0, 0]]]);
      expect(await huesOf(inMetres(groups + layers + mapped(5), parts))).to.deep.equal(['r', 'r', 'b', 'b']);
    });

    it('reports one that is missing, and shows the shape', async () => {
      expect(await huesOf(inMetres(groups + mapped(3)))).to.deep.equal(Array(4).fill('rgb'));
      takeError('load-failed', 'map.png', 'not in the 3MF file');
    });
  });
});
