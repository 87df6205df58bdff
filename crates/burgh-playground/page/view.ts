// From metres to the pixels of the map, and what lies at a pixel.

import type { Id } from "burgh";
import type { Place, Point, Street, Survey } from "./survey.js";

export const clamp = (value: number, least: number, most: number) => Math.min(Math.max(value, least), most);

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
    const scale = clamp(this.scale * factor, 1e-6, 20);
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

  /** Where markers are drawn: depots and buildings beside their node, which a park may stand on. */
  markers(survey: Survey): Record<"parks" | "depots" | "buildings", Place[]> {
    const size = this.markerSize(survey);
    const at = (places: Place[], shift: number) =>
      places.map((place) => {
        const { x, y } = this.pixel(place);
        return { id: place.id, x: x + shift * size, y: y - shift * size };
      });
    return { parks: at(survey.parks, 0), depots: at(survey.depots, 1.2), buildings: at(survey.buildings, -1.2) };
  }

  /** The marker at a pixel, or else the node, or else the nearest street within `reach` pixels. */
  pick(survey: Survey, markers: Place[], at: Point, reach: number): Id | undefined {
    const distance = (to: Point) => Math.hypot(to.x - at.x, to.y - at.y);
    const toStreet = (street: Street) => {
      const [from, to] = [this.pixel(street.from), this.pixel(street.to)];
      const [dx, dy] = [to.x - from.x, to.y - from.y];
      const along = clamp(((at.x - from.x) * dx + (at.y - from.y) * dy) / (dx * dx + dy * dy || 1), 0, 1);
      return distance({ x: from.x + along * dx, y: from.y + along * dy });
    };
    const toNode = (node: Place) => distance(this.pixel(node));
    return (
      nearest(markers, distance, this.markerSize(survey) + 1) ??
      nearest(survey.nodes, toNode, Math.min(8, (survey.block * this.scale) / 5)) ??
      nearest(survey.streets, toStreet, reach) ??
      nearest(survey.nodes, toNode, reach)
    );
  }
}

function nearest<T extends { id: Id }>(things: T[], distanceTo: (thing: T) => number, reach: number): Id | undefined {
  let found: Id | undefined;
  for (const thing of things) {
    const distance = distanceTo(thing);
    if (distance < reach) [found, reach] = [thing.id, distance];
  }
  return found;
}
