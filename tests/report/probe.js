// Replaces a page by what was measured of it, as JSON.
const all = (selector) => [...document.querySelectorAll(selector)];
const box = (element) => element.getBoundingClientRect();

const isPale = (element) => Number(getComputedStyle(element).color.match(/\d+/)[0]) > 128;

function leavesItsDrawing(shape) {
  const [inner, outer] = [box(shape), box(shape.closest("svg"))];
  const isOutside = inner.left < outer.left - 1 || inner.right > outer.right + 1 ||
    inner.top < outer.top - 1 || inner.bottom > outer.bottom + 1;
  return inner.width + inner.height > 0 && isOutside;
}

const facts = {
  tags: [...new Set(all("body *").map((element) => element.localName))],
  references: all("[src]:not(#probe), [href]").length,
  overflows: document.documentElement.scrollWidth > innerWidth,
  figures: all("svg").map((svg) => ({ right: box(svg).right, height: box(svg).height })),
  tables: all("table").map((table) => ({ left: box(table).left })),
  strays: all("svg :is(circle, polyline, polygon, path, text)").filter(leavesItsDrawing).length,
  dimmed: all(".listing span").filter(isPale).map((stretch) => stretch.textContent.trim()),
  cells: all("td").map((cell) => cell.textContent),
  captions: all("figcaption").map((caption) => caption.textContent),
  shapes: all("svg title").map((tip) => ({
    tip: tip.textContent,
    fill: getComputedStyle(tip.parentNode).fill,
    height: box(tip.parentNode).height,
  })),
};

// The browser would write these as entities.
const escape = (letter) => "\\u00" + letter.charCodeAt(0).toString(16);
document.body.textContent = JSON.stringify(facts).replace(/[<>&]/g, escape);
