// A table of made-up earthquakes for the demo and the manual: a sinking plate, a ridge, and a few swarms.

let state = 20240229;
const random = () => (state = (state * 48271) % 2147483647) / 2147483647;
const normal = (spread) => spread * Math.sqrt(-2 * Math.log(random())) * Math.cos(2 * Math.PI * random());

const swarm = (lon, lat, depth, width, height) => () => [
  lon + normal(width),
  lat + normal(width),
  depth + normal(height),
];

function trench() {
  const [along, down] = [2 * random() - 1, random() ** 1.6];
  return [
    176 - 2.4 * along ** 2 - 6 * down + normal(0.16),
    -22 + 6 * along + normal(0.16),
    20 + 180 * down + 380 * down ** 2 + normal(10),
  ];
}

function ridge() {
  const along = random();
  return [165 + 4 * along + normal(0.15), -17.5 + 0.7 * Math.sin(7 * along) + normal(0.15), 25 + normal(7)];
}

/** No such places exist. */
const REGIONS = [
  { name: 'Albatross Trench', count: 480, magnitude: 4, place: trench },
  { name: 'Petrel Ridge', count: 110, magnitude: 3, place: ridge },
  { name: 'Mount Tern', count: 80, magnitude: 2.6, place: swarm(170.5, -24, 70, 0.22, 22) },
  { name: 'Gannet Deep', count: 90, magnitude: 4.8, place: swarm(166.5, -21, 470, 0.5, 35) },
  { name: 'Skua Basin', count: 60, magnitude: 3.4, place: swarm(166, -26.5, 190, 0.5, 25) },
];

export function quakesFile() {
  const rows = REGIONS.flatMap(({ name, count, magnitude, place }) =>
    Array.from({ length: count }, () => {
      const [lon, lat, depth] = place();
      const time = new Date(Date.UTC(2024, 0, 1) + 366 * 86_400_000 * random()).toISOString();
      const mag = magnitude + depth / 900 - 0.55 * Math.log(random());
      const numbers = [lon.toFixed(2), lat.toFixed(2), Math.abs(depth).toFixed(0), mag.toFixed(1)];
      return [`${time.slice(0, 16)}Z`, ...numbers, name].join();
    }),
  );
  return [
    '# Made-up data. These earthquakes never happened.',
    'time,lon,lat,depth,mag,place',
    ...rows.sort(),
    '',
  ].join('\n');
}
