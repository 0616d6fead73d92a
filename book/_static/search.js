// Two changes to Sphinx's search: it tries other spellings, and it quotes sentences of prose.

// Endings that differ between British and American English. Each is tried both ways.
const ENDINGS = [
  ["is", "iz", "(e[drs]?|ers|ing|ations?)"], // optimiser
  ["ys", "yz", "(e[ds]?|ing)"], // analyse
  ["our", "or", "(s|ed|ing|al|hood)?"], // colour
  ["re", "er", "(s)?"], // centre
  ["red", "ered", "()"], // centred
  ["ring", "ering", "()"],
  ["ell", "el", "(ed|ing|ers?)"], // labelled
  ["ence", "ense", "(s)?"], // defence
  ["ogue", "og", "(s)?"], // catalogue
  ["mme", "m", "(s)?"], // programme
  ["gement", "gment", "(s)?"], // judgement
  ["rey", "ray", "(s)?"], // grey
  ["ths", "th", "()"], // maths
];
const SHORTEST_RESPELLED = 4; // letters, so that "or" does not find "our"
const MOST_SPELLINGS = 32;
const SNIPPET_LENGTH = 200; // characters, rounded up to whole sentences
const FEWEST_WORDS = 4; // a shorter paragraph is a label or a table's cell
const NOT_PROSE = "script, style, pre, summary, .headerlink, .caption-number, .admonition-title";
const NAVIGATION = ".toctree-wrapper, .rubric, .claim .verdict";

const stem = (word) => new Stemmer().stemWord(word);
const inBook = (word) =>
  [Search._index.terms, Search._index.titleterms].some((index) => Object.hasOwn(index, stem(word)));
const namesCode = (word) =>
  Object.entries(Search._index.objects)
    .flatMap(([path, objects]) => [...path.split("."), ...objects.map((object) => object.at(-1))])
    .some((name) => stem(name.toLowerCase()) === stem(word));

/** A word as typed, and as the book might spell it: "color" or "colour", "cut point". */
function wordSpellings(word) {
  const respelled = ENDINGS.flatMap(([british, american, rest]) => [
    word.replace(new RegExp(`${british}${rest}$`), `${american}$1`),
    word.replace(new RegExp(`${american}${rest}$`), `${british}$1`),
  ]).filter((other) => Math.min(word.length, other.length) >= SHORTEST_RESPELLED && inBook(other));
  // "Notebook" is one word. "Rollcalls" is in the book too, but only because code has no spaces.
  const isOneWord = respelled.length || inBook(word);
  if (isOneWord && !namesCode(word)) return [...new Set([word, ...respelled])];

  const known = (half) => half.length > 1 && (inBook(half) || stopwords.includes(half));
  const halves = [...word].map((_, cut) => [word.slice(0, cut), word.slice(cut)]);
  const parted = halves
    .filter((pair) => pair.every(known))
    .flatMap((pair) => [pair.join(" "), pair.join("-")]);
  return [...new Set([word, ...respelled, ...parted])];
}

/** Every way to spell these words, with two of them joined where the book joins them. */
function spellings(words) {
  if (!words.length) return [""];
  const [first, second, ...rest] = words;
  const endings = spellings(words.slice(1));
  const found = wordSpellings(first).flatMap((start) => endings.map((end) => `${start} ${end}`));
  if (second && inBook(first + second)) {
    found.push(...spellings(rest).map((end) => `${first}${second} ${end}`));
  }
  return found.slice(0, MOST_SPELLINGS).map((spelling) => spelling.trim());
}

Search.query = (query) => {
  const queries = [...new Set([query, ...spellings(splitQuery(query.toLowerCase()))])];
  const results = queries.flatMap((each) => Search._performSearch(...Search._parseQuery(each)));
  // Sphinx lists the last result first. Of two for one place, the map keeps the later and better.
  results.sort(_orderResultsByScoreThenName);
  const places = new Map(results.map((result) => [result[0] + result[2], result]));
  const distinct = [...places.values()].sort(_orderResultsByScoreThenName);
  const [, , , words] = Search._parseQuery(queries.join(" "));
  _displayNextItem(distinct, distinct.length, queries, words);
};

/** Each sentence of a page or of its section, with the rest of its paragraph. */
function passages(html, anchor) {
  const page = new DOMParser().parseFromString(html, "text/html");
  const target = page.getElementById(anchor.slice(1)) ?? page;
  const section = target.tagName === "DT" ? target.nextElementSibling : target;
  page.querySelectorAll(`${NOT_PROSE}, ${NAVIGATION}`).forEach((element) => element.remove());
  for (const formula of page.querySelectorAll(".math")) {
    const tex = formula.textContent.replace(/^\\\(|\\\)$/g, "");
    formula.textContent = /[\\^_{]/.test(tex) ? "…" : tex;
  }
  for (const term of page.querySelectorAll(".glossary dt")) {
    term.nextElementSibling.querySelector("p")?.prepend(`${term.textContent}: `);
  }
  const segmenter = new Intl.Segmenter("en", { granularity: "sentence" });
  return [...section.querySelectorAll("article p")].flatMap((paragraph) => {
    const text = paragraph.textContent.replace(/\s+/g, " ").trim();
    if (text.split(" ").length < FEWEST_WORDS) return [];
    const sentences = [...segmenter.segment(text)].map(({ segment }) => segment);
    return sentences.map((_, first) => sentences.slice(first));
  });
}

/** How well a sentence answers a query. The weightier tests come first. */
function relevance(sentence, query) {
  const stems = (text) => splitQuery(text.toLowerCase()).map(stem);
  const [found, wanted] = [stems(sentence), stems(query)];
  const share = wanted.filter((word) => found.includes(word)).length / wanted.length;
  const together = found.join(" ").includes(wanted.join(" "));
  const verbatim = sentence.toLowerCase().includes(query.toLowerCase());
  const hasNoGaps = !sentence.includes("…");
  const isComplete = /[.?!]/.test(sentence);
  return 8 * share + 4 * together + 2 * verbatim + (share > 0 && hasNoGaps) + isComplete;
}

Search.makeSearchSummary = (html, queries, anchor) => {
  const candidates = passages(html, anchor);
  const scores = candidates.map(([first]) => Math.max(...queries.map((q) => relevance(first, q))));
  const summary = document.createElement("p");
  summary.className = "context";
  for (const sentence of candidates[scores.indexOf(Math.max(...scores))] ?? []) {
    if (summary.textContent.length < SNIPPET_LENGTH) summary.textContent += sentence;
  }
  return summary;
};
