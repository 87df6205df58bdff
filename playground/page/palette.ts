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
/** No coverage, and the most. Both are darker than any road. */
const COVERAGE = [
  [17, 23, 32],
  [12, 76, 84],
];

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

export function stepOf(ramp: Ramp, value: number): number {
  let step = ramp.length - 1;
  while (step > 0 && value < ramp[step][0]) step--;
  return step;
}

export const colourOf = (ramp: Ramp, value: number) => ramp[stepOf(ramp, value)][1];

export type Rgb = readonly number[];

export const css = (colour: Rgb) => `rgb(${colour.join(" ")})`;

/** For a share of the most coverage. */
export const coverageColour = (share: number): Rgb => COVERAGE[0].map((none, channel) => none + (COVERAGE[1][channel] - none) * Math.min(share, 1));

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

export function drawDepot(pen: Pen, x: number, y: number, size: number): void {
  pen.beginPath();
  for (const [right, down] of [[0, -1.1], [1, -0.2], [1, 0.9], [-1, 0.9], [-1, -0.2]]) pen.lineTo(x + right * size, y + down * size);
  pen.closePath();
  outlined(pen, "#7cc4ff", size);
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
export function drawCrew(pen: Pen, x: number, y: number, size: number, isWorking: boolean): void {
  pen.beginPath();
  for (const [right, down] of [[0, -1], [1, 0], [0, 1], [-1, 0]]) pen.lineTo(x + right * size, y + down * size);
  pen.closePath();
  outlined(pen, "#fff", size);
  pen.fillStyle = NIGHT;
  if (isWorking) pen.fillRect(x - size / 3, y - size / 3, size / 1.5, size / 1.5);
}
