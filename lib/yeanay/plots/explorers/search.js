// Finding a member by name.

const UNACCENTED = { ß: "ss", ø: "o", ł: "l", đ: "d", ð: "d", ı: "i", æ: "ae", œ: "oe", þ: "th" };
const plain = (name) => name.normalize("NFKD").toLowerCase().replace(/[\p{M}'’`]/gu, "")
  .replace(/./gu, (letter) => UNACCENTED[letter] ?? letter).replace(/[^\p{L}\p{N}]+/gu, " ").trim();

const MOST_FOUND = 8;

// The members whose names hold every word typed. The whole name ranks first, then a surname, then
// a given name; and for each, a whole word ranks above its start.
function matches(typed, names, surnames) {
  const words = typed.split(" ");
  const weakness = (word, i) => [
    surnames[i].includes(` ${word} `), surnames[i].includes(` ${word}`),
    names[i].includes(` ${word} `), names[i].includes(` ${word}`), true,
  ].indexOf(true);
  const rank = (i) =>
    (names[i] === ` ${typed} ` ? -1 : words.reduce((sum, word) => sum + weakness(word, i), 0));
  return [...names.keys()].filter((i) => words.every((word) => names[i].includes(word)))
    .sort((i, j) => rank(i) - rank(j) || names[i].localeCompare(names[j]));
}

function search(data, choose) {
  const [names, surnames] = [data.names, data.surnames].map(
    (list) => list.map((name) => ` ${plain(name)} `));
  const list = html("div", { id: "found", role: "listbox", "aria-label": "Members", hidden: "" });
  let found = [], active = 0;
  const open = (shown) => {
    list.hidden = !shown;
    input.setAttribute("aria-expanded", shown);
  };
  const take = (i) => {
    input.value = "";
    open(false);
    choose(i);
  };
  const show = () => {
    list.replaceChildren(...found.map((i, n) => html("div", {
      id: `found-${n}`, role: "option", "aria-selected": n === active, onclick: () => take(i),
    }, label(data, i))));
    if (!found.length) list.append(html("div", { role: "status" }, "No member has that name."));
    input.setAttribute("aria-activedescendant", `found-${active}`);
  };
  const oninput = () => {
    found = matches(plain(input.value), names, surnames).slice(0, MOST_FOUND);
    active = 0;
    show();
    open(input.value.trim() !== "");
  };
  const onkeydown = (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.key === "Escape") open(false);
    if (list.hidden || !found.length) return;
    if (event.key === "Enter") take(found[active]);
    if (!step) return;
    event.preventDefault();
    active = clamp(active + step, 0, found.length - 1);
    show();
  };
  const input = html("input", {
    type: "search", role: "combobox", placeholder: "Type a name", autocomplete: "off",
    "aria-controls": "found", "aria-expanded": false, oninput, onkeydown, onblur: () => open(false),
  });
  list.addEventListener("mousedown", (event) => event.preventDefault()); // keeps the list open
  return html("div", { class: "search" }, html("label", {}, "Find a member", input), list);
}
