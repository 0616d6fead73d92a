// Opens a figure at its full size. Shrunk to a phone's width, its labels are too small to read.

const viewer = document.createElement("dialog");
viewer.className = "figure-viewer";
viewer.ariaLabel = "The figure at full size";
viewer.innerHTML = `
  <form method="dialog"><button>Close</button></form>
  <div class="scroll-frame"><div class="picture" tabindex="0" autofocus><img></div></div>`;
viewer.addEventListener("click", ({ target }) => {
  const onScrollbar = target.matches(".picture");
  if (!onScrollbar) viewer.close();
});
// Sphinx takes Escape for itself, to clear the marks of a search, unless it never hears the key.
viewer.addEventListener("keydown", (event) => event.stopPropagation());

function enlarge(image) {
  Object.assign(viewer.querySelector("img"), { src: image.src, alt: image.alt });
  viewer.showModal();
  viewer.querySelector(".picture").scrollTo(0, 0);
}

for (const image of document.querySelectorAll(".bd-article img:not(a img)")) {
  const button = document.createElement("button");
  button.className = "enlarge";
  button.addEventListener("click", () => enlarge(image));
  image.before(button);
  button.append(image);
}
document.querySelector(".bd-article")?.append(viewer);
