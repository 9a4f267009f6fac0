// A link of version 1, packed by Python's zlib. It stands for those that people have sent: never change it.
export const FROZEN_LINK =
  '#v1.eNqzSc_RTU7MK0ssVkhKTM5OL8ovzUuxVcrJzE1VUkgsykzUzUlMSs2xVXJOTDu8UuHRtE0KH-bPbFKys9GH67TjAgChFxqD';
export const FROZEN_MARKUP = '<gl-canvas background="lime" aria-label="Café ▲ 🙂"></gl-canvas>\n';

// What the playground of 0.1.0 wrote for that markup in Chromium: its Share link, and its key and value in localStorage.
export const SHARED_LINK =
  '#v1.eJyzSc_RTU7MK0ssVkhKTM5OL8ovzUuxVcrJzE1VUkgsykzUzUlMSs2xVXJOTDu8UuHRtE0KH-bPbFKys9GH67TjAgChFxqD';
export const STORED_DRAFT = [
  'gl-elements.draft.v1.88gtrr9tfnt',
  '{"markup":"<gl-canvas background=\\"lime\\" aria-label=\\"Café ▲ 🙂\\"></gl-canvas>\\n","savedAt":1799039938242}',
];
