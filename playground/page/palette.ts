// The map's colours. Each ramp rises in lightness, so its order survives any colour blindness, and
// each kind of thing has a shape of its own.

/** Each colour with the least value that has it. */
export type Ramp = readonly (readonly [number, string])[];

export const WEAR: Ramp = [
  [0, "#526284"],
  [0.5, "#806fb0"],
  [0.8, "#c47aa4"],
  [1.1, "#f7946f"],
  [2, "#fdbd55"],
  [4, "#fbe474"],
  [7, "#fffbdc"],
];
/** By percentage. */
export const UPKEEP: Ramp = [
  [0, "#5b4326"],
  [30, "#6f7332"],
  [60, "#55a856"],
  [80, "#6fd584"],
  [95, "#c4f8c2"],
];
export const NIGHT = "#0c1117";
/** The ground is dark where there is nothing to see, and at its lightest still darker than a road. */
const PLAIN_GROUND = [19, 25, 35];
const GROUNDS = { coverage: [12, 84, 92], wear: [122, 52, 30], upkeep: [122, 52, 30], reach: [116, 44, 54], column: [66, 60, 140], stat: [66, 60, 140] };
/** One for each depot in turn, where there are several. */
const DEPOTS = [GROUNDS.reach, [24, 76, 128], [100, 74, 16], [22, 88, 60], [92, 48, 120], [14, 86, 96]];
const RUNS = ["#7cc4ff", "#ffc857", "#8fe3a4", "#c9a7ff", "#ff9e80", "#5fe0d8"];

const DISTRICTS = [
  [40, 46, 56],
  [22, 66, 104],
  [96, 58, 24],
  [24, 78, 54],
  [84, 36, 84],
  [82, 80, 26],
  [104, 38, 46],
  [44, 44, 110],
];
/** What belongs to another trade than the one on show. */
export const DIMMED = "#2b3645";
export const [GAIN, LOSS] = ["#8dffb0", "#ff8f80"];
export const [PIPE, URGENT, FLAME] = ["#2f9bff", "#ff5347", "#ffb02e"];

export const runColour = ({ number }: { number: number }) => RUNS[(number - 1) % RUNS.length];

export function stepOf(ramp: Ramp, value: number): number {
  let step = ramp.length - 1;
  while (step > 0 && value < ramp[step][0]) step--;
  return step;
}

export const colourOf = (ramp: Ramp, value: number) => ramp[stepOf(ramp, value)][1];

export type Rgb = readonly number[];

export const css = (colour: Rgb) => `rgb(${colour.join(" ")})`;

/** For a share of the way from the dark end of a layer to the light one. */
export function groundColour(kind: keyof typeof GROUNDS, share: number, depot?: number): Rgb {
  const lightest = depot === undefined ? GROUNDS[kind] : DEPOTS[depot % DEPOTS.length];
  return PLAIN_GROUND.map((none, channel) => none + (lightest[channel] - none) * Math.min(Math.max(share, 0), 1));
}

/** For the district at this place in their list. Each is named on the map too, so nothing rests on hue. */
export const districtColour = (place: number): Rgb => DISTRICTS[place % DISTRICTS.length];

export type Pen = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;

function outlined(pen: Pen, fill: string, size: number): void {
  [pen.fillStyle, pen.strokeStyle, pen.lineWidth] = [fill, NIGHT, Math.min(3, size / 2)];
  pen.stroke();
  pen.fill();
}

/** A disc, whose rim is as complete as its upkeep. */
export function drawPark(pen: Pen, x: number, y: number, size: number, upkeep: number): void {
  pen.beginPath();
  pen.arc(x, y, size * 1.15, 0, 2 * Math.PI);
  outlined(pen, NIGHT, size);
  pen.beginPath();
  pen.arc(x, y, size * 0.74, 0, 2 * Math.PI);
  pen.fillStyle = colourOf(UPKEEP, upkeep);
  pen.fill();
  pen.beginPath();
  pen.arc(x, y, size, -Math.PI / 2, (upkeep / 50 - 0.5) * Math.PI);
  [pen.strokeStyle, pen.lineWidth] = ["#c4f8c2", size / 6];
  pen.stroke();
}

export function drawDepot(pen: Pen, x: number, y: number, size: number, isStation = false): void {
  pen.beginPath();
  for (const [right, down] of [[0, -1.1], [1, -0.2], [1, 0.9], [-1, 0.9], [-1, -0.2]]) pen.lineTo(x + right * size, y + down * size);
  pen.closePath();
  outlined(pen, isStation ? URGENT : "#7cc4ff", size);
  pen.fillStyle = NIGHT;
  pen.fillRect(x - size * 0.4, y + size * 0.1, size * 0.8, size * 0.8);
}

/** A square, in the colour of its upkeep if it needs any. */
export function drawBuilding(pen: Pen, x: number, y: number, size: number, upkeep?: number): void {
  pen.beginPath();
  pen.rect(x - size / 2, y - size / 2, size, size);
  outlined(pen, "#aab6c8", size);
  if (upkeep === undefined) return;
  pen.fillStyle = colourOf(UPKEEP, upkeep);
  pen.fillRect(x - size * 0.36, y - size * 0.36, size * 0.72, size * 0.72);
}

/** A diamond, hollow while it works. */
export function drawCrew(pen: Pen, x: number, y: number, size: number, isWorking: boolean, isUrgent = false): void {
  pen.beginPath();
  for (const [right, down] of [[0, -1], [1, 0], [0, 1], [-1, 0]]) pen.lineTo(x + right * size, y + down * size);
  pen.closePath();
  outlined(pen, isUrgent ? URGENT : "#fff", size);
  pen.fillStyle = NIGHT;
  if (isWorking) pen.fillRect(x - size / 3, y - size / 3, size / 1.5, size / 1.5);
}

/** A flame, which stands on the pixel. */
export function drawCall(pen: Pen, x: number, y: number, size: number): void {
  for (const [colour, scale] of [[URGENT, size], [FLAME, size * 0.55]] as const) {
    const curve = (...steps: number[]) => pen.quadraticCurveTo(x + steps[0] * scale, y - steps[1] * scale, x + steps[2] * scale, y - steps[3] * scale);
    pen.beginPath();
    pen.moveTo(x, y);
    for (const tongue of [[-1.2, 0.1, -0.6, 1.35], [-0.45, 1, -0.3, 0.95], [-0.45, 1.7, 0.25, 2.1], [0.1, 1.4, 0.45, 1.05], [0.6, 1.2, 0.65, 1.4], [1.2, 0.1, 0, 0]]) curve(...tongue);
    outlined(pen, colour, colour === FLAME ? 0.1 : size);
  }
}

/** A cross, where people go without. */
export function drawLack(pen: Pen, x: number, y: number, size: number): void {
  pen.beginPath();
  for (const side of [-size, size]) (pen.moveTo(x - size, y + side), pen.lineTo(x + size, y - side));
  for (const [colour, width] of [[NIGHT, size], [LOSS, size / 2]] as const) {
    [pen.strokeStyle, pen.lineWidth] = [colour, width];
    pen.stroke();
  }
}

/** A bar that is full at a source's capacity. Past that it grows on, in another colour. */
export function drawLoad(pen: Pen, x: number, y: number, size: number, load: number): void {
  const [left, width, height] = [x - size, 2 * size, Math.max(3, size / 3)];
  const bar = (colour: string, from: number, to: number, rim = 0) => {
    pen.fillStyle = colour;
    pen.fillRect(left + from * width - rim, y - rim, (to - from) * width + 2 * rim, height + 2 * rim);
  };
  bar(NIGHT, 0, Math.min(Math.max(load, 1), 2), 1.5);
  bar(DIMMED, 0, 1);
  bar("#7cc4ff", 0, Math.min(load, 1));
  if (load > 1) bar(LOSS, 1, Math.min(load, 2));
}
