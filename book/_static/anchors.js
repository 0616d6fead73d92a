// Makes a link land on its target. The browser scrolls there before maths and figures above it
// have taken up their room, so we scroll again once they have.

function linkTarget() {
  return document.querySelector(".bd-article :target");
}

function land() {
  linkTarget()?.closest(".toggle-hidden")?.querySelector(".toggle-button").click();
  linkTarget()?.scrollIntoView();
}

let readerHasMoved = false;
for (const gesture of ["wheel", "touchmove", "keydown", "pointerdown"]) {
  addEventListener(gesture, () => (readerHasMoved = true), { passive: true });
}

addEventListener("hashchange", land);
addEventListener("load", async () => {
  await window.MathJax?.startup?.promise;
  await document.fonts.ready;
  // After Back or Reload, the browser returns to where the reader was.
  const [arrival] = performance.getEntriesByType("navigation");
  if (arrival.type === "navigate" && !readerHasMoved) land();
});
