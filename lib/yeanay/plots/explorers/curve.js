// P(yea) = σ(x a + b), with a slider for a and for b, and a cut point to drag.

function build(data) {
  const [EDGE, LEFT, TOP, BOTTOM] = [3, 38, 24, 224];
  const reach = Math.ceil(Math.max(8, Math.abs(data.a), Math.abs(data.b)));
  const chart = svg("svg", {
    class: "chart", height: BOTTOM + 38, role: "img",
    "aria-label": "The chance of a yea against the ideal point",
  });
  // The curve is redrawn at each move, and a touch that began on a removed node would be lost.
  const [frame, curve] = [svg("g"), svg("g", { "pointer-events": "none" })];
  const verdict = html("p", { class: "verdict", "aria-live": "polite" });
  const toY = scale(0, 1, BOTTOM, TOP);
  let width = 0, probe = -1;
  const toX = (x) => scale(-EDGE, EDGE, LEFT, width - 10)(x);
  const under = (event) =>
    clamp(scale(LEFT, width - 10, -EDGE, EDGE)(pointer(event, chart)[0]), -EDGE, EDGE);

  const slider = (name, value) => {
    const input = html("input", {
      type: "range", min: -reach, max: reach, step: 0.1, value, "aria-label": name, oninput: draw,
    });
    const shown = html("b");
    return { input, shown, box: html("label", {}, `${name} = `, shown, input) };
  };
  const sliders = [slider("Polarity a", data.a), slider("Popularity b", data.b)];
  const values = () => sliders.map(({ input }) => input.valueAsNumber);
  const set = (...pair) => {
    sliders.forEach(({ input }, n) => (input.value = pair[n]));
    draw();
  };

  const handle = svg("g", {
    class: "handle",
    ontouchmove: claim,
    onpointerdown: (event) => handle.setPointerCapture(event.pointerId),
    onpointermove: (event) => {
      if (handle.hasPointerCapture(event.pointerId)) set(values()[0], -values()[0] * under(event));
    },
  }, svg("circle", { r: 22, fill: "transparent" }),
  svg("circle", { r: 7, fill: "var(--paper)", stroke: "currentColor", "stroke-width": 2.5 }));

  function draw() {
    const [a, b] = values(), cut = -b / a, inside = Math.abs(cut) <= EDGE;
    const chance = (x) => 1 / (1 + Math.exp(-x * a - b));
    const percent = (x) => `${number(100 * chance(x), 0)}%`;
    sliders.forEach(({ shown }, n) => (shown.textContent = number(values()[n], 1)));
    verdict.textContent = (a === 0
      ? "With no polarity there is no cut point: every member has the same chance."
      : `The cut point is −b / a = ${number(cut)}${inside ? "" : ", off the chart"}. ` +
        `Members to its ${a > 0 ? "right" : "left"} are likelier to vote yea than nay.`) +
      ` A member at ${number(probe, 1)} votes yea ${percent(probe)} of the time.`;

    const xs = Array.from({ length: 241 }, (_, n) => scale(0, 240, -EDGE, EDGE)(n));
    const points = xs.map((x) => [toX(x), toY(chance(x))]).join(" ");
    const side = (y, colour) => svg("polygon", {
      points: `${toX(-EDGE)},${y} ${points} ${toX(EDGE)},${y}`, fill: colour, opacity: 0.2,
    });
    const [x, y] = [toX(probe), toY(chance(probe))];
    curve.replaceChildren(
      side(BOTTOM, data.yea), side(TOP, data.nay), svg("polyline", { points, "stroke-width": 2.5 }),
      svg("circle", { cx: x, cy: y, r: 4, fill: "currentColor" }),
      text(clamp(x, LEFT + 16, width - 24), y - 10, percent(probe), { class: "halo" }));
    handle.style.display = inside ? "" : "none";
    if (!inside) return;
    moveTo(handle, [toX(cut), toY(0.5)]);
    curve.append(
      svg("line", { x1: toX(cut), x2: toX(cut), y1: TOP, y2: BOTTOM, "stroke-dasharray": "4 3" }),
      text(clamp(toX(cut), LEFT + 20, width - 30), TOP - 8, "cut point", { class: "halo" }));
  }

  const follow = (event) => {
    probe = Math.round(10 * under(event)) / 10;
    draw();
  };
  claimSidewaysSwipes(chart);
  fill(chart, { onpointermove: follow, onclick: follow }, [frame, curve, handle]);
  onResize(chart, (pixels) => {
    width = pixels;
    frame.replaceChildren(
      ...axis(toX, -EDGE, EDGE, TOP, BOTTOM, "Ideal point x"),
      svg("line", { class: "grid", x1: LEFT, x2: width - 10, y1: toY(0.5), y2: toY(0.5) }),
      ...[0, 0.5, 1].map((p) => text(17, toY(p) + 4, `${100 * p}%`)), text(18, 10, "P(yea)"));
    draw();
  });
  const presets = { "Party line": [8, 0], "The left's bill": [-4, 2], "Nearly unanimous": [-1, 5] };
  return [
    html("div", { class: "columns" }, ...sliders.map(({ box }) => box)), chart, verdict,
    html("div", { class: "chips" }, "Try:", ...Object.entries(presets).map(
      ([name, pair]) => html("button", { onclick: () => set(...pair) }, name))),
    html("p", { class: "note" }, "Drag a slider or the cut point. Point at the chart to read it."),
  ];
}
