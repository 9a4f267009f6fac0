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
];
