// The front end of every explorer. Python draws each frame, controls included; this puts it on
// the page and sends back what the student does. It knows no measure.

const PATIENCE = 1000; // ms without an answer, after which the numbers on show may be false
const REST = 300; // ms without a move, after which a notebook redraws its saved picture
const DOUBLE_TAP = 400; // ms
const WAITING = "Waiting for Python. If no cell is running, run this cell again.";
const ACTIVE = ".jp-mod-active";
const OWN_KEYS = "data-lm-suppress-shortcuts";
const TOKENS = /<\/?\w+( [\w-]+="[^"<>]*")*\/?>|[^<>]+/g; // of HTML as we write it
const SHAPE = /<\/?\w+|>(?=[^<])| data-name="[^"]*"/g;

const pause = (ms) => new Promise((done) => setTimeout(done, ms));
const identity = (node) => `${node.nodeName} ${node.dataset?.name}`;
const isNode = (token) => !token.startsWith("</"); // an opening tag, or a text
const parse = (html) => Object.assign(document.createElement("template"), { innerHTML: html }).content;

/** Give a node the text, or the attributes, of another. */
function copy(old, node) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    old.data = node.textContent;
    return;
  }
  for (const name of old.getAttributeNames()) {
    if (!node.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of node.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
}

/** Most moves add or remove no node. Then only what changed is parsed, which is much quicker. */
function retouch(parent, before, after) {
  const [oldShape, shape] = [before, after].map((html) => String(html.match(SHAPE)));
  if (oldShape !== shape || after.replace(TOKENS, "")) return false;
  const [old, wanted] = [before, after].map((html) => (html.match(TOKENS) ?? []).filter(isNode));
  const nodes = [];
  for (const walker = document.createTreeWalker(parent); walker.nextNode(); ) {
    if (walker.currentNode.nodeName !== "TBODY") nodes.push(walker.currentNode); // the parser adds it
  }
  if (nodes.length !== wanted.length || old.length !== wanted.length) return false;
  const changed = [...wanted.keys()].filter((i) => wanted[i] !== old[i]);
  // Inside SVG, a <g> can carry any attribute and any text.
  const carry = (x) => (x[0] === "<" ? x.replace(/<\w+(.*?)\/?>/s, "<g$1></g>") : `<g>${x}</g>`);
  const carriers = parse(`<svg>${changed.map((i) => carry(wanted[i])).join("")}`).firstChild.children;
  for (const [k, i] of changed.entries()) copy(nodes[i], carriers[k]);
  return true;
}

/** Make the children of `parent` like those of `next`. What stays keeps its focus and its drag. */
function patch(parent, next) {
  const wanted = [...next.childNodes];
  const present = [...parent.childNodes];
  for (const [i, node] of wanted.entries()) {
    const old = present[i];
    if (!old) parent.append(node);
    else if (identity(old) !== identity(node)) old.replaceWith(node);
    else if (!old.isEqualNode(node)) {
      copy(old, node);
      patch(old, node);
    }
  }
  for (const extra of present.slice(wanted.length)) extra.remove();
}

/** Slide an element from where it was to where it is. */
function glide(element, from) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const to = element.getBoundingClientRect();
  const zoom = to.width / element.offsetWidth; // a slide is scaled
  const start = `${(from.left - to.left) / zoom}px ${(from.top - to.top) / zoom}px`;
  element.animate({ translate: [start, "0 0"] }, { duration: 300, easing: "ease-out" });
}

/** Run All leaves JupyterLab at the last cell. The first explorer takes the reader back. */
async function returnToStart(view, el) {
  const cells = () => [...(el.closest(".jp-Notebook")?.querySelectorAll(".jp-Cell") ?? [])];
  // The cells come onto the page one by one, and JupyterLab jumps only when the last is there.
  for (let jumped = false; !jumped && !view.closed; await pause(100)) {
    jumped = el.isConnected && (!cells().length || cells().some((cell) => cell.matches(ACTIVE)));
  }
  const isFirst = el.closest(".jp-Notebook")?.querySelector(".pt-live, .pt-still") === view.root;
  const ranAlone = cells().slice(-2).some((cell) => cell.contains(el));
  if (!isFirst || ranAlone || !cells().at(-1).matches(ACTIVE)) return;
  const [first] = cells();
  first.blur(); // only a new focus makes a cell the active one
  first.focus();
  first.scrollIntoView();
}

/** The second half of a double tap must not press whatever has taken the button's place. */
function guardAgainstDoubleTap(first, button) {
  const { name } = button.dataset;
  const swallow = (event) => {
    const near = Math.hypot(event.clientX - first.clientX, event.clientY - first.clientY) < 24;
    const double = event.detail > 1 || (near && event.pointerType === "touch");
    if (!double || event.target.closest("[data-name]")?.dataset.name === name) return;
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener("click", swallow, { capture: true, signal: AbortSignal.timeout(DOUBLE_TAP) });
}

/** One explorer on the page. One message is in flight at a time, so a drag cannot pile up. */
class View {
  waiting = []; // messages not yet sent
  sent = null;
  html = ""; // what is on show

  constructor(model, el) {
    this.model = model;
    el.innerHTML = `<div class="pt-live"><div class="pt-note" role="status"></div>
      <fieldset role="none"></fieldset><style></style></div>`;
    this.root = el.firstChild;
    [this.note, this.body] = this.root.children;
    if (model.get("key")) this.root.lastChild.append(`.pt-${model.get("key")} { display: none }`);
    for (const type of ["input", "click", "keydown", "pointerdown", "pointermove", "pointerup"]) {
      this.body.addEventListener(type, (event) => (this[type] ?? this.point).call(this, event));
    }
  }

  find(name) {
    return [...this.body.querySelectorAll(`[data-name="${CSS.escape(name)}"]`)].at(-1);
  }

  /** Queue a move. Of the places that a box or a handle goes through, only the last matters. */
  move(name, text, replaces = false) {
    if (!this.waiting.at(-1)?.moves) this.waiting.push({ moves: [] });
    const { moves } = this.waiting.at(-1);
    if (replaces && moves.at(-1)?.[0] === name) moves.pop();
    moves.push([name, text]);
    this.send();
  }

  async input({ target }) {
    const { name } = target.dataset;
    const ticked = target.checked ? "True" : "False";
    const text = target.type === "checkbox" ? ticked : target.value;
    if (!target.files) return this.move(name, text, true);
    for (const file of [...target.files]) {
      this.waiting.push({ file: [name, file.name], buffers: [await file.arrayBuffer()] });
    }
    target.value = ""; // so that the same file, corrected, can be chosen again
    this.send();
  }

  send() {
    if (this.sent || !this.waiting.length) return;
    const { buffers, ...message } = this.waiting.shift();
    this.sent = { ...message, id: String(Math.random()) };
    this.root.ariaBusy = "true";
    this.later(PATIENCE, () => this.repeat(PATIENCE));
    this.model.send(this.sent, undefined, buffers);
  }

  /** A message can be lost, as with a broken connection. Python acts on each id only once. */
  repeat(delay) {
    this.say(this.model.get("waiting") ?? WAITING, true);
    this.later(delay, () => this.repeat(2 * delay));
    this.model.send({ id: this.sent.id, moves: this.sent.moves, again: true });
  }

  later(delay, action) {
    clearTimeout(this.timer);
    this.timer = setTimeout(action, delay);
  }

  say(words, stale) {
    if (this.note.textContent !== words) this.note.textContent = words;
    this.body.classList.toggle("pt-stale", stale);
  }

  hear() {
    const frame = this.model.get("frame");
    const ours = frame.id === this.sent?.id;
    if (ours) {
      this.sent = null;
      this.later(REST, () => this.model.send({ rest: true }));
      this.send(); // first, so that Python draws the next frame while this one is shown
    }
    this.show(ours ? frame.focus : null);
    if (!this.sent) this.afterwards?.();
  }

  show(focus) {
    const { body } = this;
    const { html, note } = this.model.get("frame");
    const active = body.contains(document.activeElement) ? document.activeElement : null;
    const caret = active?.selectionStart;

    // A drag is smooth by itself, and a transition would only trail behind it.
    body.classList.toggle("pt-smooth", performance.now() - this.shownAt > REST);
    this.shownAt = performance.now();
    if (!retouch(body, this.html, html)) patch(body, parse(html));
    this.html = html;
    this.fill();
    this.root.ariaBusy = String(Boolean(this.sent));
    this.say(note ?? "", false);

    const lost = active && (!active.isConnected || active.disabled);
    if (focus || lost) this.focus(focus ?? active.dataset.name, focus ? null : caret);
    if (focus && this.find(focus)?.matches(".pt-case")) glide(this.find(focus), this.pressed);
  }

  /** Set each control as Python has it, unless the student has moved it since. */
  fill() {
    const since = new Map([this.sent, ...this.waiting].flatMap((message) => message?.moves ?? []));
    for (const control of this.body.querySelectorAll("[data-text]")) {
      const text = since.get(control.dataset.name) ?? control.dataset.text;
      if (control.type === "checkbox") control.checked = text === "True";
      else if (control.value !== text) control.value = text;
    }
  }

  focus(name, caret) {
    const choices = [this.find(name), this.find("landing"), this.body.querySelector(":enabled")];
    const control = choices.find((choice) => choice && !choice.disabled);
    control?.focus();
    if (caret && control?.type === "text") control.setSelectionRange(caret, caret);
  }

  keydown(event) {
    const { key, target } = event;
    const { name, enter } = target.dataset;
    if (key === "Escape" || (key === "Enter" && event.shiftKey)) return this.leave(event);
    // A control has the keyboard to itself, except that the notebook can still be saved.
    if (name) target.toggleAttribute(OWN_KEYS, !(key === "s" && (event.ctrlKey || event.metaKey)));
    if (key === "Enter" && enter && !event.isComposing) this.move(enter, "");
    const step = { ArrowUp: "1", ArrowDown: "-1" }[key];
    if (step && target.inputMode) {
      event.preventDefault();
      this.move(`${name}:step`, step);
    }
  }

  /** Give the keyboard back to the notebook's cell, and Shift+Enter with it, once Python is done. */
  leave(event) {
    const cell = this.root.closest(".jp-Cell, .cell");
    event.preventDefault();
    event.stopPropagation();
    event.target.blur();
    cell?.focus({ preventScroll: true });
    if (event.key === "Escape") return;
    this.afterwards = () => {
      this.afterwards = null;
      cell?.dispatchEvent(new KeyboardEvent("keydown", event));
    };
    if (!this.sent) this.afterwards();
  }

  click(event) {
    const button = event.target.closest("button[data-name]");
    this.pressed = button?.getBoundingClientRect() ?? this.pressed;
    if (button) this.move(button.dataset.name, "");
    if (button && !button.matches(".pt-case")) guardAgainstDoubleTap(event, button);
    // Jupyter opens a link to a notebook only in an ordinary output, such as the hidden picture.
    const link = event.target.closest("a");
    const place = [...this.body.querySelectorAll("a")].indexOf(link);
    const twin = document.querySelectorAll(`.pt-${this.model.get("key")} a`)[place];
    if (!twin || twin.text !== link.text) return;
    event.preventDefault();
    twin.click();
  }

  point(event) {
    const { type, clientX: x, clientY: y } = event;
    const picture = event.target.closest("[data-drag]");
    if (!picture) return;
    const { left, width } = picture.getBoundingClientRect();
    const along = (x - left) / width;
    if (type === "pointerdown" && event.button === 0) {
      picture.setPointerCapture(event.pointerId);
      this.finger = event.pointerType === "touch" ? { x, y } : null;
      this.grip = picture.dataset.held ? picture.dataset.held - along : 0;
    }
    if (!picture.hasPointerCapture(event.pointerId)) return;
    // Until a finger lifts or goes sideways, it may be scrolling the page.
    const { finger } = this;
    if (finger && type !== "pointerup" && Math.abs(x - finger.x) <= Math.abs(y - finger.y)) return;
    this.finger = null;
    this.move(picture.dataset.drag, String(along + this.grip), true);
  }
}

function render({ model, el }) {
  const view = new View(model, el);
  const hear = () => view.hear();
  model.on("change:frame", hear);
  view.show();
  returnToStart(view, el);
  return () => {
    view.closed = true;
    clearTimeout(view.timer);
    model.off("change:frame", hear);
  };
}

export default { render };
