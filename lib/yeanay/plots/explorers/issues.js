// Each member at their usual position plus their adjustment, and one member's adjustments.

function build(data) {
  const THIN = 5; // contested roll calls, below which an issue is flagged
  const [TOP, BOTTOM, ROWS] = [6, 380, 10];
  const [x, z, margin] = [data.x, data.z, data.margin].map(units);
  const everyone = [...x.keys()], thin = (k) => data.support[k] < THIN;
  const furthest = (k) => [...everyone].sort((i, j) => Math.abs(z[j][k]) - Math.abs(z[i][k]));
  // One scale for all issues, so that a small move looks small. The rarest moves stretch it only
  // while their own issue is shown.
  const stands = new Float64Array(
    everyone.flatMap((i) => z[i].slice(0, data.offered).map((v) => x[i][0] + v))).sort();
  const rare = Math.floor(stands.length / 1000);
  const common = [x[0][0], x.at(-1)[0], stands[rare], stands.at(-1 - rare)];
  let low = 0, high = 1;
  let issue = 0, chosen = data.first ?? furthest(0)[0], shown = chosen, all = false, width = 0;
  const toX = (value) => scale(low, high, 6, width - 6)(value);
  const toY = scale(0, x.length - 1, BOTTOM - 6, TOP + 6);
  const place = (i) => [toX(x[i][0] + z[i][issue]), toY(i)];
  const interval = (i, k) =>
    `${number(z[i][k] - margin[i][k])} to ${number(z[i][k] + margin[i][k])}`;

  const chart = svg("svg", {
    class: "chart", height: BOTTOM + 38,
    "aria-label": "Members' positions on this issue. The arrow keys step through the members.",
  });
  const frame = svg("g"), marker = svg("g", { "pointer-events": "none" });
  const dots = everyone.map((i) => svg("g", { class: "moves" }, dot(partyOf(data, i))));
  const support = html("p"), movers = html("div", { class: "chips movers" });
  const about = html("div", { class: "about", "aria-live": "polite" });
  const rows = html("div", { class: "rows" });
  const heading = html("p", { class: "heading" });
  const offered = data.issues.slice(0, data.offered); // the rest appear only in a member's list
  const menu = html("select", { onchange: () => setIssue(menu.selectedIndex) }, ...offered.map(
    (name, k) => html("option", {}, `${name} (${number(data.support[k], 1)} contested)`)));
  const more = html("button", { "aria-pressed": false, onclick: () => {
    more.setAttribute("aria-pressed", (all = !all));
    showMember();
  } }, `List all ${data.issues.length} issues`);
  more.hidden = data.issues.length <= ROWS;

  function setIssue(k) {
    menu.selectedIndex = issue = k;
    const inView = [...common, ...everyone.map((i) => x[i][0] + z[i][k])];
    [low, high] = [Math.min(...inView) - 0.2, Math.max(...inView) + 0.2];
    frame.replaceChildren(
      ...axis(toX, low, high, TOP, BOTTOM, "Position on this issue"),
      svg("polyline", { points: everyone.map((i) => [toX(x[i][0]), toY(i)]).join(" ") }));
    dots.forEach((node, i) => moveTo(node, place(i)));
    support.className = thin(k) ? "support warning" : "support";
    support.textContent =
      `This issue rests on ${number(data.support[k], 1)} contested roll calls' worth of votes. ` +
      (thin(k) ? "That is too few to read much into, whether members move or stay. " : "") +
      `Intervals that leave out zero: ${data.clear[k]} of ${x.length}.`;
    movers.replaceChildren("Moved most:", ...furthest(k).slice(0, 3).map((i) =>
      html("button", { onclick: () => choose(i) }, `${data.names[i]} ${signed(z[i][k])}`)));
    showMember();
  }

  function row(i, k, reach) {
    const at = (value) => `${scale(-reach, reach, 4, 96)(value)}%`, colour = partyOf(data, i)[1];
    const ends = { x1: at(z[i][k] - margin[i][k]), x2: at(z[i][k] + margin[i][k]) };
    const flag = thin(k) ? html("small", {}, `thin: ${number(data.support[k], 1)} contested`) : "";
    const button = html("button", {
      class: thin(k) ? "row thin" : "row", "aria-pressed": k === issue,
      title: `95% interval: ${interval(i, k)}`,
      onclick: () => {
        setIssue(k);
        rows.querySelector("[aria-pressed=true]").focus({ preventScroll: true });
      },
    }, html("span", {}, data.issues[k], flag), svg("svg", { width: "100%", height: 24 },
      svg("line", { class: "grid", x1: "50%", x2: "50%", y2: 24 }),
      svg("line", { ...ends, y1: 12, y2: 12 }),
      svg("circle", {
        cx: at(z[i][k]), cy: 12, r: 3.5, stroke: colour, fill: thin(k) ? "var(--paper)" : colour,
      })), html("span", {}, signed(z[i][k])));
    button.disabled = k >= data.offered;
    return button;
  }

  function showMember() {
    const i = shown, [usual, ideal, lower, upper] = x[i], [u, v] = place(i);
    const onLeft = u > width / 2;
    const [x1, x2] = [-1, 1].map((side) => toX(usual + z[i][issue] + side * margin[i][issue]));
    marker.replaceChildren(
      svg("line", { x1, x2, y1: v, y2: v }),
      svg("circle", { class: "ring", cx: u, cy: v, r: 7 }),
      text(u + (onLeft ? -8 : 8), v < 30 ? v + 20 : v - 10, data.names[i], {
        class: "halo", style: `text-anchor: ${onLeft ? "end" : "start"}; font-weight: bold`,
      }));
    about.replaceChildren(
      html("p", { class: "name" }, label(data, i)),
      html("p", {}, `Ideal point ${number(ideal)} (${number(lower)} to ${number(upper)}), ` +
        `from ${data.votes[i].toLocaleString("en")} votes. Usual position ${number(usual)}. ` +
        `Adjustment on this issue ${signed(z[i][issue])} (${interval(i, issue)}).`));
    const order = [...data.issues.keys()].sort((k, l) => Math.abs(z[i][l]) - Math.abs(z[i][k]))
      .slice(0, all ? Infinity : ROWS);
    heading.textContent = `Largest adjustments (${order.length} of ${data.issues.length} issues)`;
    const reach = Math.max(0.01, ...order.map((k) => Math.abs(z[i][k]) + margin[i][k]));
    rows.replaceChildren(...order.map((k) => row(i, k, reach)));
  }

  const preview = (i) => i !== shown && showMember((shown = i));
  const choose = (i) => preview((chosen = i));
  pickable(chart, {
    places: () => everyone.map(place), current: () => chosen, shown: () => shown, preview, choose,
  });
  onResize(chart, (pixels) => {
    width = pixels;
    setIssue(issue);
    chart.replaceChildren(frame, ...dots, marker);
  });
  const legend = partiesShown(data).map((party) => html("span", {}, swatch(party), party[0]));
  return [
    html("p", { class: "model note" }, data.model),
    html("div", { class: "columns" },
      html("label", { class: "wide" }, "Issue", menu), search(data, choose)),
    support,
    html("div", { class: "columns" },
      html("div", { class: "wide" }, html("div", { class: "chips" }, ...legend), chart, movers),
      html("div", {}, about, heading, html("p", { class: "note" },
        `Lines are 95% intervals. A thin issue, with a hollow dot, has fewer than ${THIN} ` +
        "contested roll calls: too few to read much into."), rows, html("p", {}, more))),
    html("p", { class: "note" },
      "Members are stacked in order of their usual position, on the average contested roll " +
      "call, which the line traces. Each dot is where a member would stand on a roll call " +
      "wholly about this issue. Point at a dot to see the member, and click or tap to keep them."),
  ];
}
