// Decides which cell runs when. It is Run All, put off until a cell is in sight or is needed.

import { Cell } from "./cell.js";
import { keepLesson } from "./offline.js";
import { Python } from "./python.js";
import { Status } from "./status.js";

// After so long, a cell is taken to be in an endless loop.
const SECONDS = { answer: 15, edited: 30, untouched: 300 };

export class Lesson {
  /** Python does one thing at a time. @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #alive = false;
  /** How often the reader has pressed Stop. */
  #stops = 0;
  /** Those of the cell that is running. @type {Output[]} */
  #outputs = [];
  /** @type {Set<Cell>} */
  #inSight = new Set();

  /**
   * @param {Config} config
   * @param {LessonData} data
   */
  constructor(config, data) {
    this.data = data;
    this.config = config;
    this.isServed = location.protocol !== "file:";
    this.status = new Status(() => this.#stop());
    this.python = new Python(config, (event) => this.#onEvent(event));
    if (this.isServed) this.#queue = this.#start();
    else this.status.needsHost();

    const elements = /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("main > .cell"));
    this.cells = data.cells.map((cell, at) => new Cell(cell, elements[at], this));
    for (const cell of this.cells) {
      cell.showRecorded(data.texts);
      const onSight = (/** @type {IntersectionObserverEntry[]} */ entries) => {
        if (entries.at(-1)?.isIntersecting) this.#inSight.add(cell);
        else this.#inSight.delete(cell);
        this.#catchUp();
      };
      new IntersectionObserver(onSight, { rootMargin: "200px" }).observe(cell.element);
    }
    this.recorded = this.cells.flatMap((cell) => cell.views);
    // The imports are slow, and everything waits for them.
    this.#enqueue(async () => this.cells[0] && this.#ensure(this.cells[0]));
  }

  /** Each widget's state gets the rest of its recording. @param {string} packed JSON, as gzip in base64 */
  async addRecordings(packed) {
    const { body } = await fetch(`data:;base64,${packed}`);
    const rests = await new Response(body?.pipeThrough(new DecompressionStream("gzip"))).json();
    this.recorded.forEach((view, at) => {
      if (view.isRecorded) view.set("state", { ...view.values.state, ...rests[at] });
    });
  }

  /** @param {Cell} cell */
  canBeLive(cell) {
    return this.isServed && !(cell.data.needsMatplotlib && cell.settled === cell.data.source);
  }

  /** The reader asks for a run. Earlier cells count as they now stand. @param {Cell} cell */
  run(cell) {
    if (!this.isServed) return cell.remark(this.status.text);
    const place = this.cells.indexOf(cell);
    for (const each of this.cells.slice(0, place + 1)) each.settled = each.editor.text;
    cell.remark(this.#alive ? "Running…" : "Waiting for Python…");
    cell.element.ariaBusy = "true";
    const stops = this.#stops;
    this.#enqueue(async () => {
      if (stops === this.#stops && (this.#alive || (await this.#start()))) {
        // The lesson's own code was only slow, and this cell may need it.
        const needed = this.cells.slice(0, place).filter(({ data, endless }) => !data.canWait && endless === data.source);
        for (const each of [...needed, cell]) each.ran = each.endless = null;
        await this.#ensure(cell, true);
      }
      if (!this.#alive) cell.remark(this.status.text);
      cell.element.ariaBusy = null;
    }, true);
    this.#catchUp();
  }

  /**
   * @param {Cell} cell
   * @param {import("./widgets.js").WidgetView} view
   * @param {object} message
   * @param {Uint8Array[]} buffers
   */
  send(cell, view, message, buffers) {
    this.#enqueue(async () => {
      if (view.isRecorded) await this.#ensure(cell);
      if (view.number) await this.#perform({ widget: view.number, message, buffers });
    });
  }

  /** After code was loaded from a file. */
  runAfresh() {
    for (const cell of this.cells) cell.settled = cell.editor.text;
    this.#catchUp();
  }

  /**
   * @param {() => Promise<unknown>} job
   * @param {boolean} evenWithoutPython
   */
  #enqueue(job, evenWithoutPython = false) {
    this.#queue = this.#queue.then(() => (this.#alive || evenWithoutPython) && job()).catch(reportError);
  }

  /** Like an interrupt in Jupyter, this also calls off the runs that are waiting. */
  #stop() {
    this.#stops += 1;
    for (const cell of this.cells.filter(({ element }) => element.ariaBusy)) cell.endless = cell.settled;
    this.python.stop("Stopped. Your code is kept.");
  }

  #catchUp() {
    for (const cell of this.#inSight) {
      this.#enqueue(async () => this.#inSight.has(cell) && this.#ensure(cell));
    }
  }

  async #start() {
    this.status.loading(0);
    const { error } = await this.python.start();
    this.#alive = !error;
    if (error) this.status.failed(error);
    else this.status.ready();
    for (const view of this.cells.flatMap((cell) => (this.canBeLive(cell) ? cell.views : []))) {
      if (view.isRecorded) view.set("python", error ? "stopped" : "starting");
    }
    if (!error) keepLesson(this.config, this.data.name);
    return this.#alive;
  }

  /**
   * Run the cell if it is out of date, after the earlier cells that it may need.
   * @param {Cell} cell
   * @returns {Promise<void>}
   */
  async #ensure(cell, asked = false) {
    const earlier = this.cells.slice(0, this.cells.indexOf(cell));
    for (const each of [...earlier.filter(({ data }) => !data.canWait), cell]) {
      if (each.ran === each.settled) continue;
      if (!(await this.#execute(each, asked && each === cell))) {
        return this.#alive && each !== cell ? this.#ensure(cell, asked) : undefined;
      }
    }
  }

  /**
   * Returns false if Python had to be started again.
   * @param {Cell} cell
   * @param {boolean} asked
   */
  async #execute(cell, asked) {
    const { id, source: original, usesAnswers } = cell.data;
    const source = cell.settled;
    if (source === cell.endless) {
      // The lesson's own code stands in, so that later cells find its names.
      cell.ran = source;
      cell.remark("This code was stopped, so it runs only when you ask.");
      return source === original || !(await this.#perform({ cell: id, source: original }, SECONDS.untouched)).stopped;
    }
    /** @type {Output[]} */
    const outputs = (this.#outputs = []);
    const isOwn = source === original && !usesAnswers;
    const showing = asked && this.canBeLive(cell) && setInterval(() => outputs.length && cell.show(outputs), 500);
    const task = { cell: id, source };
    const finish = (/** @type {Result} */ { error, stopped, defined }) => {
      clearInterval(showing || undefined);
      cell.ran = source;
      cell.remark("");
      if (stopped) cell.endless = source;
      if (!stopped && !this.canBeLive(cell)) {
        cell.remark("This explorer needs Matplotlib, so only its main slider works here.");
      } else if (error && isOwn && !asked && !stopped) {
        cell.remark(`This is the output from when the site was made. Here the cell fails: ${error.trim().split("\n").at(-1)}`);
        for (const view of cell.views) view.set("python", "absent");
      } else {
        cell.show(error ? [...outputs, { error }] : outputs);
      }
      for (const later of this.cells.slice(this.cells.indexOf(cell) + 1)) {
        const follows = later.data.onlyShows || later.data.usesAnswers;
        if (follows && later.data.uses.some((name) => defined.includes(name))) later.ran = null;
      }
    };
    const seconds = SECONDS[isOwn ? "untouched" : cell.data.exercise ? "answer" : "edited"];
    const result = await this.#perform(task, seconds, finish);
    return !result.stopped;
  }

  /**
   * @param {Task} task
   * @param {number} [seconds]
   * @param {(result: Result) => void} finish
   */
  async #perform(task, seconds, finish = () => {}) {
    this.status.busy(true);
    const result = await this.python.perform(task, seconds);
    this.status.busy(false);
    finish(result);
    this.#outputs = [];
    if (result.stopped) {
      this.#alive = false;
      for (const cell of this.cells) {
        cell.ran = null;
        for (const view of cell.views.filter((each) => !each.isRecorded)) {
          view.number = undefined;
          view.set("python", "starting");
        }
      }
      await this.#start();
      this.#catchUp();
    }
    return result;
  }

  /** @param {PythonEvent} event */
  #onEvent({ loaded, printed, output, widget, state, message, buffers = [] }) {
    const outputs = this.#outputs;
    if (loaded) this.status.loading(loaded);
    else if (output) outputs.push(output);
    else if (printed) {
      const last = outputs.at(-1);
      const before = last && "printed" in last && outputs.pop() ? last.printed : "";
      outputs.push({ printed: before + printed });
    } else {
      const view = this.cells.flatMap((cell) => cell.views).find((each) => each.number === widget);
      const waiting = outputs.find((each) => "number" in each && each.number === widget);
      if (message) view?.receive(message, buffers);
      else if (view) view.set("state", state);
      else if (waiting) Object.assign(waiting, { state });
    }
  }
}
