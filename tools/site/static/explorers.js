// Bring a page's widgets to life. explorer.js is the very module that a notebook uses. A Widget
// stands in for anywidget's model, with worker.js in the place of the kernel. Until Python has
// started, it shows the frames that the build worked out.
import explorer from "./explorer.js";
import * as python from "./python.js";
import * as store from "./store.js";

const NO_PYTHON = "Python could not be loaded, so this is a picture. Reload the page to try again.";
const BROKEN = "This explorer has stopped, so here is its picture. Reload the page to try again.";

const { path } = document.querySelector("script[data-scenes]").dataset;

class Widget {
  listeners = [];
  early = []; // moves that wait for Python

  constructor(place) {
    this.place = place;
    this.number = Number(place.dataset.number);
    // `ready` holds the first frame, and for a question with options, the frame after each.
    Object.assign(this, JSON.parse(place.querySelector("script").textContent));
    this.isQuestion = place.dataset.shows === "ask";
    this.draft = `perfteach.draft.${this.address}`;
    this.recall();
    place.dataset.state = "starting";
    const el = Object.assign(document.createElement("div"), { className: "awake" });
    place.prepend(el);
    explorer.render({ model: this, el });
  }

  get = (name) => ({ frame: this.frame, waiting: python.STARTING })[name];
  on = (event, listener) => event === "change:frame" && this.listeners.push(listener);
  off() {}

  get stored() {
    return this.address ? store.get(...this.address) : null;
  }

  /** Take up what is stored, as far as that can be done with no Python. */
  recall() {
    this.known = this.stored;
    this.frame = Object.values(this.ready).find((x) => store.same(x.state, this.known)) ?? this.ready.reset;
  }

  show(frame) {
    this.frame = frame;
    for (const listener of this.listeners) listener();
    this.place.dispatchEvent(new Event("drawn")); // for slides.js, as is "woken"
  }

  /** What is out of view waits until the browser has painted the rest. */
  follow(frame, inView) {
    this.frame = frame;
    if (inView) this.show(frame);
    else requestAnimationFrame(() => setTimeout(() => this.show(this.frame)));
  }

  keep(frame) {
    if (this.address && !store.same(frame.state, this.known)) {
      store.put([...this.address, frame.state], ...(path ? [["place", "last", { path }]] : []));
    }
    this.known = frame.state;
    this.show(frame);
  }

  async send(message) {
    if (message.rest) return; // for a notebook, which then saves a picture
    if (!this.woken) return this.answerEarly(message);
    await this.woken;
    await this.ask("receive", message, (frame) => this.keep(frame));
  }

  answerEarly({ id, moves }) {
    if (id === this.owed) return; // explorer.js is asking again
    const name = moves.length === 1 && !this.early.length ? moves[0][0] : null;
    if (this.isQuestion && Object.hasOwn(this.ready, name) && (name === "reset" || !this.known)) {
      queueMicrotask(() => this.keep({ ...this.ready[name], id }));
      return;
    }
    this.early.push(...moves);
    this.owed = id;
    if (!this.isQuestion) return;
    this.saveDraft();
    if (moves.every(([control]) => control === "answer")) {
      // Typing changes nothing else in a question, so it need not wait.
      const next = document.createElement("template");
      next.innerHTML = this.frame.html;
      next.content.querySelector("[data-name=answer]").dataset.text = moves.at(-1)[1];
      queueMicrotask(() => this.show({ id, html: next.innerHTML }));
    }
  }

  /** An answer that Python has not yet seen outlasts a reload. */
  saveDraft() {
    try {
      if (this.early.length) sessionStorage.setItem(this.draft, JSON.stringify(this.early));
      else sessionStorage.removeItem(this.draft);
    } catch {
      // Storage is switched off, which store.js tells the reader.
    }
  }

  savedDraft() {
    try {
      return JSON.parse(sessionStorage.getItem(this.draft)) ?? [];
    } catch {
      return [];
    }
  }

  /** Python answers with this widget's frame, and those of the widgets that follow it. */
  async ask(action, value, use) {
    try {
      const { [this.number]: own, ...others } = await python.call("act", action, this.number, value);
      const inView = Object.keys(others).filter((number) => widgets[number].distance < innerHeight);
      use(own);
      for (const [number, frame] of Object.entries(others)) widgets[number].follow(frame, inView.includes(number));
    } catch (error) {
      this.fail(BROKEN, error);
    }
  }

  resume() {
    this.known = this.stored;
    return this.ask("resume", this.known, (frame) => this.show(frame));
  }

  async wake() {
    const moves = this.early.length ? this.early : this.savedDraft();
    this.place.dataset.state = "waking";
    await this.resume();
    if (moves.length) await this.ask("receive", { id: this.owed, moves }, (frame) => this.keep(frame));
    this.early = [];
    this.saveDraft();
    if (this.place.dataset.state === "waking") this.place.dataset.state = "live";
    this.place.dispatchEvent(new Event("woken"));
  }

  /** Another tab has written to the store. */
  catchUp() {
    if (store.same(this.stored, this.known)) return;
    if (this.woken) return this.resume();
    this.recall();
    this.show({ ...this.frame, focus: null });
  }

  fail(words, error) {
    console.error(error);
    this.place.querySelector(".awake")?.remove();
    this.place.dataset.state = "failed";
    this.place.querySelector(".why").textContent = words;
    this.place.dispatchEvent(new Event("woken"));
  }

  get distance() {
    return this.place.checkVisibility?.() === false ? Infinity : Math.abs(this.place.getBoundingClientRect().top);
  }
}

const widgets = {}; // by number
for (const place of document.querySelectorAll(".explorer[data-number]")) {
  widgets[place.dataset.number] = new Widget(place);
}
store.watch(() => Object.values(widgets).map((x) => x.catchUp()));

async function wakeAll(asleep) {
  try {
    await python.start();
  } catch (error) {
    for (const widget of asleep) widget.fail(NO_PYTHON, error);
    return;
  }
  // One at a time and the nearest first, so a move never waits behind the whole page.
  while (asleep.length) {
    const widget = asleep.sort((a, b) => a.distance - b.distance).shift();
    widget.woken = widget.wake();
    await widget.woken;
  }
}
if (Object.keys(widgets).length) wakeAll(Object.values(widgets));
