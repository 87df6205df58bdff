// What lies at a pixel of the map.

import type { Id } from "./protocol.js";
import type { Place, Point, Street, Survey } from "./survey.js";
import { clamp, type View } from "./view.js";

function nearest<T>(things: T[], distanceTo: (thing: T) => number, reach: number): T | undefined {
  let found: T | undefined;
  for (const thing of things) {
    const distance = distanceTo(thing);
    if (distance < reach) [found, reach] = [thing, distance];
  }
  return found;
}

/** A pixel that was chosen, with how far from it a thing may lie. */
export class Pick {
  constructor(
    private readonly survey: Survey,
    private readonly view: View,
    /** At their pixels. */
    private readonly markers: Place[],
    private readonly at: Point,
    private readonly reach: number,
  ) {}

  get isInLowerHalf(): boolean {
    return this.at.y > this.view.height / 2;
  }

  /** The marker there, or else the node, or else the nearest street. */
  thing(): Id | undefined {
    const { survey, view } = this;
    const marker = nearest(this.markers, (marker) => this.distance(marker), view.markerSize(survey) + 1);
    return marker?.id ?? this.node(Math.min(8, (survey.block * view.scale) / 5)) ?? this.street()?.id ?? this.node(this.reach);
  }

  node(reach = Infinity): Id | undefined {
    return nearest(this.survey.nodes, (node) => this.distance(this.view.pixel(node)), reach)?.id;
  }

  /** The nearest street, and how far along it the pixel lies. */
  street(): { id: Id; fraction: number } | undefined {
    const street = nearest(this.survey.streets, (street) => this.distance(this.foot(street)), this.reach);
    return street && { id: street.id, fraction: this.foot(street).fraction };
  }

  private foot(street: Street): Point & { fraction: number } {
    const [from, to] = this.view.ends(street, this.survey);
    const [dx, dy] = [to.x - from.x, to.y - from.y];
    const fraction = clamp(((this.at.x - from.x) * dx + (this.at.y - from.y) * dy) / (dx * dx + dy * dy || 1), 0, 1);
    return { x: from.x + fraction * dx, y: from.y + fraction * dy, fraction };
  }

  private distance({ x, y }: Point): number {
    return Math.hypot(x - this.at.x, y - this.at.y);
  }
}
