// What lies at a pixel of the map.

import type { Id } from "./protocol.js";
import type { Place, Point, Street, Survey } from "./survey.js";
import { clamp, type View } from "./view.js";

const FAVOUR_PIXELS = 10;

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
    /** Where a pipe and a road lie side by side, the one that the user is looking at. */
    private readonly isFavoured: (street: Street) => boolean,
  ) {}

  get isInLeftHalf(): boolean {
    return this.at.x < this.view.width / 2;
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
    const street = nearest(this.survey.streets, (street) => this.distance(this.foot(street)) - (this.isFavoured(street) ? FAVOUR_PIXELS : 0), this.reach);
    return street && { id: street.id, fraction: this.foot(street).fraction };
  }

  /** The nearest pixel of a street, and the share of its course that lies before that. */
  private foot(street: Street): Point & { fraction: number } {
    const course = this.view.course(street, this.survey);
    let [best, before, length] = [course[0], 0, 0];
    for (let n = 1; n < course.length; n++) {
      const [from, dx, dy] = [course[n - 1], course[n].x - course[n - 1].x, course[n].y - course[n - 1].y];
      const [leg, share] = [Math.sqrt(dx * dx + dy * dy), clamp(((this.at.x - from.x) * dx + (this.at.y - from.y) * dy) / (dx * dx + dy * dy || 1), 0, 1)];
      const foot = { x: from.x + share * dx, y: from.y + share * dy };
      if (this.distance(foot) < this.distance(best)) [best, before] = [foot, length + share * leg];
      length += leg;
    }
    return { x: best.x, y: best.y, fraction: before / (length || 1) };
  }

  private distance({ x, y }: Point): number {
    return Math.sqrt((x - this.at.x) ** 2 + (y - this.at.y) ** 2);
  }
}
