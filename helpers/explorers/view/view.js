// An explorer in the page. Nothing is computed here.
//
// Python's state carries the frame to show now. The view then asks for the other frames, nearest
// first, so that stepping never waits for Python. A state with all of them needs no Python at all.

import { decode, element, layersOf, Picture, viewportOf } from "../../figures/painters/picture.js";
import { posterCanvas, posterSvg } from "../../figures/painters/poster.js";
import { addControl } from "./controls.js";
import { download } from "./download.js";
import { claimKeys } from "./keys.js";
import { Link, newId } from "./link.js";

const QUIET_MS = 60; // nothing is fetched ahead until the settings have come to rest
const FETCH_AHEAD = 100;
const CLICK_PIXELS = 7; // a press that moves less than this is a click

const ICONS = {
  back: "M4 3h2v10H4zM13 3v10L6 8z",
  forward: "M10 3h2v10h-2zM3 3v10l7-5z",
  play: "M4 2v12l10-6z",
  pause: "M4 3h3v10H4zM9 3h3v10H9z",
};

const STATUS = {
  ready: "",
  busy: "Working…",
  slow: "Python has not answered yet. It may be busy with another cell.",
  starting: "Python is starting…",
  absent: "",
  stopped: "Python has stopped. Run this cell again to use the settings.",
};

/** @param {HTMLElement} button @param {keyof typeof ICONS} icon @param {string} label */
function setIcon(button, icon, label) {
  button.innerHTML = `<svg viewBox="0 0 16 16" aria-hidden="true"><path d="${ICONS[icon]}"/></svg>`;
  button.title = button.ariaLabel = label;
}

/** A page finds this as `player` on the element of class "explorer". docs/explorers.md lists its uses. */
class Player {
  /** @type {Map<number, Frame>} */ frames = new Map();
  /** @type {Record<string, (value: Value) => void>} */ setters = {};
  /** @type {{id: string, panel: number, path: Pair[], x: number, y: number} | null} */ drag = null;
  step = 0;
  told = 0; // the step that Python last heard of
  focused = ""; // the setting whose next values Python should prepare
  /** @type {Map<Value, Preview>} */ previews = new Map();
  previewsFor = ""; // the situation that they hold for
  prepared = false; // whether Python has no more of them to give
  previewing = false; // whether the reader's last choice was among them
  resting = false;
  visible = false;
  failed = false;

  /** @param {Model} model @param {HTMLElement} el */
  constructor(model, el) {
    /** @type {ExplorerState} */
    this.state = model.get("state");
    const root = (this.root = Object.assign(element(el, "div", "explorer"), { player: this }));
    this.settings = element(root, "fieldset", "explorer-settings", { "aria-label": "Settings" });

    this.settings.addEventListener("focusout", () => (this.focused = ""));

    const bar = element(root, "div", "explorer-bar");
    const buttons = element(bar, "div", "explorer-buttons");
    /** @type {(icon: keyof typeof ICONS, label: string, action: () => unknown) => HTMLElement} */
    const button = (icon, label, action) => {
      const made = element(buttons, "button", `explorer-${icon}`, { type: "button" });
      setIcon(made, icon, label);
      made.onclick = action;
      return made;
    };
    button("back", "Step back", () => this.advance(-1));
    this.playButton = button("play", "Play", () => this.togglePlay());
    button("forward", "Step forward", () => this.advance(1));
    const label = element(bar, "label", "explorer-steps");
    element(label, "span").textContent = this.state.label;
    this.slider = element(label, "input", "explorer-slider", {
      type: "range",
      min: 0,
      autocomplete: "off",
    });
    this.slider.oninput = () => this.advance(this.slider.valueAsNumber - this.step);
    this.readout = element(bar, "div", "explorer-readout");

    this.error = element(root, "div", "explorer-error", { role: "alert" });
    const stage = element(root, "div", "explorer-stage");
    this.picture = new Picture(stage, () => this.spareHeight());
    this.pictures = this.picture.root;
    this.pictures.classList.add("explorer-pictures");
    this.pictures.tabIndex = 0;
    this.pictures.onkeydown = (event) => this.onKey(event);
    for (const type of /** @type {const} */ ([
      "pointerdown",
      "pointermove",
      "pointerup",
      "pointercancel",
    ])) {
      this.pictures.addEventListener(type, (event) => this.onPointer(event));
    }
    this.status = element(stage, "div", "explorer-status", { role: "status" });
    const foot = element(root, "div", "explorer-foot");
    this.caption = element(foot, "div", "explorer-caption", { "aria-live": "polite" });
    this.addSaveButtons(foot);

    this.link = new Link(model, this);
    root.onpointerenter = () => this.link.check(); // a kernel that is shut down says nothing
    model.on("change:state", () => this.load(model.get("state")));
    this.releaseKeys = claimKeys(this.root);
    this.observer = new IntersectionObserver((entries) => {
      this.visible = entries[entries.length - 1].isIntersecting;
      this.link.next();
    });
    this.observer.observe(this.pictures);
    this.step = this.state.step;
    this.load(this.state);
  }

  close() {
    this.pause();
    this.visible = false;
    this.observer.disconnect();
    this.picture.close();
    this.releaseKeys();
  }

  /** What the window has left, once the controls and the caption are in view. @returns {number} */
  spareHeight() {
    const page = viewportOf(this.root);
    this.caption.style.minHeight = "";
    return page.clientHeight - (this.root.offsetHeight - this.pictures.offsetHeight) - 24;
  }

  // State

  /** @param {ExplorerState} state */
  load(state) {
    const before = this.state;
    this.state = state;
    if (state.scene.id !== before.scene.id) this.frames = new Map();
    // The same settings may come again because the data has changed.
    if (JSON.stringify(state.values) === JSON.stringify(before.values)) this.previewsFor = "";
    this.addFrames(state.frames);
    // Keep steps that Python has not heard of: taken while it worked, or in a recording of it.
    const stepped = this.step !== (state.turn ? this.told : before.step);
    this.step = Math.min(stepped ? this.step : state.step, this.last);
    this.told = state.step;
    this.failed = this.resting = this.prepared = false;
    this.link.dragOn();
    this.error.textContent = "";
    if (state === before || JSON.stringify(state.controls) !== JSON.stringify(before.controls)) {
      this.addControls();
    }
    for (const [name, value] of Object.entries(state.values)) {
      if (!this.link.isSetting(name)) this.setters[name](value);
    }
    this.root.classList.toggle("explorer-has-gif", state.formats.includes("gif"));
    if (!(this.previewing && this.link.isSetting(this.focused))) this.show(0);
    clearTimeout(this.restTimer);
    this.restTimer = setTimeout(() => {
      this.resting = true;
      this.link.next();
    }, QUIET_MS);
  }

  addControls() {
    this.settings.replaceChildren();
    for (const control of this.state.controls) {
      const { name } = control;
      this.setters[name] = addControl(this.settings, control, (value) => this.choose(name, value));
      for (const type of ["focusin", "pointerenter"]) {
        this.settings.lastElementChild?.addEventListener(type, () => {
          this.focused = name;
          this.link.next();
        });
      }
    }
  }

  /** @param {string} name @param {Value} value */
  choose(name, value) {
    this.focused = name;
    const preview = this.previewsFor === this.situation() && this.previews.get(value);
    this.previewing = Boolean(preview);
    if (preview) this.present(preview.scene, preview.step, preview.frame, 0);
    this.link.ask({ kind: "set", values: { [name]: value } });
  }

  /** Previews of one setting hold while the others, and the step, stay as they are. */
  situation() {
    return JSON.stringify([this.focused, this.step, { ...this.state.values, [this.focused]: 0 }]);
  }

  /** @param {Record<number, Frame>} frames */
  addFrames(frames) {
    for (const [step, frame] of Object.entries(frames)) {
      if (!this.frames.has(Number(step))) this.frames.set(Number(step), frame);
    }
  }

  /** The settings and the step, as JSON for `restore`. */
  snapshot() {
    return { values: this.state.values, step: this.step };
  }

  /** @param {{values: Record<string, Value>, step: number}} snapshot */
  restore({ values, step }) {
    const known = Object.entries(values).filter(([name]) => name in this.state.values);
    if (known.every(([name, value]) => value === this.state.values[name])) this.goTo(step, 0);
    else this.link.ask({ kind: "set", values: Object.fromEntries(known), goTo: step });
  }

  // Steps

  get last() {
    return this.state.scene.steps.length - 1;
  }

  /** Returns false if there is no such step. @param {number} step */
  goTo(step, glide = Infinity) {
    if (step < 0 || step > this.last) return false;
    this.step = step;
    this.show(glide);
    return true;
  }

  /** Returns false at either end. @param {number} by */
  advance(by) {
    this.pause();
    this.focused = "";
    return this.goTo(this.step + by);
  }

  togglePlay() {
    if (this.timer) return this.pause();
    const pace = 1000 * this.state.scene.seconds;
    setIcon(this.playButton, "pause", "Pause");
    const next = () => {
      if (this.frames.has(this.step)) this.goTo(this.step + 1, pace);
      if (this.step === this.last) this.pause();
    };
    this.timer = setInterval(next, pace);
    if (this.step === this.last) this.goTo(0, 0);
    else next();
  }

  pause() {
    if (!this.timer) return;
    clearInterval(this.timer);
    this.timer = undefined;
    setIcon(this.playButton, "play", "Play");
  }

  /** @param {number} glide The most milliseconds that marks may take to reach their places. */
  show(glide) {
    this.present(this.state.scene, this.step, this.frames.get(this.step), glide);
  }

  /** @type {(scene: ExplorerState["scene"], step: number, frame: Frame | undefined, glide: number) => void} */
  present(scene, step, frame, glide) {
    this.slider.max = String(scene.steps.length - 1);
    this.slider.value = String(step);
    this.readout.textContent = this.slider.ariaValueText = scene.steps[step];
    if (!frame) return this.link.next();
    const done = () => {
      this.caption.textContent = frame.caption;
      this.picture.canvases.forEach((canvas, panel) => {
        canvas.classList.toggle("explorer-draggable", scene.draggable.includes(panel));
      });
      this.pictures.dataset.frame = `${scene.id}:${step}`;
      requestAnimationFrame(() => setTimeout(() => this.afterShowing()));
    };
    this.picture.show(scene, frame, { glide, done });
    this.pictures.dataset.loading = "true";
  }

  afterShowing() {
    // A caption may grow, but not shrink, so that the page below it stays put.
    if (this.caption.offsetHeight) this.caption.style.minHeight = `${this.caption.offsetHeight}px`;
    this.decodeAhead();
    this.root.dispatchEvent(new Event("explorer-change", { bubbles: true }));
    this.link.next();
  }

  decodeAhead() {
    for (const step of [this.step - 1, this.step + 1]) decode(this.frames.get(step)?.marks ?? []);
  }

  // Keys and the pointer

  /** @param {KeyboardEvent} event */
  onKey(event) {
    const action = {
      ArrowLeft: () => this.advance(-1),
      ArrowRight: () => this.advance(1),
      Home: () => this.advance(-this.step),
      End: () => this.advance(this.last - this.step),
      " ": () => this.togglePlay(),
    }[event.key];
    if (!action || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    event.stopPropagation();
    action();
  }

  /** @param {PointerEvent} event */
  onPointer(event) {
    const panel = this.picture.canvases.findIndex((canvas) => canvas === event.target);
    if (panel < 0 || !event.isPrimary || this.settings.disabled) return;
    const [{ draggable, hoverable }, at, drag] = [
      this.state.scene,
      this.picture.locate(panel, event),
      this.drag,
    ];
    if (event.type === "pointerdown" && event.button === 0 && draggable.includes(panel)) {
      this.picture.canvases[panel].setPointerCapture(event.pointerId);
      this.drag = { id: newId(), panel, path: [at], x: event.clientX, y: event.clientY };
      this.pause();
    } else if (drag && event.type === "pointermove") {
      const moved = Math.hypot(event.clientX - drag.x, event.clientY - drag.y);
      if (drag.path.length === 1 && moved < CLICK_PIXELS) return;
      drag.path.push(at);
      this.link.ask({ kind: "pointer", panel, path: drag.path, drag: drag.id });
    } else if (drag) {
      this.drag = null;
      if (event.type !== "pointerup" || drag.path.length > 1) return;
      this.link.ask({ kind: "pointer", panel, path: drag.path, drag: drag.id });
    } else if (
      event.type === "pointermove" &&
      hoverable.includes(panel) &&
      this.link.python === "ready"
    ) {
      this.link.ask({ kind: "pointer", panel, path: [at] });
    }
  }

  // Saving

  /** @param {HTMLElement} parent */
  addSaveButtons(parent) {
    const group = element(parent, "div", "explorer-save");
    group.append("Save");
    for (const format of ["gif", "png", "svg"]) {
      const title = format === "gif" ? "Save every step" : "Save this picture";
      const button = element(group, "button", `explorer-${format}`, { type: "button", title });
      button.textContent = format.toUpperCase();
      button.onclick = () => this.save(format);
    }
  }

  /** @param {string} format */
  save(format) {
    const [name, caption] = [`${this.state.name}.${format}`, this.caption.textContent ?? ""];
    if (this.link.python === "ready" && this.state.formats.includes(format)) {
      this.link.ask({ kind: "save", format });
    } else if (format === "svg") {
      download([posterSvg(this.picture, caption)], name);
    } else if (format === "png") {
      posterCanvas(this.picture, caption).toBlob((file) => file && download([file], name));
    }
  }

  // What the link needs

  position() {
    this.told = this.step;
    return { scene: this.state.scene.id, step: this.step };
  }

  lacksFrame() {
    return !this.frames.has(this.step) && !this.failed;
  }

  /** @returns {ExplorerRequest | undefined} */
  errand() {
    const ahead = this.resting && this.visible && !this.failed && !this.drag;
    if (ahead && !this.lacksFrame() && this.focused) {
      if (this.previewsFor !== this.situation()) {
        [this.previews, this.previewsFor, this.prepared] = [new Map(), this.situation(), false];
      }
      if (!this.prepared) {
        this.prepared = true; // unless a preview comes back
        return { kind: "prepare", name: this.focused, known: [...this.previews.keys()] };
      }
    }
    const steps = this.lacksFrame() ? [this.step] : [];
    for (let away = 1; ahead && away <= FETCH_AHEAD; away++) {
      const near = [this.step + away, this.step - away];
      steps.push(
        ...near.filter((step) => step >= 0 && step <= this.last && !this.frames.has(step)),
      );
    }
    if (steps.length) return { kind: "frames", steps };
    return this.told === this.step ? undefined : { kind: "step" };
  }

  /** @param {ExplorerRequest} request @param {Reply} reply @param {DataView<ArrayBuffer>[]} files */
  onReply(request, reply, files) {
    if (reply.error) {
      this.error.textContent = reply.error;
      this.failed ||= request.kind === "frames";
    } else if (request.kind === "save") {
      download(files, `${this.state.name}.${request.format}`);
    } else if (reply.preview) {
      const { value, scene, frame } = reply.preview;
      this.previews.set(value, reply.preview);
      this.prepared = false;
      decode(layersOf(scene, frame).marks, this.picture.marks);
    } else if (request.kind === "frames" && reply.scene === this.state.scene.id) {
      const waiting = this.lacksFrame();
      this.addFrames(reply.frames ?? {});
      if (waiting) this.show(Infinity);
      else this.decodeAhead();
    }
  }

  /** @param {keyof typeof STATUS} status */
  onStatus(status) {
    // Nobody need hear that Python is starting until they wait for it.
    const words = status === "starting" && !this.link.since ? "" : STATUS[status];
    if (this.status.textContent !== words) this.status.textContent = words;
    if (this.root.dataset.python !== status) {
      this.root.dataset.python = status;
      this.settings.disabled = status === "absent" || status === "stopped";
    }
    this.pictures.dataset.loading = String(Boolean(this.link.out) || !this.resting);
  }
}

export default {
  /** @param {{model: Model, el: HTMLElement}} widget */
  render({ model, el }) {
    const player = new Player(model, el);
    return () => player.close();
  },
};
