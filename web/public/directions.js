// The ten directions.

export const DIRECTIONS = [
  { name: "north", short: "n", east: 0, south: -1 },
  { name: "east", short: "e", east: 1, south: 0 },
  { name: "south", short: "s", east: 0, south: 1 },
  { name: "west", short: "w", east: -1, south: 0 },
  { name: "up", short: "u", east: 0, south: 0 },
  { name: "down", short: "d", east: 0, south: 0 },
  { name: "northeast", short: "ne", east: 1, south: -1 },
  { name: "northwest", short: "nw", east: -1, south: -1 },
  { name: "southeast", short: "se", east: 1, south: 1 },
  { name: "southwest", short: "sw", east: -1, south: 1 },
];
