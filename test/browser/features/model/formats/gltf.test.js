// What the glTF reader makes of a file, against three.js's loader and against known values.

import { expect } from 'chai';
import { Matrix4, Quaternion, Vector3 } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { dataUri, Gltf, imageFile, joinBytes, packGlb, SQUARE, utf8 } from '../../../support/gltf-files.js';
import {
  expectClose,
  expectRefusal,
  fileOf,
  firstPrimitive,
  readGltf,
  streamOf,
  valuesOf,
} from '../../../support/gltf-reading.js';
import { richFile } from '../../../support/gltf-rich.js';
import { pixelAt, readPixels } from '../../../support/pixels.js';

const plainSquare = () => fileOf(() => SQUARE);
const textured = (makeMap) =>
  fileOf((file) => ({ ...SQUARE, material: file.unlit(undefined, makeMap(file)) }));
const baseMapOf = (model) => firstPrimitive(model).material.maps.baseColor;
const texelOf = (model) => pixelAt(readPixels(baseMapOf(model).image), 0, 0);

describe('a glTF file, beside three.js', () => {
  let ours, theirs;
  const both = (name) => [ours.nodes.find((node) => node.name === name), theirs.scene.getObjectByName(name)];
  const componentsOf = ({ count, itemSize }, get) =>
    Array.from({ length: count * itemSize }, (_, i) => get(Math.floor(i / itemSize), i % itemSize));
  const numbersIn = (attribute) => componentsOf(attribute, (...at) => attribute.getComponent(...at));

  before(async () => {
    const file = await richFile();
    ours = await readGltf(file);
    theirs = await new GLTFLoader().parseAsync(file.glb().buffer, '');
    theirs.scene.updateMatrixWorld();
  });

  it('places every node alike, parents first', () => {
    const worlds = [];
    for (const { name, parent, matrix, translation, rotation, scale } of ours.nodes) {
      const local = matrix
        ? new Matrix4().fromArray(matrix)
        : new Matrix4().compose(
            new Vector3(...translation),
            new Quaternion(...rotation),
            new Vector3(...scale),
          );
      worlds.push(parent < 0 ? local : local.premultiply(worlds[parent]));
      expectClose(worlds.at(-1).elements, both(name)[1].matrixWorld.elements);
    }
    expect([worlds.length, ours.reported]).to.deep.equal([6, []]);
  });

  it('has the same vertices, morph targets and skin', () => {
    const [node, { geometry, skeleton, morphTargetInfluences }] = both('body');
    const [primitive] = node.mesh.primitives;
    const renamed = { joints: 'skinIndex', weights: 'skinWeight' };
    expect(primitive.streams.length).to.equal(Object.keys(geometry.attributes).length);
    for (const { name } of primitive.streams)
      expectClose(valuesOf(primitive, name), numbersIn(geometry.attributes[renamed[name] ?? name]));
    expectClose(primitive.indices.array, geometry.index.array);
    geometry.morphAttributes.position.forEach((target, i) =>
      expectClose(primitive.targets[i].position, numbersIn(target)),
    );
    expect(node.weights).to.deep.equal(morphTargetInfluences);
    expect(node.skin.joints.map((joint) => ours.nodes[joint].name)).to.deep.equal(
      skeleton.bones.map(({ name }) => name),
    );
    expectClose(
      node.skin.inverseBindMatrices,
      skeleton.boneInverses.flatMap(({ elements }) => elements),
    );
  });

  it('has the same material', () => {
    const [node, { material: other }] = both('body');
    const { maps, ...material } = node.mesh.primitives[0].material;
    expect(material).to.deep.equal({
      name: other.name,
      baseColor: [...other.color, other.opacity],
      metallic: other.metalness,
      roughness: other.roughness,
      emissive: [...other.emissive],
      emissiveStrength: other.emissiveIntensity,
      normalScale: other.normalScale.x,
      occlusionStrength: other.aoMapIntensity,
      alphaMode: 'MASK',
      alphaCutoff: other.alphaTest,
      isDoubleSided: true,
      isUnlit: false,
      ior: other.ior,
      specular: other.specularIntensity,
      specularColor: [...other.specularColor],
      clearcoat: other.clearcoat,
      clearcoatRoughness: other.clearcoatRoughness,
      clearcoatNormalScale: other.clearcoatNormalScale.x,
      sheenColor: [...other.sheenColor],
      sheenRoughness: other.sheenRoughness,
      transmission: other.transmission,
      thickness: other.thickness,
      attenuationDistance: other.attenuationDistance,
      attenuationColor: [...other.attenuationColor],
      anisotropy: other.anisotropy,
      anisotropyRotation: other.anisotropyRotation,
      dispersion: other.dispersion,
      iridescence: other.iridescence,
      iridescenceIor: other.iridescenceIOR,
      iridescenceThicknessMinimum: other.iridescenceThicknessMinimum,
      iridescenceThicknessMaximum: other.iridescenceThicknessMaximum,
      diffuseTransmission: 0,
      diffuseTransmissionColor: [1, 1, 1],
    });
    expect(maps).to.have.keys('baseColor', 'normal', 'occlusion', 'clearcoatNormal', 'transmission');
    expect(maps.baseColor).to.deep.include({ uvSet: other.map.channel, wrap: ['clamp', 'mirror'] });
    expect(maps.baseColor.image).to.equal(maps.normal.image);
    if (other.map.matrixAutoUpdate) other.map.updateMatrix();
    expectClose(
      maps.baseColor.transform,
      other.map.matrix.elements.filter((_, i) => i % 3 < 2),
    );
  });

  it('has the same instances and light', () => {
    const [{ instances }, { instanceMatrix }] = both('crowd');
    expectClose(instances, instanceMatrix.array);
    const [{ light }, { color, intensity, distance, angle, penumbra }] = both('lamp');
    expect(light).to.deep.equal({
      type: 'spot',
      color: [...color],
      intensity,
      range: distance,
      innerConeAngle: angle * (1 - penumbra),
      outerConeAngle: angle,
    });
  });

  it('has the same clip', () => {
    const [[clip], [other]] = [ours.clips, theirs.animations];
    expect(clip).to.include({ name: other.name, duration: other.duration });
    expect(clip.channels.map(({ interpolation }) => interpolation).join()).to.equal(
      'LINEAR,STEP,CUBICSPLINE',
    );
    clip.channels.forEach(({ node, times, values }, i) => {
      expect(ours.nodes[node].name).to.equal(other.tracks[i].name.split('.')[0]);
      expectClose(times, other.tracks[i].times);
      expectClose(values, other.tracks[i].values);
    });
  });

  it('lists its variants', () => {
    const { variants } = both('body')[0].mesh.primitives[0];
    expect([ours.variants, [...variants.keys()]]).to.deep.equal([['plain', 'blue'], [1]]);
    expect(variants.get(1)).to.deep.include({ baseColor: [0, 0, 1, 1], isUnlit: true });
  });
});

describe('a glTF container', () => {
  const binary = plainSquare().binary();
  const forms = {
    'a .glb': (file) => file.glb(),
    'a .glb at an odd place in its buffer': (file) => joinBytes([utf8('x'), file.glb()]).subarray(1),
    'a .glb with bytes after its end': (file) => joinBytes([file.glb(), utf8('\r\n')]),
    'a data URI': (file) => file.gltf(),
    'a data URI that is percent-encoded': (file) =>
      file.gltf(`data:,${Array.from(binary, (byte) => `%${byte.toString(16).padStart(2, 0)}`).join('')}`),
    'a byte order mark': (file) => joinBytes([utf8('\ufeff'), file.gltf()]),
    'JSON padded with zeros': (file) => joinBytes([file.gltf(), new Uint8Array(3)]),
  };
  for (const [name, write] of Object.entries(forms)) {
    it(`may be ${name}`, async () => {
      const model = await readGltf(write(plainSquare()));
      expect([valuesOf(firstPrimitive(model), 'position'), model.fetched]).to.deep.equal([
        SQUARE.POSITION,
        [],
      ]);
    });
  }

  for (const [uri, path] of [
    ['a b.bin', 'a b.bin'],
    ['a%20b.bin', 'a b.bin'],
    ['椅子❤.bin', '椅子❤.bin'],
    ['data\\100% #1.bin', 'data/100% #1.bin'],
  ]) {
    it(`finds the buffer "${uri}"`, async () => {
      const model = await readGltf(plainSquare().gltf(uri), { files: { [path]: binary } });
      expect(valuesOf(firstPrimitive(model), 'position')).to.deep.equal(SQUARE.POSITION);
      expect(model.fetched).to.have.length(1);
    });
  }

  it('is refused at every length that it can be cut to', async () => {
    for (const bytes of [plainSquare().glb(), plainSquare().gltf()])
      for (let length = 4; length < bytes.length; length++)
        await expectRefusal(bytes.slice(0, length), 'invalid-model', 'cut short');
    const files = { 'a.bin': binary.slice(0, 50) };
    await expectRefusal(plainSquare().gltf('a.bin'), 'invalid-model', 'cut short: it has 50 of', { files });
  });

  it('says what else it is', async () => {
    await expectRefusal(
      utf8('<!DOCTYPE html><html>'),
      'invalid-model',
      'not glTF, since it starts with "<!DOC',
    );
    await expectRefusal(utf8('{"name": "x"}'), 'invalid-model', 'JSON, but not glTF');
    await expectRefusal(new Uint8Array(), 'invalid-model', 'it is empty');
    await expectRefusal(utf8('{"asset": {"version": "1.0"}}'), 'unsupported', 'version "1.0"');
    await expectRefusal(plainSquare().glb().with(4, 1), 'unsupported', 'version "1"');
    await expectRefusal(plainSquare().gltf('gone.bin'), 'load-failed', 'gone.bin');
  });

  it('skips an unknown extension, unless it is required', async () => {
    const file = fileOf(() => ({ ...SQUARE, extensions: { EXT_unheard_of: 5 } }));
    expect((await readGltf(file)).reported).to.deep.equal([]);
    file.require('KHR_materials_unlit', 'EXT_unheard_of');
    await expectRefusal(file, 'unsupported', '"EXT_unheard_of"');
  });

  it('stops when the model is no longer wanted', async () => {
    const reason = new Error('unwanted');
    const pause = () => Promise.reject(reason);
    expect(await readGltf(await richFile(), { pause }).catch((error) => error)).to.equal(reason);
  });
});

describe('glTF vertices', () => {
  it('are views of the file, and interleaved ones share their data', async () => {
    const bytes = (await richFile()).glb();
    const primitive = firstPrimitive(await readGltf(bytes));
    for (const { name, data } of primitive.streams) expect(data.array.buffer, name).to.equal(bytes.buffer);
    expect(streamOf(primitive, 'normal').data).to.equal(streamOf(primitive, 'position').data);
  });

  for (const [Type, largest] of [
    [Int8Array, 127],
    [Uint8Array, 255],
    [Int16Array, 32767],
    [Uint16Array, 65535],
  ]) {
    it(`may be quantized to ${Type.name}, with no padding after the last`, async () => {
      for (const normalized of [false, true]) {
        const file = fileOf((file) => {
          const padded = Type.of(largest, 0, 1, 99, 2, 3, 4, 99, 5, 6, 7);
          const POSITION = file.accessor(padded, 'VEC3', { count: 3, normalized });
          file.json.bufferViews[0].byteStride = 4 * Type.BYTES_PER_ELEMENT;
          return { POSITION };
        });
        expectClose(
          valuesOf(firstPrimitive(await readGltf(file)), 'position'),
          [largest, 0, 1, 2, 3, 4, 5, 6, 7].map((value) => (normalized ? value / largest : value)),
        );
      }
    });
  }

  it('take sparse changes without changing what shares their view', async () => {
    const file = fileOf((file) => {
      const NORMAL = file.accessor(SQUARE.NORMAL, 'VEC3');
      const sparse = {
        count: 2,
        indices: { bufferView: file.view(Uint16Array.of(9, 1, 3)), byteOffset: 2, componentType: 5123 },
        values: { bufferView: file.view(Float32Array.of(1, 2, 3, 4, 5, 6)) },
      };
      return { NORMAL, POSITION: file.add('accessors', { ...file.json.accessors[0], sparse }), mode: 0 };
    });
    const primitive = firstPrimitive(await readGltf(file));
    expect(valuesOf(primitive, 'position')).to.deep.equal([0, 0, 1, 1, 2, 3, 0, 0, 1, 4, 5, 6]);
    expect(valuesOf(primitive, 'normal')).to.deep.equal(SQUARE.NORMAL);
  });

  it('have the mode of their number, and lose an unfinished triangle', async () => {
    const file = fileOf(() => [0, 1, 2, 3, 4, 5, 6].map((mode) => ({ POSITION: SQUARE.POSITION, mode })));
    const { primitives } = (await readGltf(file)).nodes[0].mesh;
    expect(primitives.map(({ mode }) => mode).join()).to.equal(
      'points,lines,line-loop,line-strip,triangles,triangle-strip,triangle-fan',
    );
    expect([...primitives[4].indices.array]).to.deep.equal([0, 1, 2]);
  });

  it('never have an index that WebGL reads as a restart', async () => {
    for (const indices of [Uint8Array.of(0, 1, 255), Uint16Array.of(0, 1, 65535)]) {
      const file = fileOf(() => ({ POSITION: new Float32Array(3 * 65536), indices }));
      const { array } = firstPrimitive(await readGltf(file)).indices;
      expect([array[2], array.BYTES_PER_ELEMENT]).to.deep.equal([indices[2], 2 * indices.BYTES_PER_ELEMENT]);
    }
  });

  it('lose a NaN in a normal, with a report', async () => {
    const model = await readGltf(fileOf(() => ({ ...SQUARE, NORMAL: SQUARE.NORMAL.with(0, NaN) })));
    expect(valuesOf(firstPrimitive(model), 'normal')).to.deep.equal(SQUARE.NORMAL);
    expect(model.reported.join()).to.include('NaN or infinity in its NORMAL');
  });
});

describe('a glTF scene', () => {
  it('is the one that the file chooses, with the joints that it needs', async () => {
    const file = await richFile();
    Object.assign(file.json, { scene: 1, scenes: [{ nodes: [] }, { nodes: [2] }] });
    const { nodes } = await readGltf(file);
    expect(nodes.map(({ name }) => name)).to.deep.equal(['root', 'arm', 'hand', 'body']);
  });

  it('may nest deeper than the call stack', async () => {
    const nodes = Array.from({ length: 50_000 }, (_, i) => ({ children: i ? [i - 1] : [] }));
    const model = await readGltf(packGlb({ asset: { version: '2.0' }, nodes }));
    expect(model.nodes.at(-1).parent).to.equal(49_998);
  });

  it('splits the matrix of an animated node', async () => {
    const parts = [new Vector3(1, 2, 3), new Quaternion(0, 0.6, 0, 0.8), new Vector3(-2, 3, 4)];
    const file = new Gltf();
    const node = file.node({ matrix: new Matrix4().compose(...parts).elements });
    file.animation('', { node, path: 'translation', times: [0], values: [0, 0, 0] });
    const [{ matrix, translation, rotation, scale }] = (await readGltf(file)).nodes;
    expect(matrix).to.equal(undefined);
    expectClose(
      [translation, rotation, scale].flat(),
      parts.flatMap((part) => [...part]),
    );
  });
});

describe('a glTF texture', () => {
  it('comes from a view, a data URI or a file', async () => {
    const png = await imageFile([['lime']]);
    for (const source of [png, dataUri(png, 'image/png'), 'a b.png']) {
      const file = textured((file) => ({ index: file.texture(source) }));
      expect(texelOf(await readGltf(file, { files: { 'a b.png': png } }))).to.deep.equal([0, 255, 0, 255]);
    }
  });

  it('is reported once if it is missing or corrupt, and the shape stays', async () => {
    for (const [source, message] of [
      ['gone.png', 'gone.png was not found.'],
      [utf8('no picture'), 'the browser cannot decode the texture "images[0]" as an image.'],
    ]) {
      const model = await readGltf(
        fileOf((file) => {
          const map = { index: file.texture(source) };
          return { ...SQUARE, material: file.material({ baseColorTexture: map }, { normalTexture: map }) };
        }),
      );
      expect([model.reported, firstPrimitive(model).material.maps]).to.deep.equal([[message], {}]);
    }
  });

  it('prefers the image of an extension, and falls back to the plain one', async () => {
    const files = { 'plain.png': await imageFile([['red']]) };
    const read = (webp) =>
      readGltf(
        textured((file) => {
          const extensions = { EXT_texture_webp: { source: file.image(webp, 'image/webp') } };
          return { index: file.add('textures', { source: file.image('plain.png'), extensions }) };
        }),
        { files },
      );
    const preferred = await read(await imageFile([['white']], 'image/webp'));
    expect([texelOf(preferred), preferred.fetched]).to.deep.equal([[255, 255, 255, 255], []]);
    expect(texelOf(await read(utf8('no picture')))).to.deep.equal([255, 0, 0, 255]);
  });

  it('has the filter of its sampler', async () => {
    const png = await imageFile([['lime']]);
    for (const [filter, magFilter, minFilter] of [
      ['mipmap'],
      ['linear', 9729, 9729],
      ['nearest', 9728, 9728],
      ['nearest-mipmap', 9728, 9986],
    ]) {
      const file = textured((file) => ({ index: file.texture(png, { magFilter, minFilter }) }));
      expect(baseMapOf(await readGltf(file))).to.deep.include({ filter, wrap: ['repeat', 'repeat'] });
    }
  });

  it('is scaled, then turned, then moved', async () => {
    const png = await imageFile([['lime']]);
    const extensions = { KHR_texture_transform: { scale: [2, 3], rotation: Math.PI / 2, offset: [4, 5] } };
    const file = textured((file) => ({ index: file.texture(png), extensions }));
    expectClose(baseMapOf(await readGltf(file)).transform, [0, -2, 3, 0, 4, 5]);
  });

  it('may use any uv set', async () => {
    const png = await imageFile([['lime']]);
    const TEXCOORD_3 = [1, 2, 3, 4, 5, 6, 7, 8];
    const model = await readGltf(
      fileOf((file) => ({
        ...SQUARE,
        TEXCOORD_3,
        material: file.unlit(undefined, { index: file.texture(png), texCoord: 3 }),
      })),
    );
    expect(valuesOf(firstPrimitive(model), baseMapOf(model).uvSet ? 'uv1' : 'uv')).to.deep.equal(TEXCOORD_3);
  });
});

describe('a fault in a glTF file', () => {
  const attributesOf = (json) => json.meshes[0].primitives[0].attributes;
  const accessorOf = (json, key) => json.accessors[attributesOf(json)[key]];
  const faults = {
    'accessors[0].count is -1; expected a whole number': (json) => (json.accessors[0].count = -1),
    'needs 51539607540 bytes, but its buffer view has 96': (json) => (json.accessors[0].count = 2 ** 31),
    'has 3 values of NORMAL for 4 vertices': (json) => (accessorOf(json, 'NORMAL').count = 3),
    'type is "VEC2"; expected VEC3': (json) => (accessorOf(json, 'POSITION').type = 'VEC2'),
    'attributes.POSITION is 99; expected an index from 0 to': (json) => (attributesOf(json).POSITION = 99),
    'has the index 3, but only 3 vertices': (json) =>
      Object.keys(attributesOf(json)).forEach((key) => (accessorOf(json, key).count = 3)),
    'which overlap in bufferViews[1]': (json) => (json.bufferViews[1].byteStride = 4),
    'changes element 2, of only 2': (json) => (json.accessors.find(({ sparse }) => sparse).count = 2),
    'circle of nodes': (json) => (json.nodes[0].children = [5]),
    'nodes[0] has two parents': (json) => (json.nodes[2].children = [0]),
    'nodes[0].translation is a list of 2; expected 3 finite': (json) => json.nodes[0].translation.pop(),
    'uses joint 1, but a skin of only 1': (json) => json.skins[0].joints.pop(),
    '2 inverse bind matrices for 3 joints': (json) => json.skins[0].joints.push(3),
    'its 2 times need 4': (json) => delete json.animations[0].samplers[2].interpolation,
    'alphaMode is "GLASS"; expected OPAQUE, MASK or BLEND': (json) => (json.materials[0].alphaMode = 'GLASS'),
  };
  for (const [message, spoil] of Object.entries(faults)) {
    it(`is named: ${message}`, async () => {
      const file = await richFile();
      spoil(file.json);
      await expectRefusal(file, 'invalid-model', message);
    });
  }

  it('is named for a position that is not a number', () =>
    expectRefusal(
      fileOf(() => ({ ...SQUARE, POSITION: SQUARE.POSITION.with(4, NaN) })),
      'invalid-model',
      'NaN or infinity in its POSITION',
    ));

  it('is a count of zeros that the file cannot account for, in one accessor or in many', async () => {
    for (const [count, length] of [
      [2 ** 30, 1],
      [2 ** 20, 100],
    ]) {
      const zeros = (file) => file.add('accessors', { componentType: 5126, type: 'VEC3', count });
      const file = fileOf((file) => Array.from({ length }, () => ({ POSITION: zeros(file), mode: 0 })));
      await expectRefusal(file, 'limit-exceeded', 'bytes of unpacked data');
    }
  });
});
