// From metres to the pixels of the map.

import type { Point, Site, Street, Survey } from "./survey.js";

export const clamp = (value: number, least: number, most: number) => Math.min(Math.max(value, least), most);

const MOST_SCALE = 20;
/** More markers than this in sight are a crowd. */
export const CROWDED = 250;
/** How long a usual street is drawn when the map goes to a thing. */
const CLOSE_BLOCK_PIXELS = 56;

export class View {
  constructor(
    readonly centre: Point,
    /** Pixels a metre. */
    readonly scale: number,
    readonly width: number,
    readonly height: number,
  ) {}

  static fitting({ low, high, block }: Survey, width: number, height: number): View {
    const scale = Math.min((width - 60) / (high.x - low.x + block), (height - 60) / (high.y - low.y + block));
    return new View({ x: (low.x + high.x) / 2, y: (low.y + high.y) / 2 }, Math.max(scale, 1e-6), width, height);
  }

  pixel({ x, y }: Point): Point {
    return { x: this.width / 2 + (x - this.centre.x) * this.scale, y: this.height / 2 - (y - this.centre.y) * this.scale };
  }

  /** Moved by this many pixels, right and down. */
  panned(right: number, down: number): View {
    const centre = { x: this.centre.x + right / this.scale, y: this.centre.y - down / this.scale };
    return new View(centre, this.scale, this.width, this.height);
  }

  /** What is at the pixel `about` stays there. */
  zoomed(factor: number, about: Point = { x: this.width / 2, y: this.height / 2 }): View {
    const [right, down] = [about.x - this.width / 2, about.y - this.height / 2];
    const scale = clamp(this.scale * factor, 1e-6, MOST_SCALE);
    return new View(this.panned(right, down).centre, scale, this.width, this.height).panned(-right, -down);
  }

  /** Whether any of the box between two pixels is in sight, or nearly. */
  shows(a: Point, b: Point = a, margin = 30): boolean {
    const isAcross = Math.max(a.x, b.x) > -margin && Math.min(a.x, b.x) < this.width + margin;
    return isAcross && Math.max(a.y, b.y) > -margin && Math.min(a.y, b.y) < this.height + margin;
  }

  /** The radius of a marker, in pixels. */
  markerSize({ block }: Survey): number {
    return clamp(block * this.scale * 0.38, 4, 15);
  }

  /** The pixels along which a street is drawn. A pipe lies to one side, since a road often runs above it. */
  course({ from, to, bends, way }: Street, survey: Survey): Point[] {
    const course = [this.pixel(from)];
    for (let n = 0; n < bends.length; n += 2) course.push(this.pixel({ x: bends[n], y: bends[n + 1] }));
    course.push(this.pixel(to));
    if (way !== "pipe") return course;
    const [angle, aside] = [Math.atan2(to.y - from.y, to.x - from.x), this.markerSize(survey) * 0.55];
    return course.map(({ x, y }) => ({ x: x + aside * Math.sin(angle), y: y + aside * Math.cos(angle) }));
  }

  /** The sites, each at the pixel where it is drawn. */
  markers(survey: Survey): Site[] {
    const size = this.markerSize(survey);
    return survey.sites.map((site) => {
      const { x, y } = this.pixel(site);
      return { ...site, x: x + site.offset.x * size, y: y + site.offset.y * size };
    });
  }

  /** Those in sight. Where they would hide the ground, only the ones that its layer is about. */
  markersShown(survey: Survey, hasBuildings: boolean): Site[] {
    const markers = this.markers(survey).filter((site) => this.shows(site) && (hasBuildings || site.kind !== "building"));
    return markers.length > CROWDED ? markers.filter(({ isInLayer }) => isInLayer) : markers;
  }

  /** Centred on some places, near enough to tell streets apart, and far enough to show them all. An area fills the map. */
  framing(places: Point[], { block }: Survey, isArea = false): View {
    const [from, to] = [Math.min, Math.max].map((pick) => places.reduce((a, b) => ({ x: pick(a.x, b.x), y: pick(a.y, b.y) })));
    const fitting = Math.min(this.width / Math.abs(to.x - from.x), this.height / Math.abs(to.y - from.y)) * 0.7;
    const scale = Math.min(isArea ? Infinity : Math.max(this.scale, CLOSE_BLOCK_PIXELS / block), fitting, MOST_SCALE);
    return new View({ x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 }, scale, this.width, this.height);
  }
}
