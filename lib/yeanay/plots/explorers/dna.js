// The political map, and the affinities and groups of the member under the pointer.

function build(data) {
  const [spots, affinity] = [data.places, data.affinity].map(units);
  const corners = units(data.corners.map(([, corner]) => corner));
  const parties = data.corners.map(([name]) => data.parties.find((party) => party[0] === name));
  const groups = data.history.map((history) => (history ? history.split(" → ") : []));
  const groupNames = new Map(data.groupNames);
  let chosen = data.first ?? 0, shown = chosen, offered = () => true, places = [];

  const chart = svg("svg", {
    class: "chart",
    "aria-label": "The political map. The arrow keys step through the members, starting with " +
      "those least like their party.",
  });
  const dots = spots.map((_, i) => svg("g", {}, dot(partyOf(data, i))));
  const ring = svg("circle", { class: "ring", r: 8 });
  const about = html("div", { class: "about", "aria-live": "polite" });

  function showMember() {
    const i = shown;
    moveTo(ring, places[i]);
    const bars = parties.map(([name, colour], p) => html("div", { class: "row" },
      html("span", {}, name), svg("svg", { width: "100%", height: 14 },
        svg("rect", { width: "100%", height: 14, fill: "var(--faint)", opacity: 0.4 }),
        svg("rect", { width: `${100 * affinity[i][p]}%`, height: 14, fill: colour })),
      html("span", {}, number(affinity[i][p]))));
    about.replaceChildren(
      html("p", { class: "name" }, label(data, i)),
      html("p", {}, `Affinity to each party, from ${data.votes[i].toLocaleString("en")} votes:`),
      ...bars);
    if (groups[i].length) about.append(html("p", {}, "Groups, in order of joining:"),
      html("ol", {}, ...groups[i].map((stay) => html("li", {}, stay, fullName(stay)))));
  }

  // A stay is a group's code and a date, such as "LNA (2013-03)".
  function fullName(stay) {
    const name = groupNames.get(stay.replace(/ \([\d-]+\)$/, ""));
    return name ? html("div", { class: "note" }, name) : "";
  }

  const filter = (keeps, ...words) => {
    const button = html("button", { "aria-pressed": false, onclick: () => {
      const on = offered !== keeps;
      offered = on ? keeps : () => true;
      filters.forEach((other) => other.setAttribute("aria-pressed", on && other === button));
      dots.forEach((node, i) => node.classList.toggle("dim", !offered(i)));
      if (!offered(chosen)) choose(spots.findIndex((_, i) => offered(i)));
    } }, ...words);
    return button;
  };
  const filters = partiesShown(data).map(
    (party) => filter((i) => partyOf(data, i) === party, swatch(party), party[0]));
  if (groups.some((list) => list.length > 1))
    filters.push(filter((i) => groups[i].length > 1, "Changed group"));

  const preview = (i) => i !== shown && showMember((shown = i));
  const choose = (i) => preview((chosen = i));
  pickable(chart, {
    places: () => places, current: () => chosen, shown: () => shown, offered: (i) => offered(i),
    preview, choose,
  });
  onResize(chart, (width) => {
    const radius = Math.min(width / 2 - 24, 220), heights = [...corners, ...spots].map((p) => p[1]);
    const top = Math.max(...heights), height = radius * (top - Math.min(...heights)) + 60;
    const toPixels = ([x, y]) => [width / 2 + radius * x, 30 + radius * (top - y)];
    const names = corners.map((corner, p) => {
      const [u, v] = toPixels(corner), half = 4 * parties[p][0].length;
      const inside = clamp(u + 14 * corner[0], Math.min(half, width / 2), width - half);
      return text(inside, v + (corner[1] < -0.01 ? 22 : -13), parties[p][0], {
        class: "halo", "font-weight": "bold",
      });
    });
    places = spots.map(toPixels);
    dots.forEach((node, i) => moveTo(node, places[i]));
    const outline = svg("polygon", {
      class: "grid", points: corners.map(toPixels).join(" "), fill: "#8881",
    });
    const cornerOf = (name) => toPixels(corners[parties.findIndex((party) => party[0] === name)]);
    const bands = data.alike.map((pair) => svg("polyline", {
      class: "grid alike", points: pair.map(cornerOf).join(" "), "stroke-width": 10,
    }));
    chart.setAttribute("height", height);
    chart.replaceChildren(outline, ...bands, ...[...dots].reverse(), ...names, ring);
    showMember();
  });
  return [
    html("div", { class: "chips" }, "Show only:", ...filters),
    html("div", { class: "columns" },
      html("div", { class: "wide" }, chart), html("div", {}, search(data, choose), about)),
    ...(data.alike.length ? [html("p", { class: "warning" }, data.alikeNote)] : []),
    html("p", { class: "note" },
      "Point at a member to see their DNA; click or tap to keep them. Loyal members pile up in " +
      "their party's corner, where a search finds them."),
  ];
}
