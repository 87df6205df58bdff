// A phone, and a small laptop.

import assert from "node:assert/strict";
import { soon } from "./user.mjs";

const [PHONE, LAPTOP] = [{ width: 390, height: 720, hasTouch: true }, { width: 1280, height: 720 }];

const overlap = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;

function assertApart(boxes) {
  for (const [n, a] of boxes.entries()) for (const b of boxes.slice(n + 1)) assert.ok(!overlap(a, b), `${a.text} overlaps ${b.text}`);
}

async function assertInSight(user, selector, { width, height }) {
  const { left, top, right, bottom } = await user.box(selector);
  assert.ok(left >= 0 && top >= -1 && right <= width + 1 && bottom <= height + 1 && bottom > top, `${selector} is at ${[left, top, right, bottom]}`);
}

const boxes = (user, selector) =>
  user.page.evaluate((selector) => [...document.querySelectorAll(selector)].filter((it) => it.checkVisibility()).map((it) => ({ ...it.getBoundingClientRect().toJSON(), text: it.textContent })), selector);

async function assertTidy(user, viewport) {
  assert.equal(await user.page.evaluate(() => document.documentElement.scrollWidth), await user.page.evaluate(() => document.documentElement.clientWidth));
  const controls = await boxes(user, "header button, #speed, #clock, #layers > *, #toolbar label, #undo, #legend > *, #zoom");
  assertApart(controls);
  for (const { text, right } of controls) assert.ok(right <= viewport.width, `${text} is cut`);
  const [figures, values] = [await boxes(user, "figure"), await boxes(user, "figcaption b")];
  values.forEach(({ right, text }, n) => assert.ok(right <= figures[n].right, `${text} is cut`));
}

/** The boxes of the names that the next painting of the map writes. */
async function mapLabels(user) {
  await user.page.evaluate(() => {
    const { prototype } = CanvasRenderingContext2D;
    const { fillText } = prototype;
    window.labels = [];
    prototype.fillText = function (text, x, y) {
      const half = this.measureText(text).width / 2;
      if (!this.canvas.isConnected) window.labels.push({ text, left: x - half, right: x + half, top: y - 6, bottom: y + 6 });
      fillText.call(this, text, x, y);
    };
  });
  await user.click("#fit");
  await user.mapAtRest();
  return user.page.evaluate(() => window.labels);
}

export default (test) => {
  test("on a phone the town comes first, explanations open in sight, and a pinch zooms", async (user) => {
    await assertInSight(user, "#map", PHONE);
    await user.goToDay(1);
    await assertTidy(user, PHONE);
    await user.click("#results button");
    await user.frames();
    for (const selector of ["#map", "#explanation h3"]) await assertInSight(user, selector, PHONE);
    assert.ok(!overlap(await user.box("#map"), await user.box("#sheet")));

    await user.choose("template.toml", "My town", { isAsked: true });
    const [[x, y], [, hill], { touchscreen }] = [await user.inTemplate(300, 0), await user.inTemplate(300, 200), user.page];
    // Spread to twice as far apart, about the station. The hill is then twice as far from that.
    const fingers = [await touchscreen.touchStart(x - 20, y), await touchscreen.touchStart(x + 20, y)];
    await fingers[0].move(x - 40, y);
    await fingers[1].move(x + 40, y);
    for (const finger of fingers) await finger.end();
    for (const [down, name] of [[y, /^station$/], [hill, /^hill road$/]]) {
      await user.mapAtRest();
      await touchscreen.tap(x, down);
      await user.shows("#explanation h3", name);
    }
    await assertInSight(user, "#explanation h3", PHONE);
  }, PHONE);

  test("at 1280 by 720 nothing overlaps, and the editor hides no expectation", async (user) => {
    await user.goToDay(1);
    await assertTidy(user, LAPTOP);
    await user.click("#edit");
    await user.mapAtRest();
    await assertTidy(user, LAPTOP);
    const labels = await mapLabels(user);
    assert.ok(labels.length >= 5, `${labels.length} labels`);
    assertApart(labels);
    await user.choose("template.toml", "My town", { isAsked: true });
    await user.click("#to-end");
    await user.shows("#verdicts", "Met");
    await soon(() => assertInSight(user, "#verdicts", LAPTOP));
    await user.choose("services.toml", "Two Banks", { isAsked: true });
    await user.shows("#tally", /^Expectations\d+ undecided$/);
    await assertInSight(user, "#tally", LAPTOP);
    assert.ok(await user.has("#editor:not([hidden])"));
  }, LAPTOP);
};
