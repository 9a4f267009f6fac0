import { HTML_PAGE, serveFile } from '../support/files.js';
import { scene, takeError } from '../support/harness.js';
import { BLACK, colorAt, expectColor, GREEN, WHITE } from '../support/pixels.js';

const utf16 = (text, isBigEndian) => {
  const bytes = new Uint8Array(
    Uint16Array.from(`\ufeff${text}`, (character) => character.charCodeAt(0)).buffer,
  );
  return isBigEndian ? bytes.map((_, i) => bytes[i ^ 1]) : bytes;
};

const SAVED_AS = {
  'UTF-8': (text) => text,
  'UTF-8 with a BOM': (text) => `\ufeff${text}`,
  'UTF-16': (text) => utf16(text, false),
  'big-endian UTF-16': (text) => utf16(text, true),
  'Windows-1252': (text) => Uint8Array.from(text.replace('→', ''), (character) => character.charCodeAt(0)),
  CRLF: (text) => text.replaceAll('\n', '\r\n'),
};

const withShader = async (...file) =>
  scene(`<gl-shader fragment-src="${await serveFile(...file)}"></gl-shader>`);
const bufferAt = (url) =>
  scene(`<gl-mesh><gl-buffer layout="position:2" src="${url}"></gl-buffer></gl-mesh>`);

/** The data is a triangle over the bottom left half. */
async function expectTriangle(name, body, options) {
  const canvas = await bufferAt(await serveFile(name, body, options));
  expectColor(await colorAt(canvas, -0.2, -0.2), WHITE);
  expectColor(await colorAt(canvas, 0.2, 0.2), BLACK);
}

describe('a shader file', () => {
  const code = `#version 300 es
// Größe → café
#define SHADE \\
  vec4(0, 1, 0, 1)
out vec4 color; /* °± */
void main() { color = SHADE; }
`;

  for (const [form, save] of Object.entries(SAVED_AS)) {
    it(`may be saved as ${form}`, async () => {
      expectColor(
        await colorAt(await withShader('paint.frag', save(code), { type: 'text/plain; charset=utf-8' })),
        GREEN,
      );
    });
  }

  it('has its errors on the right line with CRLF', async () => {
    await withShader('wrong.frag', '\ufeff// é\r\n\r\nvoid main() {\r\n  gl_FragColor = nothing;\r\n}\r\n');
    takeError('shader-compile', 'line 4', 'gl_FragColor = nothing;');
  });
});

describe('a buffer file', () => {
  for (const [form, save] of Object.entries(SAVED_AS)) {
    it(`may be a list saved as ${form}`, () =>
      expectTriangle('points.txt', save('// café →\n-1 -1\n1 -1\n-1 1\n')));
  }

  it('may be JSON', () => expectTriangle('points.json', '[[-1, -1], [1, -1], [-1, 1]]'));
  it('may be JSON with no extension', () =>
    expectTriangle('points', '[-1,-1,1,-1,-1,1]', { type: 'application/json' }));
  it('may be CSV', () => expectTriangle('points.csv', '-1,-1\r\n1,-1\r\n-1,1\r\n'));
  it('may be binary', () =>
    expectTriangle('points.bin', Float32Array.of(-1, -1, 1, -1, -1, 1), { type: 'text/plain' }));

  it('may be CSV as a spreadsheet saves it', () =>
    expectTriangle('points.csv', '\ufeff"x","y1"\r\n"-1","-1"\r\n,\r\n"1","-1"\r\n"-1","1"\r\n'));

  it('may be CSV with columns that are empty all the way', () =>
    expectTriangle('points.csv', ',x,,y,\n,-1,,-1,\n,1,,-1,\n,-1,,1,\n'));

  for (const [what, body, cause] of [
    ['no row that is whole', 'x,y\r\n-1,\r\n,1\r\n', 'line 2, in column "y"'],
    ['nothing in it', '', 'empty'],
  ]) {
    it(`is refused with ${what}`, async () => {
      await bufferAt(await serveFile('points.csv', body));
      takeError('load-failed', cause);
    });
  }

  it('has a word among its numbers named', async () => {
    const url = await serveFile('points.csv', '-1,-1\n1,one\n-1,1\n');
    await bufferAt(url);
    takeError('load-failed', url, '"one"');
  });
});

describe('a file that does not load', () => {
  for (const [what, body, options, cause] of [
    ['a 404', 'no', { status: 404 }, '404'],
    ['an HTML page', `\ufeff${HTML_PAGE}`, { type: 'text/html' }, 'HTML page'],
    ['another origin without CORS', '0', { isForeign: true }, 'CORS'],
  ]) {
    it(`is named with the cause, for ${what}`, async () => {
      const url = await serveFile('file', body, options);
      await scene(`<gl-shader fragment-src="${url}"></gl-shader>`);
      takeError('load-failed', '<gl-shader>', url, cause);
      await bufferAt(url);
      takeError('load-failed', '<gl-buffer>', url, cause);
    });
  }
});
