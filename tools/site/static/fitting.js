// A notebook's cells are not written to a slide's size. This deals them out over as many slides
// as they need, and gives each slide the largest text that fits. Only a single block that is
// still too tall, such as a large explorer, makes its slide scroll.
const ANSWERS = ".text details";
const SIZES = { wide: [30, 28, 26, 24, 22, 20.1], narrow: [17] }; // px; 20.1 allows for rounding
const COMFORTABLE = 22; // a slide is split before its text goes under this
const WIDTHS = { explorer: ["70%", "74%"], plot: ["54%", "64%"] }; // of a figure beside its text
const SMALL_PLOT = 445; // px; at the smallest size, it fits the first of those widths

const deck = document.querySelector(".slides");
const make = (name, className) => Object.assign(document.createElement(name), { className });
const isNarrow = () => document.body.matches(".narrow");
const isFigure = (block) => block.querySelector(".explorer:not([data-shows=ask]), .output img, .plot");
const isHeading = (block) => block.querySelector("h1, h2, h3");
const leadsOn = (block) => isHeading(block) || /(:|^Try\.)$/.test(block.textContent.trim());

/** A cell's paragraphs, tables and outputs, each in a cell of its own. */
function blocksOf(cell) {
  return [...cell.children].filter((x) => !x.matches(".setup, p:empty")).map((child, i) => {
    const block = cell.cloneNode();
    block.append(child);
    block.toggleAttribute("data-prevent-swipe", Boolean(child.querySelector(".explorer")));
    block.classList.toggle("fragment", cell.dataset.slide === "fragment" && i === 0);
    block.classList.toggle("about-code", cell.matches(".about-code") || child.matches(".highlight"));
    // Opening an answer is a step of its own, so a clicker can do it.
    if (child.matches(ANSWERS)) block.append(make("span", "fragment opens"));
    return block;
  });
}
export const images = [...deck.querySelectorAll(".output > img")];
const written = [...deck.children].map((slide) => [...slide.children].flatMap(blocksOf));
const held = new WeakMap(); // each slide's blocks

/** Put a slide's blocks in one column, or its figure beside the others. */
function arrange(slide, width) {
  const blocks = held.get(slide);
  const figure = width && blocks.find(isFigure);
  const [words, side] = slide.firstChild.children;
  const place = (parent, wanted) => {
    // A block that is moved loses the focus, so one that is in its place stays there.
    if (wanted.length !== parent.children.length || wanted.some((x) => x.parentNode !== parent)) {
      parent.replaceChildren(...wanted);
    }
  };
  slide.firstChild.className = figure ? "beside" : "";
  slide.style.setProperty("--figure-width", width);
  place(words, blocks.filter((x) => x !== figure));
  place(side, figure ? [figure] : []);
}

/** How far a slide runs past its end, with every answer open. */
function excess(slide, part = slide.firstChild) {
  const folded = slide.querySelectorAll(`${ANSWERS}:not([open])`);
  for (const answer of folded) answer.open = true;
  const blocks = [...part.querySelectorAll(".output, .formulas > div, fieldset, .text")];
  const wide = Math.max(0, ...blocks.map((x) => x.scrollWidth - x.clientWidth - 1));
  const tall = slide.firstChild.offsetTop + part.offsetHeight - slide.clientHeight;
  for (const answer of folded) answer.open = false;
  return Math.max(0, tall) + 10 * wide;
}

function widthsFor(slide) {
  const figure = held.get(slide).map(isFigure).find(Boolean);
  const hasWords = held.get(slide).filter((x) => !x.matches(".running") && !isHeading(x)).length > 1;
  if (!figure || !hasWords || isNarrow()) return [];
  if (figure.matches(".explorer")) return WIDTHS.explorer;
  // A plot takes no more room than it needs, since code is hard to read in a narrow column.
  return figure.querySelector("svg")?.width.baseVal.value < SMALL_PLOT ? WIDTHS.plot.slice(0, 1) : WIDTHS.plot;
}

const resize = (slide, size) => slide.style.setProperty("--size", size);

/** Choose the layout and the size. With `steady`, nothing moves from under the presenter's hand. */
export function fit(slide, steady = false) {
  const now = (name) => slide.style.getPropertyValue(name);
  const widths = steady ? [now("--figure-width")] : ["", ...widthsFor(slide)];
  const sizes = SIZES[isNarrow() ? "narrow" : "wide"].filter((x) => !steady || x <= now("--size"));
  const tries = sizes.flatMap((size) => widths.map((width) => ({ size, width })));
  for (const one of tries) {
    arrange(slide, one.width);
    resize(slide, one.size);
    one.excess = excess(slide);
    if (!one.excess) return;
  }
  const best = tries.reduce((a, b) => (b.excess < a.excess ? b : a));
  arrange(slide, best.width);
  resize(slide, best.size);
}

function hasRoom(slide) {
  const blocks = held.get(slide);
  const [width] = widthsFor(slide);
  if (blocks.filter((x) => x.querySelector(".explorer, .output img, .plot")).length > 1) return false;
  // A phone has no room beside an explorer, so its task and its answer scroll with it.
  if (isNarrow() && blocks.at(-1).querySelector(`.explorer:not([data-shows=ask]), ${ANSWERS}`)) return true;
  // A poll grows when it is answered, so it is not measured: the slides must not change with it.
  const poll = blocks.findIndex((x) => x.querySelector("[data-shows=ask]"));
  if (poll >= 0) return poll === blocks.length - 1 && poll <= 2 && blocks[poll - 1].matches(".running, .text");
  resize(slide, isNarrow() ? SIZES.narrow[0] : width ? SIZES.wide.at(-1) : COMFORTABLE);
  arrange(slide, width ?? "");
  return !excess(slide, slide.firstChild.firstChild);
}

function newSlide(heading, blocks) {
  const slide = deck.appendChild(make("section", ""));
  slide.appendChild(make("div", "")).append(make("div", "words"), make("div", ""));
  slide.style.cssText = "display: block; top: 0";
  const running = Object.assign(make("p", "running"), { textContent: heading });
  held.set(slide, blocks[0].querySelector("h1, h2") ? blocks : [running, ...blocks]);
  return slide;
}

/** Make the slides afresh, from the blocks that the reader has not hidden. */
export function deal() {
  const hidden = document.documentElement.dataset.code === "hide";
  let heading = "";
  deck.replaceChildren();
  for (const blocks of written) {
    let slide;
    for (const block of blocks.filter((x) => !(hidden && x.matches(".about-code")))) {
      heading = block.querySelector("h1, h2")?.textContent ?? heading;
      if (!slide) {
        slide = newSlide(heading, [block]);
        continue;
      }
      const here = held.get(slide);
      here.push(block);
      if (hasRoom(slide)) continue;
      // A figure takes its task along, an output its code, and any block the words that lead on to it.
      const start = here[0].matches(".running") ? 1 : 0;
      const partner = here.at(-2).matches(isFigure(block) ? ".text, :has(.highlight)" : ".code:has(.highlight)");
      let cut = here.length - (partner && block.matches(".code") && here.length - 2 > start ? 2 : 1);
      while (cut > start && leadsOn(here[cut - 1])) cut--;
      if (cut > start) slide = newSlide(heading, here.splice(cut));
    }
  }
  for (const slide of deck.children) arrange(slide, "");
  // The first block of a slide is never held back for a later step.
  for (const x of deck.querySelectorAll(".running + .fragment")) x.classList.remove("fragment");
}

export const firstBlock = (slide) => held.get(slide).find((x) => !x.matches(".running"));

/** The slide that shows this block, or the nearest before it. */
export function slideOf(block) {
  const all = written.flat();
  const shown = all.slice(0, all.indexOf(block) + 1).findLast((x) => x.isConnected);
  return Math.max(0, [...deck.children].indexOf(shown?.closest("section")));
}
