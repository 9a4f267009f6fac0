// The lessons in order. `text` and `exercise` are HTML. A control's `at` quotes each place in the two forms' markup that
// it sets, with its value in brackets. It has a `range` of least, most and step, or a list of `choices`.
// An exercise starts from the short form, unless `exerciseForm` says otherwise.

const WRAPS = ['repeat', 'clamp', 'mirror'];

export const course = [
  {
    name: 'triangle',
    title: 'A triangle',
    summary: 'Three corners and a colour.',
    text: `With no camera, x and y run from −1 to 1 across the canvas, and y points up. A vertex shader runs once for
      each corner and says where it goes. A fragment shader runs once for each pixel between them and says its colour.
      An attribute called <code>aVertexPosition</code> gets the vertices by its name alone.`,
    exercise: 'Add three more corners to <code>vertices</code>, to make a square of two triangles.',
    controls: [
      { label: 'Top corner, x', range: [-1, 1, 0.05], at: ['vertices="[-.5] .5'] },
      { label: 'Top corner, y', range: [-1, 1, 0.05], at: ['vertices="-.5 [.5]'] },
      { label: 'Right corner, x', range: [-1, 1, 0.05], at: [', [0] -.5"'] },
    ],
  },
  {
    name: 'colors',
    title: 'Vertex colours',
    summary: 'A colour at each corner, blended between them.',
    text: `Give each corner a colour, and the GPU blends between them. In GLSL, a <code>varying</code> carries the value
      from the corners to the pixels. The long form interleaves positions and colours in one buffer, whose
      <code>layout</code> says which numbers go where.`,
    exercise: 'In the fragment shader, write <code>v_Color.bgra</code> in place of <code>v_Color</code>.',
    exerciseForm: 'long',
    controls: [
      { label: 'Red corner, x', range: [-1, 1, 0.05], at: ['"[0] .5,', '[0]  .5   1'] },
      { label: 'Red corner, y', range: [-1, 1, 0.05], at: ['"0 [.5],', '0  [.5]   1'] },
      { label: 'Green corner, y', range: [-1, 1, 0.05], at: ['-.5 [-.5],', '-.5 [-.5]   0'] },
    ],
  },
  {
    name: 'perspective',
    title: 'Perspective',
    summary: 'A camera, and a mesh at a distance from it.',
    text: `Two matrices take a corner to the screen. The model-view matrix puts it in front of the eye, and the
      projection shrinks what is far away. <code>position</code> and the camera make both. The long form finds its
      shaders by id, and they get the matrices by name.`,
    exercise: 'Set <code>far</code> to 6, and see the triangle go. Then bring it near enough to come back.',
    controls: [
      { label: 'Position, x', range: [-4, 4, 0.1], at: ['"[-1.5] 0 -7"'] },
      { label: 'Position, z', range: [-20, -2, 0.1], at: ['"-1.5 0 [-7]"'] },
      { label: 'Field of view', range: [15, 120, 1], at: ['fov="[45]"'] },
    ],
  },
  {
    name: 'texture-repeat',
    title: 'A textured quad',
    summary: 'An image pinned to four corners.',
    text: `Each corner names a point of the image as u and v, from 0 0 at its bottom left to 1 1 at its top right. The
      fragment shader reads the image between them through a sampler. These corners lie past 0 and 1, and the image
      repeats.`,
    exercise: 'Change <code>uvs</code> so that the boat shows once, upside down.',
    controls: [
      { label: 'Left edge, u', range: [-3, 1, 0.05], at: ['[-.3] 1.7', '[-.3] -.2'] },
      { label: 'Right edge, u', range: [0, 4, 0.05], at: ['[1.7] 1.7', '[1.7] -.2'] },
      { label: 'Filter', choices: ['linear', 'nearest', 'mipmap'], at: ['filter="[linear]"'] },
    ],
  },
  {
    name: 'texture-mirror',
    title: 'Past the edge',
    summary: 'What lies beyond the image, on each axis.',
    text: `<code>wrap</code> decides what a sampler finds outside 0 to 1: the image again, its last row or column drawn
      out, or its reflection. It takes one mode, or one for each axis.`,
    exercise: 'Make a kaleidoscope: mirror both axes, and run u and v from −2 to 2.',
    controls: [
      { label: 'Wrap across', choices: WRAPS, at: ['wrap="[clamp] mirror"'] },
      { label: 'Wrap up', choices: WRAPS, at: ['wrap="clamp [mirror]"'] },
      { label: 'Top edge, v', range: [0, 4, 0.05], at: ['-.3 [1.7]', '1.7 [1.7]'] },
    ],
  },
  {
    name: 'cube',
    title: 'A cube',
    summary: 'Six faces, from shared corners and indices.',
    text: `A box takes one colour for each face. Spelt out, that is 24 vertices and 36 indices, and the depth test hides
      the faces at the back. Where a uniform’s name would mislead, <code>source</code> says what to feed it.`,
    exercise: 'Add <code>controls</code> to the camera, and drag the cube around.',
    controls: [
      { label: 'Eye, x', range: [-8, 8, 0.1], at: ['"[3] 3 7"'] },
      { label: 'Eye, y', range: [-8, 8, 0.1], at: ['"3 [3] 7"'] },
      { label: 'Field of view', range: [15, 90, 1], at: ['fov="[30]"'] },
    ],
  },
  {
    name: 'lighting',
    title: 'Lighting',
    summary: 'Normals, and a lamp near a cube.',
    text: `A normal is the direction that a surface faces. A matt surface takes light in proportion to the cosine between
      its normal and the way to the lamp, which is their dot product, and a lamp fades with the square of the distance.
      Ambient light stands in for all that has bounced, so that no face is black. The short form turns off the gloss and
      the tone mapping that the built-in material adds.`,
    exercise:
      'Remove <code>material</code>, make the box a <code>sphere</code>, and try a <code>roughness</code> of .3.',
    controls: [
      { label: 'Lamp, x', range: [-2, 2, 0.1], at: ['"[.8] 1 1.4"'] },
      { label: 'Lamp’s intensity', range: [0, 10, 0.1], at: ['intensity="[4]"', 'value="[4]"'] },
      { label: 'Ambient light', range: [0.2, 2, 0.1], at: ['intensity="[.3]"', 'value="[.3]"'] },
    ],
  },
  {
    name: 'render-to-texture',
    title: 'Render to texture',
    summary: 'One scene as the picture on another.',
    text: `A framebuffer sends drawing to a texture in place of the canvas, and a later pass reads that like any image.
      Here, whatever is inside a <code>&lt;gl-texture&gt;</code> is drawn into it, first, and again only when it changes.
      It is a scene of its own, with its own size and, if you add one, its own camera. Shadows and picking, in the
      lessons to come, both start from this.`,
    exercise: 'Give the texture <code>filter="nearest"</code> and a size of 16 by 16, to see its texels.',
    controls: [
      { label: 'Triangle’s turn', range: [-180, 180, 1], at: ['rotation="0 0 [15]"'] },
      { label: 'Texture’s width', choices: ['8', '32', '128'], at: ['width="[128]"'] },
      { label: 'Eye, x', range: [-4, 4, 0.1], at: ['"[2] 1.5 3"'] },
    ],
  },
  {
    name: 'shadows',
    title: 'Shadows',
    summary: 'What the light cannot see is in shadow.',
    text: `First draw the scene as the light sees it, and keep only how near each point is. That texture is the shadow
      map. Then draw it for the eye, and look each point up in the map: if something is nearer to the light along the
      same ray, the point is in shadow. <code>shadows</code> on a light does both passes, fits the map to the scene and
      smooths its edges. The long form does them by hand, and shares one function between its two vertex stages.`,
    exercise: 'In the last shader, set <code>BIAS</code> to 0 and then to .2, to see why it must be neither.',
    exerciseForm: 'long',
    controls: [
      { label: 'Sun, x', range: [-4, 3, 0.1], at: ['"[-2] 4 2"'] },
      { label: 'Sun, z', range: [-3, 3, 0.1], at: ['"-2 4 [2]"'] },
      {
        label: 'Cube’s height',
        range: [0.4, 1.2, 0.05],
        at: ['"0 [.7] 0" scale=".8" color', '"0 [.7] 0" scale=".8">'],
      },
    ],
  },
  {
    name: 'skybox',
    title: 'A skybox and its reflection',
    summary: 'A picture of all that is far away, read by direction.',
    text: `A cube map is six images that a shader reads with a direction, and not with u and v. For the sky, that is the
      direction in which each pixel looks, which the inverse of the camera’s turn and projection gives. For a polished
      surface, it is that direction after it has bounced off the normal. The short form takes the same sky as one
      panorama, which also lights the scene.`,
    exercise:
      'Make the box a <code>sphere</code>, and raise <code>roughness</code> to .3 to blur what it reflects.',
    controls: [
      { label: 'Eye, x', range: [-3, 3, 0.1], at: ['"[0] .3 3"'] },
      { label: 'Cube’s turn', range: [0, 90, 1], at: ['"10 [35] 0"'] },
      { label: 'Field of view', range: [30, 80, 1], at: ['fov="[50]"'] },
    ],
  },
  {
    name: 'stencil-mirror',
    title: 'A stencil mirror',
    summary: 'A flipped copy, shown only where the floor is.',
    text: `A reflection in a floor is the scene again, upside down. To keep that copy inside the floor’s outline, use the
      stencil buffer, which holds a number for each pixel. The floor writes 1 there, and the copy is drawn only where it
      finds 1. The floor writes no depth, or it would hide what is under it. Meshes with these attributes are drawn in
      the order in which they are written. For a mirror that needs no copy, see
      <a href="manual-mirrors.html">Mirrors and second views</a>.`,
    exercise:
      'Take <code>stencil</code> off the copy, and then <code>depth-write</code> off the floor, to see what each does.',
    controls: [
      { label: 'Floor’s size', range: [1, 3.5, 0.1], at: ['scale="[2.2]"'] },
      { label: 'Copy’s test', choices: ['equal', 'not-equal', 'always'], at: ['stencil="[equal] 1"'] },
      { label: 'Eye, y', range: [0.5, 5, 0.1], at: ['"3 [2.2] 4"'] },
    ],
  },
  {
    name: 'picking',
    title: 'Picking',
    summary: 'Which mesh is under the pointer.',
    text: `Point at a card. WebGL knows only pixels, so the usual way to find a mesh is to draw the scene once more, out of
      sight, with a colour of its own for each mesh, and to read the one pixel under the pointer. The long form does that
      in a texture that follows the camera. The short form needs no second pass: the library casts a ray, and the mesh
      gets the pointer’s events as any element would.`,
    exercise: 'Add <code>onclick="event.target.hidden = true"</code> to the group, and click the cards away.',
    controls: [
      { label: 'Eye, x', range: [-2, 2, 0.1], at: ['"[1] .5 3"'] },
      { label: 'Eye, y', range: [-1, 1.5, 0.1], at: ['"1 [.5] 3"'] },
      { label: 'Field of view', range: [30, 70, 1], at: ['fov="[40]"'] },
    ],
  },
];
