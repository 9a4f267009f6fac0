import { expect } from 'chai';
import { repeat } from '../../support/canvases.js';
import { letGo, requestLog, serveFile } from '../../support/files.js';
import { mount, record, stage, takeError, takeWarnings, until } from '../../support/harness.js';
import { colorAt, expectColor, imageUrl, pictureOf, pixelAt } from '../../support/pixels.js';
import { geometryOf, measure, verticesOf } from '../../support/solids.js';

const { PI } = Math;
const SIZE = 150;

const canvasOf = (contents) =>
  `<gl-canvas width="${SIZE}" height="${SIZE}" antialias="off" background="#fff">${contents}</gl-canvas>`;

async function extrusion(attributes = '') {
  const canvas = await mount(
    canvasOf(`<gl-mesh shape="extrude" scale="2" shading="unlit" ${attributes}></gl-mesh>`),
  );
  return canvas.firstChild;
}

/** Two specks in opposite corners make a drawing's bounds those of its page, which is 100 across. */
const SPECKS = 'M0 0h.1v.1H0zM100 100h-.1v-.1h.1z';

const svg = (contents, attributes = 'viewBox="0 0 100 100"') =>
  `<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" ${attributes}>${contents}</svg>`;
const page = (contents) => svg(`${contents}<path d="${SPECKS}"/>`);
const serveSvg = (text, options) => serveFile('drawing.svg', text, { type: 'image/svg+xml', ...options });

/** Every pixel must be the 2D canvas's, but for those that an edge passes through. */
async function expectToMatch(mesh, draw, name) {
  const FINE = 4;
  const context = new OffscreenCanvas(FINE * SIZE, FINE * SIZE).getContext('2d', {
    willReadFrequently: true,
  });
  context.fillStyle = '#fff';
  context.fillRect(0, 0, FINE * SIZE, FINE * SIZE);
  context.fillStyle = '#000';
  context.scale((FINE * SIZE) / 100, (FINE * SIZE) / 100);
  draw(context);
  const theirs = context.getImageData(0, 0, FINE * SIZE, FINE * SIZE);
  const ours = await pictureOf(mesh.parentElement);
  const isClose = (a, b) => a.every((channel, i) => Math.abs(channel - b[i]) <= 2);
  const wrong = [];
  let painted = 0;
  for (let y = 0; y < SIZE; y++) {
    for (let x = 0; x < SIZE; x++) {
      const [first, ...rest] = [
        [1, 1],
        [2, 1],
        [1, 2],
        [2, 2],
        [0, 0],
        [3, 0],
        [0, 3],
        [3, 3],
      ].map(([dx, dy]) => pixelAt(theirs, FINE * x + dx, FINE * y + dy));
      if (!rest.every((other) => isClose(first, other))) continue;
      painted += !isClose(first, [255, 255, 255, 255]);
      if (!isClose(first, pixelAt(ours, x, y))) wrong.push(`${x},${y}: ${pixelAt(ours, x, y)} for ${first}`);
    }
  }
  expect(painted, name).to.be.above(SIZE * SIZE * 0.03);
  expect(wrong.length, `${name}: ${wrong.slice(0, 3).join('; ')}`).to.equal(0);
  expect(measure(mesh).openEdges, name).to.equal(0);
}

const STAR = 'M50 5L77 90L5 37H95L23 90z';
const PATHS = {
  star: STAR,
  'holes and an island': 'M5 5H95V95H5zM20 20V80H80V20zM35 35H65V65H35zm10 10h10v10h-10z',
  overlaps: 'M10 10h50v50h-50zM40 40h50v50h-50zM30 30v40h40v-40z',
  curves: 'M10 50C10 0 60 0 50 40S95 95 90 40Q80 0 70 50T40 80t-20 0',
  arcs: 'M20 50a20 10 30 1130 20A5 5 0 0 0 80 40a0 9 0 0 1-9-20a9 9 0 0 1 0 0z',
  'terse numbers': 'M10,10 9e1,10 90.5.9e2-0+90l20-30.5zl30,20h9',
  touching: 'M10 10H50V50H10zM50 50H90V90H50zM10 10L30 40L40 30z',
};

const FILES = {
  Figma: svg(
    `<g clip-path="url(#clip0_1_2)"><rect x="-20" y="60" width="80" height="60" rx="12" fill="#0D99FF"/>
    <path fill-rule="evenodd" clip-rule="evenodd" d="${STAR}" fill="#FFC700"/>
    <rect x="70" y="5" width="20" height="20" transform="rotate(30 70 5)" fill="#F24E1E" fill-opacity="0.5"/>
    <mask id="path-3-inside-1" fill="white"><path d="M65 65H95V95H65V65Z"/></mask>
    <path d="M65 65H95V95H65V65Z" stroke="#14AE5C" stroke-width="12" mask="url(#path-3-inside-1)"/>
    <mask id="mask0" style="mask-type:alpha" maskUnits="userSpaceOnUse" x="0" y="0" width="40" height="40"><circle cx="18" cy="18" r="15" fill="#000"/></mask>
    <g mask="url(#mask0)"><rect width="20" height="30" fill="#9747FF"/></g></g>
    <defs><clipPath id="clip0_1_2"><rect width="90" height="92" fill="white" transform="translate(4 0)"/></clipPath></defs>
    <path d="${SPECKS}" fill="black"/>`,
    'width="600" height="600" viewBox="0 0 100 100" fill="none"',
  ),
  Illustrator: `<?xml version="1.0" encoding="utf-8"?>
    <!-- Generator: Adobe Illustrator 27.0.0, SVG Export Plug-In . SVG Version: 6.00 Build 0)  -->
    <!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "http://www.w3.org/Graphics/SVG/1.1/DTD/svg11.dtd" [
      <!ENTITY ns_ai "http://ns.adobe.com/AdobeIllustrator/10.0/"> <!ENTITY st9 "fill:#00A651;">
    ]>
    ${svg(
      `<style type="text/css"><![CDATA[ /* { */ .st0{fill:#ED1C24;} .st1,.st2{display:none;} #Layer_1 .st3{fill:#2E3192}
        .st3{fill:#000} .st4{clip-path:url(#SVGID_2_);fill:#F7941D !important} @media print { .st0{fill:#0f0} } ]]></style>
      <switch><foreignObject requiredExtensions="&ns_ai;" x="0" y="0" width="1" height="1"><i:pgfRef xlink:href="#pgf"/></foreignObject>
      <g i:extraneous="self"><circle class="st0" fill="blue" cx="30" cy="30" r="25"/>
        <g class="st1"><rect style="display:inline" width="100" height="100"/></g>
        <polygon class="st3" points="40,20 95,10 70,60 "/><ellipse style="&st9;" cx="25" cy="75" rx="20" ry="12"/>
        <defs><rect id="SVGID_1_" x="55" y="55" width="30" height="40"/></defs>
        <clipPath id="SVGID_2_"><use xlink:href="#SVGID_1_" style="overflow:visible;"/></clipPath>
        <circle class="st4" style="fill:red" cx="80" cy="75" r="20"/><path d="${SPECKS}"/></g></switch><i:pgf id="pgf"><![CDATA[eJz<]]></i:pgf>`,
      'id="Layer_1" xmlns:i="&ns_ai;" x="0px" y="0px" viewBox="0 0 100 100" style="enable-background:new 0 0 100 100;" xml:space="preserve"',
    )}`,
  Inkscape: `\ufeff<?xml version="1.0" encoding="UTF-8" standalone="no"?>\r\n${svg(
    `<sodipodi:namedview pagecolor="#ffffff"/><defs><linearGradient id="a"><stop style="stop-color:#808000;stop-opacity:1" offset="0"/></linearGradient>
    <linearGradient xlink:href="#a" id="b"/></defs>
    <g inkscape:groupmode="layer" style="display:none"><rect x="200" y="300" width="50" height="50"/></g>
    <g inkscape:groupmode="layer" transform="matrix(.5,0,0,.5,200,300)">
      <rect style="fill:url(#b);fill-rule:evenodd;stroke:#000080;stroke-width:6;paint-order:stroke fill markers" width="40" height="30" x="10" y="10" ry="8"/>
      <g style="opacity:0.5;fill:#ff0000" transform="skewX(-15)translate(20)"><circle cx="40" cy="50" r="20"/><circle cx="60" cy="60" r="20" fill="teal"/></g>
      <circle cx="0" cy="100" r="25" style="fill:#ff00ff"/><circle cx="-80" cy="0" r="25"/><path d="${SPECKS}"/></g>`,
    'width="210mm" height="210mm" viewBox="200 300 50 50" xmlns:sodipodi="s" xmlns:inkscape="i"',
  )}`,
  'uses and viewports': page(
    `<defs><symbol id="s" viewBox="0 0 10 5"><circle cx="5" cy="4" r="4" fill="currentColor"/></symbol><path id="p" d="M0 0h20l-10 20z"/></defs>
    <use href="#s" width="50" height="25" color="crimson"/><use href="#p" x="10" y="50" fill="navy" transform="scale(1.5 1)"/>
    <g id="loop" fill="green"><use xlink:href="#p" x="70" y="5"/><rect visibility="hidden" width="90" height="90"/></g>
    <svg x="50" y="50" width="40" height="30%" viewBox="0 0 1 1" preserveAspectRatio="xMinYMax slice"><circle cx=".5" cy=".5" r=".55" fill="gold"/></svg>
    <clipPath id="c" clipPathUnits="objectBoundingBox"><circle cx=".5" cy=".5" r=".5"/></clipPath><rect x="5" y="75" width="40" height="20" clip-path="url(#c)"/>`,
  ),
  strokes: page(
    `<g fill="none" stroke="navy" stroke-width="6"><polyline points="8 30 15 10 22 30"/><path d="M32 30l3-22 3 22" stroke-linecap="square"/>
    <path d="M50 30l8-22 8 22" stroke-linejoin="round" stroke-linecap="round" stroke="red"/><path d="M75 30l8-22 8 22z" stroke-linejoin="bevel"/>
    <circle cx="20" cy="55" r="2" stroke-width="3"/><path d="M8 70h0" stroke-linecap="round"/><line x1="5" y1="90" x2="95" y2="90" stroke-dasharray="12 4 2" stroke-dashoffset="5"/>
    <path d="M15 45C60 100 10 100 35 45" transform="scale(2 .8)" stroke="green" stroke-width="4"/></g>`,
  ),
};

describe('an extrusion', () => {
  it('covers what a Path2D fills, under each fill rule', async () => {
    const mesh = await extrusion(`d="${STAR}" color="black" bevel=".02"`);
    for (const [name, path] of Object.entries(PATHS)) {
      for (const rule of ['nonzero', 'evenodd']) {
        const d = `${path}${SPECKS}`;
        mesh.d = rule === 'nonzero' ? d : `path(evenodd, "${d}")`;
        await expectToMatch(mesh, (context) => context.fill(new Path2D(d), rule), `${name}, ${rule}`);
      }
    }
  });

  it('is centred, upright and in the unit cube, with the right volume', async () => {
    const mesh = await extrusion('d="M1000 500h400v100h-300v100h-100z" depth=".3"');
    expect(mesh.getBounds().max.map((value) => +value.toFixed(5))).to.deep.equal([1, 0.5, 0.3]);
    expect([mesh.parentElement.pick(140, 50)?.element, mesh.parentElement.pick(140, 100)]).to.deep.equal([
      mesh,
      null,
    ]);
    const circle = (r, sweep) => `M${-r} 0A${r} ${r} 0 0 ${sweep} ${r} 0A${r} ${r} 0 0 ${sweep} ${-r} 0`;
    // A bevel of radius r takes (1 - π/4) r² along each edge, less (5/3 - π/2) r³ where two meet at a right angle.
    const cut = (1 - PI / 4) * 0.05 ** 2;
    const solids = [
      [mesh.d, 0, (5 / 16) * 0.3],
      ['M0 0h1v1H0z', 0.05, 0.3 - 8 * cut + 8 * (5 / 3 - PI / 2) * 0.05 ** 3],
      [circle(50, 1) + circle(25, 0), 0, PI * 0.1875 * 0.3],
      [circle(50, 1) + circle(25, 0), 0.05, PI * 0.1875 * 0.3 - 2 * 1.5 * PI * cut],
    ];
    for (const [d, bevel, exact] of solids) {
      Object.assign(mesh, { d, bevel, segments: 96 });
      await mesh.parentElement.drawn();
      const { volume, openEdges, worstNormal } = measure(mesh);
      expect([openEdges, geometryOf(mesh).isClosed]).to.deep.equal([0, true]);
      expect(volume / exact, `${d} ${bevel}`).to.be.closeTo(1, 0.001);
      expect(worstNormal).to.be.below(7);
    }
  });

  it('is smooth on curves and sharp at shallow corners, with a texture upright on its face', async () => {
    const mesh = await extrusion('d="M0 50A50 50 0 0 1 100 50L50 55z"');
    const walls = verticesOf(mesh).filter(({ position, normal }) => position[2] > 0 && !normal[2]);
    const lowest = walls
      .filter(({ position }) => position[1] < -0.27)
      .map(({ normal }) => +normal[0].toFixed(3));
    expect(lowest.sort()).to.deep.equal([-0.1, 0.1]);
    for (const {
      position: [x, y],
      normal,
    } of walls.filter(({ position }) => position[1] > -0.2))
      expect(Math.hypot(normal[0] - 2 * x, normal[1] - 2 * (y + 0.225))).to.be.below(0.01);
    mesh.innerHTML = `<gl-texture filter="nearest" src="${imageUrl([
      ['red', 'lime'],
      ['blue', 'blue'],
    ])}"></gl-texture>`;
    expectColor(await colorAt(mesh.parentElement, 0.3, 0.2), [0, 255, 0]);
  });

  it('has a bevel that never turns inside out, however thin its parts', async () => {
    const mesh = await extrusion(`d="${STAR}" depth="1"`);
    let seed = 7;
    const random = () => (seed = (seed * 16807) % 2147483647) / 2147483647;
    const scribble = (command, count) =>
      `M50 50${command}${Array.from({ length: count }, () => (100 * random()).toFixed(1))}`;
    const thin = [
      'M0 0H30V29H70V0H100V60H70V31H30V60H0z',
      'M0 0L100 1L0 2z',
      'M0 0A50 50 0 0 0 100 0A50 48 0 0 1 0 0',
    ];
    for (const d of [
      ...thin,
      ...Object.values(PATHS),
      scribble('L', 30),
      scribble('C', 36),
      scribble('Q', 40),
    ]) {
      Object.assign(mesh, { d, bevel: 0 });
      mesh.getBounds();
      const plain = measure(mesh);
      for (mesh.bevel of [0.01, 0.3]) {
        mesh.getBounds();
        const { facing, volume, openEdges } = measure(mesh);
        // What is folded over would be seen twice from the front.
        expect(facing / plain.facing, `${d} ${mesh.bevel}`).to.be.closeTo(1, 1e-4);
        expect(volume / plain.volume).to.be.within(0.8, 0.99999);
        expect(openEdges).to.equal(0);
      }
    }
  });

  it('refuses a tangled or endless path quickly', async () => {
    const tangle = Array.from({ length: 20_001 }, (_, i) => [Math.cos(i * 3), Math.sin(i * 3)]);
    const mesh = await extrusion(`d="M${tangle}"`);
    takeError('limit-exceeded', 'outlines cross');
    mesh.d = `M0 0${'h1v1'.repeat(60_000)}`;
    await mesh.parentElement.drawn();
    takeError('limit-exceeded', '100000 points');
  });
});

describe('an extruded SVG file', () => {
  for (const [name, text] of Object.entries(FILES)) {
    it(`shows what the browser does: ${name}`, async () => {
      const url = await serveSvg(text);
      const image = Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(text)}` });
      await image.decode();
      const mesh = await extrusion(`src="${url}" bevel=".01"`);
      await expectToMatch(mesh, (context) => context.drawImage(image, 0, 0, 100, 100), name);
      // No face lies on another, so none can fight for the depth buffer.
      mesh.bevel = 0;
      const { data } = await pictureOf(mesh.parentElement);
      const painted = data.filter((_, i) => i % 4 === 0 && data[i] + data[i + 1] + data[i + 2] < 765).length;
      expect(measure(mesh).facing).to.be.closeTo(painted / SIZE ** 2, 0.01);
    });
  }

  it('keeps the width of a non-scaling stroke', async () => {
    const line =
      '<path d="M0 5H10" stroke="red" stroke-width="20" transform="scale(10)" vector-effect="non-scaling-stroke"/>';
    const mesh = await extrusion(`src="${await serveSvg(svg(line))}"`);
    expect(mesh.getBounds().size[1]).to.be.closeTo(0.4, 1e-5);
  });

  it("has a gradient's mean colour, and the mesh's if it has only one", async () => {
    const gradient =
      '<linearGradient id="g"><stop stop-color="#f00"/><stop offset="50%" stop-color="#00f"/></linearGradient>';
    const mesh = await extrusion(
      `src="${await serveSvg(`<!-- A comment -->${svg(`${gradient}<circle cx="50" cy="50" r="9" fill="url(#g)"/>`)}`)}"`,
    );
    expectColor(await colorAt(mesh.parentElement), [64, 0, 191]);
    for (const [color, shown] of [
      ['lime', [0, 255, 0]],
      ['white', [255, 255, 255]],
      [null, [64, 0, 191]],
    ]) {
      mesh.color = color;
      expectColor(await colorAt(mesh.parentElement), shown);
    }
  });

  it('is fetched once and shared, is waited for, and the last src wins', async () => {
    const square = (fill) => svg(`<rect width="9" height="9" fill="${fill}"/>`);
    const [slow, quick] = await Promise.all([serveSvg(square('red'), { held: 1 }), serveSvg(square('blue'))]);
    const canvas = stage(
      canvasOf(
        `<gl-defs><gl-mesh id="logo" shape="extrude" src="${slow}"></gl-mesh></gl-defs>${'<gl-mesh geometry="#logo" shading="unlit"></gl-mesh>'.repeat(2)}`,
      ),
    ).firstChild;
    const [named, first, second] = canvas.querySelectorAll('gl-mesh');
    const loads = record(first, 'gl-load');
    const drawn = canvas.drawn().then(() => loads.length);
    await until(async () => (await requestLog(slow)).requests);
    named.src = quick;
    expect(await drawn).to.equal(1);
    await letGo(slow);
    expectColor(await colorAt(canvas), [0, 0, 255]);
    expect(geometryOf(first)).to.equal(geometryOf(second));
    expect((await requestLog(quick)).requests).to.equal(1);
  });

  it('says what it cannot extrude', async () => {
    const mesh = await extrusion(
      `src="${await serveSvg(svg('<circle cx="9" cy="9" r="9"/><text>Hi</text>'))}"`,
    );
    expect(takeWarnings().join()).to.include('text (convert it to outlines)');
    const doubling = Array.from(
      { length: 30 },
      (_, i) => `<g id="g${i + 1}"><use href="#g${i}"/><use href="#g${i}"/></g>`,
    );
    const files = [
      [svg('<text>Hi</text>'), 'load-failed', 'only text'],
      [
        svg(
          `<rect width="9" height="9" fill="url(#p)"/><pattern id="p"><image href="${imageUrl([['red']])}"/></pattern>`,
        ),
        'load-failed',
        'only an image',
      ],
      [svg('<g id="a"><use href="#a"/></g>'), 'load-failed', 'no shapes'],
      [svg('<g><path d="M0 0h9v9z"/></g>').slice(0, -12), 'load-failed', 'not well-formed'],
      ['glTF', 'load-failed', '<gl-model>'],
      ['<!DOCTYPE html><html>', 'load-failed', 'HTML page'],
      [
        svg(repeat(400, (i) => `<path stroke="red" stroke-width=".1" d="M0 ${i / 4}h99M${i / 4} 0v99"/>`)),
        'limit-exceeded',
        'cross',
      ],
      [svg(`<path d="M0 0${'v99h.005v-99h.005'.repeat(10_000)}"/>`), 'limit-exceeded', 'close together'],
      [svg(doubling.join('')), 'limit-exceeded', '<use>'],
      [svg('<path d="M0 0H90" stroke="red" stroke-dasharray="1e-9"/>'), 'limit-exceeded', 'points'],
    ];
    for (const [text, code, fragment] of files) {
      mesh.src = await serveSvg(text);
      await mesh.parentElement.drawn();
      takeError(code, fragment);
    }
  });
});
