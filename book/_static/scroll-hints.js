// Marks each edge of a box behind which there is more to see. Phones and Macs hide scrollbars,
// so without this a table cut between two digits looks complete. book.css draws the marks.

const SLACK = 1; // pixels lost to rounding

/** The element around a box that carries its marks, since anything inside would scroll away. */
function frameOf(box) {
  if (!box.parentElement.matches(".scroll-frame")) {
    const frame = document.createElement("div");
    frame.className = "scroll-frame";
    box.before(frame);
    frame.append(box);
    box.tabIndex = 0; // so that the arrow keys can scroll it
  }
  return box.parentElement;
}

function markEdges(box) {
  const hidden = box.scrollWidth - box.clientWidth;
  if (hidden > SLACK || box.parentElement.matches(".scroll-frame")) {
    const marks = frameOf(box).classList;
    marks.toggle("more-left", box.scrollLeft > SLACK);
    marks.toggle("more-right", hidden - box.scrollLeft > SLACK);
  }
}

/** Keep a box's marks right as it scrolls, and as it or its content changes size. */
function showScrolling(box) {
  // Marking may move the box into a frame, which must not happen while sizes are being reported.
  const sizes = new ResizeObserver(() => requestAnimationFrame(() => markEdges(box)));
  for (const element of [box, ...box.children]) sizes.observe(element);
  box.addEventListener("scroll", () => markEdges(box));
  window.MathJax?.startup?.promise.then(() => markEdges(box));
}

for (const box of document.querySelectorAll(".bd-article :is(div, pre, table, dt)")) {
  if (["auto", "scroll"].includes(getComputedStyle(box).overflowX)) showScrolling(box);
}
