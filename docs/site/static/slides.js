// A notebook's cells are not written to a slide's size. A full slide shrinks as far as is legible;
// past that it scrolls, and the key for "next" scrolls it to its end before it moves on.
const SMALLEST = 0.7;

for (const slide of document.querySelectorAll("section section")) {
  const sheet = Object.assign(document.createElement("div"), { className: "sheet" });
  sheet.append(...slide.childNodes);
  slide.append(sheet);
}

// Opening an answer is a step of its own, so a clicker can do it.
for (const answer of document.querySelectorAll("details")) {
  answer.after(Object.assign(document.createElement("span"), { className: "fragment opens" }));
}

function fit(slide) {
  const sheet = slide.firstChild;
  const folded = slide.querySelectorAll("details:not([open])");
  const tooWide = (x) => x.scrollWidth > x.clientWidth + 1;
  const tooBig = () =>
    slide.scrollHeight > slide.clientHeight ||
    [...slide.querySelectorAll(".jp-OutputArea, math")].some(tooWide);
  folded.forEach((x) => (x.open = true));
  for (let percent = 100; percent >= 100 * SMALLEST; percent -= 2) {
    sheet.style.zoom = percent / 100;
    if (!tooBig()) break;
  }
  folded.forEach((x) => (x.open = false));
}

function follow() {
  for (const step of Reveal.getCurrentSlide().querySelectorAll(".opens")) {
    step.previousElementSibling.open = step.classList.contains("visible");
  }
}

function next() {
  const slide = Reveal.getCurrentSlide();
  const shown = [...slide.querySelectorAll(".jp-Cell")].filter((x) => !x.closest(".fragment:not(.visible)"));
  const below = shown.at(-1).getBoundingClientRect().bottom - slide.getBoundingClientRect().bottom;
  const before = slide.scrollTop;
  if (below > 1) slide.scrollTop += 0.8 * slide.clientHeight;
  if (slide.scrollTop === before) Reveal.next();
}

for (const event of ["ready", "slidechanged"]) {
  Reveal.on(event, ({ currentSlide }) => (fit(currentSlide), follow()));
}
for (const event of ["fragmentshown", "fragmenthidden"]) Reveal.on(event, follow);

Reveal.initialize({
  width: 1280,
  height: 680,
  margin: 0.1,
  center: false,
  hash: true,
  navigationMode: "linear",
  slideNumber: "c/t",
  transition: "none",
  scrollActivationWidth: null,
  keyboard: { 32: next, 34: next, 39: next, 40: next }, // Space, Page Down, right and down
});
