// A scene's panels in the page. Titles and legends are page text; the rest is on canvases.

import { fitPanels } from "./fitting.js";
import { bytes, LEAST_TEXT, paintMark, paintPanel, placesOf, TEXT } from "./shapes.js";
import { CanvasSurface } from "./surfaces.js";

const GLIDE_MS = 400;
/** @type {Pair} */
export const SAMPLE = [24, 12]; // of a legend's key

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Element} parent @param {Tag} tag @param {Record<string, string | number>} attributes
 */
export function element(parent, tag, className = "", attributes = {}) {
  const child = parent.appendChild(document.createElement(tag));
  if (className) child.className = className;
  for (const [name, value] of Object.entries(attributes)) child.setAttribute(name, String(value));
  return child;
}

/**
 * Unpack the pictures among these marks. Returns nothing if they are ready.
 * @param {Mark[][]} marks @param {Mark[][]} shown A new scene often keeps some of these pictures.
 */
export function decode(marks, shown = []) {
  const [pictures, known] = [marks, shown].map((layers) =>
    layers.flat().filter((mark) => mark.kind === "picture"),
  );
  for (const mark of pictures) mark.bitmap ??= known.find(({ png }) => png === mark.png)?.bitmap;
  const packed = pictures.filter((mark) => !mark.bitmap);
  const unpack = async (/** @type {any} */ mark) => {
    mark.bitmap = await createImageBitmap(new Blob([bytes(mark.png)], { type: "image/png" }));
  };
  return packed.length ? Promise.all(packed.map(unpack)) : undefined;
}

/** A frame's panels, each with all of its marks. @param {SceneData} scene @param {Frame} frame */
export function layersOf(scene, frame) {
  if (frame.panels) return { panels: frame.panels, marks: frame.marks };
  return { ...scene, marks: frame.marks.map((own, i) => [...scene.background[i], ...own]) };
}

/** What an element scrolls in: JupyterLab's notebook, or the window. @param {Element} inner */
export const viewportOf = (inner) =>
  inner.closest(".jp-WindowedPanel-outer") ?? document.documentElement;

export class Picture {
  /** @type {HTMLCanvasElement[]} */ canvases = [];
  /** @type {PanelData[]} */ panels = [];
  /** @type {Mark[][]} */ marks = [];
  /** @type {import("./fitting.js").Fit[]} */ fits = [];
  /** Where each gliding mark was last painted. @type {Map<string, Float32Array>} */ now =
    new Map();
  /** @type {Map<string, Float32Array>} */ from = new Map();
  page = { density: 1, dark: false, family: "sans-serif" };
  /** @type {Pair} */ room = [0, 0];
  /** @type {Element | undefined} */ viewport;
  layout = "";
  turn = 0;
  animation = 0;

  /**
   * @param {HTMLElement} parent
   * @param {() => number} tallest How much height the page can spare.
   */
  constructor(parent, tallest) {
    this.tallest = tallest;
    this.root = element(parent, "div", "picture", { role: "img" });
    this.observer = new ResizeObserver(() => requestAnimationFrame(this.refit));
    this.observer.observe(this.root);
    addEventListener("resize", this.refit); // also when the page is zoomed
    this.root.ontransitionend = this.refit; // picture.css makes a change of theme end in this
    // JupyterLab hides the page while its theme changes, so no transition runs there.
    this.themes = new MutationObserver(() => requestAnimationFrame(this.refit));
    this.themes.observe(document.body, { attributes: true });
  }

  close() {
    this.observer.disconnect();
    this.themes.disconnect();
    removeEventListener("resize", this.refit);
    cancelAnimationFrame(this.animation);
  }

  /**
   * The old picture stays up until the new one is ready, so nothing flickers.
   * @param {SceneData} scene @param {Frame} frame
   */
  async show(scene, frame, { glide = 0, done = () => {} } = {}) {
    const [turn, { panels, marks }] = [++this.turn, layersOf(scene, frame)];
    const decoding = decode(marks, this.marks);
    if (decoding) await decoding;
    if (turn !== this.turn) return;
    [this.panels, this.marks] = [panels, marks];
    if (!this.room[0]) this.measure();
    this.arrange();
    this.root.ariaLabel = [...panels.map(({ title }) => title), frame.caption]
      .filter(Boolean)
      .join(". ");
    const calm = !glide || matchMedia("(prefers-reduced-motion: reduce)").matches;
    const moving =
      !calm && marks.some((own, i) => own.some((mark) => this.now.has(i + (mark.glide ?? ""))));
    this.from = moving ? this.now : new Map();
    this.glide(performance.now() - 16, moving ? Math.min(glide, GLIDE_MS) : 0);
    done();
  }

  /** @param {number} start @param {number} duration */
  glide(start, duration) {
    cancelAnimationFrame(this.animation);
    const time = Math.min(1, (performance.now() - start) / duration);
    this.paint(1 - (1 - time) ** 2);
    if (time < 1) this.animation = requestAnimationFrame(() => this.glide(start, duration));
    this.root.toggleAttribute("data-gliding", time < 1);
  }

  refit = () => {
    const before = JSON.stringify([this.room, this.page]);
    this.measure();
    if (JSON.stringify([this.room, this.page]) === before) return;
    this.arrange();
    this.paint(1);
  };

  measure() {
    if (!this.root.clientWidth) return; // hidden, or not yet in the page
    const style = getComputedStyle(this.root);
    const [red, green, blue] = (style.color.match(/[\d.]+/g) ?? []).map(Number);
    const dark = red + green + blue > 3 * 128;
    this.page = { density: devicePixelRatio, dark, family: style.fontFamily };
    this.fills = style.getPropertyValue("--picture-fills").trim() === "1";
    // A caption that grows by a line must not make the picture shrink under the pointer.
    const viewport = viewportOf(this.root);
    const resized = this.root.clientWidth !== this.room[0] || this.height !== viewport.clientHeight;
    // JupyterLab lays a notebook out some time after the window is resized.
    if (viewport !== this.viewport) this.observer.observe(viewport);
    this.viewport = viewport;
    this.height = viewport.clientHeight;
    if (this.fills) this.room = [this.root.clientWidth, this.root.clientHeight];
    else if (resized) this.room = [this.root.clientWidth, Math.min(1e5, this.tallest())];
  }

  /** Lay the panels out again, unless only their ticks and marks are new. */
  arrange() {
    const shapes = this.panels.map((panel) => ({ ...panel, axes: null }));
    const layout = JSON.stringify([this.room, this.page, shapes]);
    if (layout === this.layout || !this.panels.length) return;
    this.layout = layout;
    this.fits = fitPanels(this.panels, this.room[0] ? this.room : [880, 1e5], Boolean(this.fills));
    // The canvases stay, since one of them may be in the middle of a drag.
    while (this.canvases.length > this.panels.length) this.canvases.pop()?.parentElement?.remove();
    while (this.canvases.length < this.panels.length) {
      const cell = element(this.root, "div", "picture-panel");
      element(cell, "div", "picture-title");
      this.canvases.push(element(cell, "canvas"));
      element(cell, "div", "picture-legend");
    }
    this.panels.forEach((panel, i) => this.arrangePanel(panel, i));
  }

  /** @param {PanelData} panel @param {number} i */
  arrangePanel(panel, i) {
    const [{ order, cell, lines, place }, canvas] = [this.fits[i], this.canvases[i]];
    const box = /** @type {HTMLElement} */ (canvas.parentElement);
    const [title, , legend] = box.children;
    box.style.cssText = `width: ${cell}px; font-size: ${Math.max(LEAST_TEXT, TEXT * place.unit)}px;
      order: ${order}; --title-lines: ${lines[0]}; --legend-lines: ${lines[1]};
      --indent: ${place.unit * (panel.margins[0] - panel.margins[1])}px`;
    const [width, height] = this.sizeOf(i);
    canvas.style.cssText = `width: ${width}px; height: ${height}px`;
    title.textContent = panel.title;
    legend.replaceChildren();
    for (const key of panel.legend) {
      const entry = element(legend, "span");
      const surface = new CanvasSurface(element(entry, "canvas"), SAMPLE, {
        ...this.page,
        density: this.page.density * place.unit,
      });
      const sample = { left: 2, top: 0, width: SAMPLE[0] - 4, height: SAMPLE[1], zoom: 1, unit: 1 };
      for (const mark of key.marks) paintMark(surface, mark, sample);
      entry.append(key.label);
    }
  }

  /** @param {number} i @returns {Pair} */
  sizeOf(i) {
    const [{ left, top, width, height, unit }, { margins }] = [this.fits[i].place, this.panels[i]];
    return [
      Math.floor(left + width + unit * margins[1]),
      Math.ceil(top + height + unit * margins[3]),
    ];
  }

  /** @param {number} share How far the gliding marks have come. */
  paint(share) {
    this.now = new Map();
    this.panels.forEach((panel, i) => {
      const where = (/** @type {Mark} */ mark) => {
        const places = placesOf(mark);
        if (!mark.glide) return places;
        const from = this.from.get(i + mark.glide);
        for (let j = 0; from && share < 1 && j < places.length; j++) {
          const start = from[Math.min(j, from.length - 2 + (j % 2))]; // a trail grows from its end
          if (Number.isFinite(start)) places[j] = start + share * (places[j] - start);
        }
        this.now.set(i + mark.glide, places);
        return places;
      };
      const surface = new CanvasSurface(this.canvases[i], this.sizeOf(i), this.page);
      paintPanel(surface, panel, this.marks[i], this.fits[i].place, where);
    });
  }

  /** Where a pointer is, in fractions of a panel's plot. @type {(i: number, event: MouseEvent) => Pair} */
  locate(i, { clientX, clientY }) {
    const [box, { left, top, width, height }] = [
      this.canvases[i].getBoundingClientRect(),
      this.fits[i].place,
    ];
    const [x, y, across, up] = this.panels[i].plot ?? [0, 0, 1, 1];
    return [
      ((clientX - box.left - left) / width - x) / across,
      (1 - (clientY - box.top - top) / height - y) / up,
    ];
  }
}
