// Shows each run's verdict and time on demand, since an element for every one would make a large suite slow.
"use strict";

const byId = (id) => document.getElementById(id);
const all = (selector) => [...document.querySelectorAll(selector)];
// By solution and test: nothing if it was not run, and otherwise [time] or [time, verdict, reason].
const runs = JSON.parse(byId("runs").textContent);
const rows = all(".matrix tbody tr");
const strips = rows.map((row) => row.querySelector("svg"));
const cards = all(".test");
const tip = byId("tip");
const fails = (solution, test) => runs[solution][test]?.length > 1;

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

function describeRun(title, run) {
  if (!run) return element("div", "run", element("span", "", title), element("span", "quiet", "not run"));
  const [time, verdict = "AC", reason] = run;
  const parts = [element("span", "", title), element("b", verdict, verdict), element("span", "", time)];
  return element("div", "run", ...parts, ...(reason ? [element("p", "quiet", reason)] : []));
}

// The matrix

function showTip(solution, test, x, y) {
  tip.replaceChildren(describeRun(cards[test].dataset.name, runs[solution][test]));
  tip.hidden = false;
  const room = document.documentElement.clientWidth - tip.offsetWidth - 8;
  const below = y + 18 + tip.offsetHeight < innerHeight;
  tip.style.left = `${Math.max(8, Math.min(x + 12, room))}px`;
  tip.style.top = `${y + (below ? 18 : -10 - tip.offsetHeight)}px`;
}

const clamp = (test) => Math.max(0, Math.min(cards.length - 1, test));

// Where cells are narrower than the mark of a failure, the pointer means the failure.
function testAt(solution, event) {
  const { left, width } = strips[solution].getBoundingClientRect();
  const at = (x) => clamp(Math.floor(((x - left) / width) * cards.length));
  if (width / cards.length < 3) {
    for (let test = at(event.clientX - 2); test <= at(event.clientX + 2); test++) if (fails(solution, test)) return test;
  }
  return at(event.clientX);
}

// Opens whatever hides a card, and goes to it.
function reveal(card) {
  if (card.hidden) clearTestFilters();
  card.closest("details")?.setAttribute("open", "");
  card.querySelector("details")?.setAttribute("open", "");
  location.hash = card.id;
  card.scrollIntoView();
}

// The column that the keyboard is in, which stays the same from row to row.
let cursor = 0;

function showCursor(solution) {
  const strip = strips[solution];
  strip.querySelector(".cursor").setAttribute("d", `M${cursor}.5 0v20`);
  // On a phone the row is wider than its frame.
  const frame = strip.parentElement;
  const middle = (frame.scrollWidth * (cursor + 0.5)) / cards.length;
  frame.scrollLeft = Math.min(Math.max(frame.scrollLeft, middle - frame.clientWidth + 20), middle - 20);
  const { left, width, bottom } = strip.getBoundingClientRect();
  showTip(solution, cursor, left + (width * (cursor + 0.5)) / cards.length, bottom - 8);
}

function onKey(solution, event) {
  const isFailure = (_, test) => fails(solution, test);
  const next = () => cards.findIndex((card, test) => test > cursor && isFailure(card, test));
  const previous = () => cards.findLastIndex((card, test) => test < cursor && isFailure(card, test));
  const columns = { ArrowLeft: cursor - 1, ArrowRight: cursor + 1, Home: 0, End: cards.length - 1, PageDown: next(), PageUp: previous() };
  if (event.key in columns) {
    if (columns[event.key] >= 0) cursor = clamp(columns[event.key]);
    showCursor(solution);
  } else if (event.key === "ArrowUp" || event.key === "ArrowDown") {
    const shown = strips.filter((_, index) => !rows[index].hidden);
    shown[shown.indexOf(strips[solution]) + (event.key === "ArrowUp" ? -1 : 1)]?.focus();
  } else if (event.key === "Enter") {
    reveal(cards[cursor]);
  } else {
    return;
  }
  event.preventDefault();
}

strips.forEach((strip, solution) => {
  strip.addEventListener("pointermove", (event) => showTip(solution, testAt(solution, event), event.clientX, event.clientY));
  strip.addEventListener("click", (event) => reveal(cards[testAt(solution, event)]));
  strip.addEventListener("focus", () => strip.matches(":focus-visible") && showCursor(solution));
  strip.addEventListener("keydown", (event) => onKey(solution, event));
  for (const leaving of ["pointerleave", "blur"]) strip.addEventListener(leaving, () => (tip.hidden = true));
  // On a phone the row scrolls, and should open on what matters.
  const first = cards.findIndex((_, test) => fails(solution, test));
  const frame = strip.parentElement;
  if (first > 0) frame.scrollLeft = (frame.scrollWidth * first) / cards.length - frame.clientWidth / 2;
});

for (const link of all(".test-link")) {
  link.addEventListener("click", (event) => {
    event.preventDefault();
    reveal(byId(link.hash.slice(1)));
  });
}

for (const link of all("a[href^='#group-']")) {
  link.addEventListener("click", () => byId(link.getAttribute("href").slice(1)).hidden && clearTestFilters());
}

// The event does not bubble, so it is caught on its way down.
document.addEventListener(
  "toggle",
  ({ target }) => {
    const test = cards.indexOf(target.closest(".test"));
    if (test < 0 || target.querySelector(".run")) return;
    const verdicts = rows.map((row, solution) => describeRun(row.dataset.name, runs[solution][test]));
    target.append(element("h5", "", "Verdicts"), ...verdicts);
  },
  true,
);

// Filters

const matches = (text, query) => query.toLowerCase().split(/\s+/).every((word) => text.toLowerCase().includes(word));

function filterTests() {
  const [query, filter, group] = ["test-search", "test-filter", "group-filter"].map((id) => byId(id).value);
  const rejectsAny = (test) => runs.some((_, solution) => fails(solution, test));
  const isWanted = { all: () => true, any: rejectsAny, none: (test) => !rejectsAny(test) }[filter] ?? ((test) => fails(filter, test));
  cards.forEach((card, test) => {
    const texts = [...card.querySelectorAll(".about, .origin")].map((part) => part.textContent);
    const isInGroup = group === "" || card.dataset.group === group;
    card.hidden = !isInGroup || !isWanted(test) || !matches([card.dataset.name, ...texts].join(" "), query);
  });
  const isFiltered = query.trim() !== "" || filter !== "all" || group !== "";
  for (const part of all(".group, .more")) part.hidden = !part.querySelector(".test:not([hidden])");
  const target = cards.find((card) => card.matches(":target"));
  for (const more of all(".more")) more.open = isFiltered || more.contains(target ?? null);
  byId("test-count").value = isFiltered ? `${cards.filter((card) => !card.hidden).length} of ${cards.length}` : "";
}

function clearTestFilters() {
  byId("test-search").value = "";
  byId("test-filter").value = "all";
  byId("group-filter").value = "";
  filterTests();
}

function filterSolutions() {
  const query = byId("solution-search").value;
  const shown = rows.filter((row) => matches(`${row.cells[0].textContent} ${row.cells[1].textContent}`, query));
  const names = new Set(shown.map((row) => row.dataset.name));
  for (const part of all("#solutions [data-name]")) part.hidden = !names.has(part.dataset.name);
}

byId("test-search").addEventListener("input", filterTests);
byId("test-filter").addEventListener("change", filterTests);
byId("solution-search").addEventListener("input", filterSolutions);
byId("group-filter").addEventListener("change", filterTests);

// On the way back or forward, a browser fills the controls in again without any event of theirs.
for (const arrival of ["pageshow", "popstate"]) {
  addEventListener(arrival, () =>
    setTimeout(() => {
      filterSolutions();
      filterTests();
    }),
  );
}
