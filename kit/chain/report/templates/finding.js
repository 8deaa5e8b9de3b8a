// The week's lists, with their search and filters.
const KINDS = {
  concern: "Concern",
  question: "Question",
  missing: "Not recorded",
  late: "Outside its window",
  range: "Out of range",
  run: "Same reading repeated",
  signal: "Signal",
  excuse: "Excused",
};
const CARDS_AT_ONCE = 20;
const FILTERS = ["q", "area", "status", "kind", "unit", "week"];

const LISTS = all(".list").map((section) => ({
  section,
  title: one("h2", section).firstChild.textContent.trim(),
  more: section.appendChild(button("", null, "more screen")),
  cards: all(".card", section).map((node) => ({
    node,
    store: STORES.get(node.dataset.store),
    week: node.dataset.week,
    items: all(".items > li", node).map((li) => ({ node: li, kind: li.dataset.kind, units: JSON.parse(li.dataset.units) })),
  })),
}));

function setUpFilters() {
  const form = one("#filters");
  const stores = [...STORES.values()];
  const items = LISTS.flatMap((list) => list.cards.flatMap((card) => card.items));
  const distinct = (values) => [...new Set(values)].filter(Boolean).sort(inIdOrder);
  const kinds = new Set(items.map((item) => item.kind));
  const options = {
    area: distinct(stores.map((store) => store.area)).map((area) => [area, area]),
    status: Object.entries(STATUSES).filter(([status]) => one(`#tiles .${status}`)),
    kind: DATA.front ? [] : Object.entries(KINDS).filter(([kind]) => kinds.has(kind)),
    unit: DATA.front ? [] : distinct(items.flatMap((item) => item.units)).map((unit) => [unit, unit]),
    week: distinct(stores.flatMap((store) => Object.keys(store.weeks))).map((week) => [week, dayInWords(week)]),
  };
  for (const [name, pairs] of Object.entries(options)) {
    const select = form.elements[name];
    select.append(...pairs.map(option));
    select.dataset.wanted = pairs.length > (name === "area" || name === "week" ? 1 : 0) ? "yes" : "";
    select.onchange = () => choose({ [name]: select.value });
  }
  let typing;
  form.elements.q.oninput = () => {
    clearTimeout(typing);
    typing = setTimeout(() => choose({ q: form.elements.q.value }, Boolean(chosen().q)), 150);
  };
  form.onsubmit = (event) => {
    event.preventDefault();
    clearTimeout(typing);
    const q = form.elements.q.value;
    const named = storesNamed({ ...chosen(), q });
    if (named.length === 1) location.hash = linkTo({ view: chosen().view, store: named[0].id });
    else choose({ q });
  };
}

// A whole id finds that store alone, though others' ids hold the same figures.
function storesNamed({ q, area }) {
  const words = wordsOf(q);
  const found = [...STORES.values()].filter((store) => (!area || store.area === area) && isNamed(store, words));
  const exact = words.length ? found.filter((store) => folded(store.id) === words.join(" ")) : [];
  return exact.length ? exact : found;
}

function showFilters(choice) {
  const form = one("#filters");
  const offered = { trends: ["area"], record: ["q", "area"] }[choice.view] ?? FILTERS;
  const lacking = [];
  for (const name of FILTERS) {
    const [control, value] = [form.elements[name], choice[name] ?? ""];
    if (control.value !== value) control.value = value;
    if (control.value !== value) lacking.push(`${name} “${value}”`);
    control.parentNode.hidden = !offered.includes(name) || (control.dataset.wanted === "" && !value);
  }
  form.hidden = Boolean(choice.store);
  return lacking;
}

const textOf = (item) =>
  (item.text ??= folded(all(":scope > :is(p, blockquote, small)", item.node).map((part) => part.textContent).join(" ")));

function matchesIn(card, choice, words) {
  const { store, week } = card;
  if (!store) {
    // A question for every store bears on any store or area that waits on it.
    const waiting = !choice.store || Object.values(STORES.get(choice.store).weeks).some((s) => s === "question" || s === "concern");
    if (!waiting || (choice.status && !card.items.some((item) => item.kind === choice.status))) return [];
  } else if (
    (choice.store && store.id !== choice.store) ||
    (choice.area && store.area !== choice.area) ||
    (choice.status && store.weeks[week] !== choice.status) ||
    (choice.week && week !== choice.week)
  ) {
    return [];
  }
  const rest = words.filter((word) => !store || !nameOf(store).includes(word));
  return card.items.filter(
    (item) =>
      (!choice.kind || item.kind === choice.kind) &&
      (!choice.unit || item.units.includes(choice.unit)) &&
      rest.every((word) => textOf(item).includes(word)),
  );
}

function showList(list, choice, words, found) {
  const shown = list.cards.filter((card) => {
    card.matches = matchesIn(card, choice, words);
    card.node.hidden = !card.matches.length;
    card.node.classList.add("beyond");
    for (const item of card.items) item.node.hidden = !card.matches.includes(item);
    if (card.matches.length) found.add(card.store);
    return card.matches.length;
  });
  let opened = 0;
  function open() {
    const cards = shown.slice(opened, (opened += opened ? 5 * CARDS_AT_ONCE : CARDS_AT_ONCE));
    for (const { node } of cards) {
      node.classList.remove("beyond");
      offerReplies(node);
    }
    list.more.hidden = opened >= shown.length;
    list.more.textContent = `Show more (${counted(Math.max(shown.length - opened, 0), "week")} left)`;
    return cards[0]?.node;
  }
  open();
  list.more.onclick = () => one("a, button", open())?.focus();
  const count = sum(shown.map((card) => card.matches.length));
  one("h2 small", list.section).textContent = number(count);
  list.section.hidden = !count;
  return count && jump(list.section, list.title, count);
}

function jump(section, title, count) {
  const go = () => {
    section.scrollIntoView();
    one("h2", section).focus({ preventScroll: true });
  };
  return button(`${title} (${number(count)})`, go, "quiet");
}

function showTiles(choice) {
  const counts = {};
  for (const store of STORES.values()) {
    if (choice.area && store.area !== choice.area) continue;
    for (const [week, status] of Object.entries(store.weeks)) {
      if (!choice.week || week === choice.week) counts[status] = (counts[status] ?? 0) + 1;
    }
  }
  for (const tile of all("#tiles a")) {
    const { status } = tile.dataset;
    one("b", tile).textContent = number(counts[status] ?? 0);
    tile.href = linkTo({ ...choice, status: status === choice.status ? "" : status });
    tile.ariaCurrent = status === choice.status ? "true" : null;
  }
}

function directoryRow(store, week) {
  const statuses = week ? [store.weeks[week]] : Object.values(store.weeks);
  const status = Object.keys(STATUSES).find((each) => statuses.includes(each));
  return el("li", {}, storeLink(store), el("span", { class: `status ${status}` }, STATUSES[status]));
}

function showDirectory(choice, words, found) {
  const hasWeek = (store) =>
    Object.entries(store.weeks).some(
      ([week, status]) => (!choice.week || week === choice.week) && (!choice.status || status === choice.status),
    );
  const stores = [...STORES.values()].filter(
    (store) =>
      found.has(store) ||
      (!choice.kind && !choice.unit && (!choice.area || store.area === choice.area) && hasWeek(store) && isNamed(store, words)),
  );
  one("#stores .more")?.remove();
  one("#stores").append(inSteps(one("#directory"), stores, (store) => directoryRow(store, choice.week)));
  one("#stores h2 small").textContent = number(stores.length);
  one("#stores").hidden = !stores.length;
  return stores;
}

async function showWeek(choice) {
  const [words, found] = [wordsOf(choice.q), new Set()];
  const jumps = LISTS.map((list) => showList(list, choice, words, found));
  const only = choice.store || (STORES.size === 1 && [...STORES.keys()][0]);
  for (const node of all("#tiles, #areas, #stores")) node.hidden = Boolean(only);
  for (const node of all("#rows")) node.hidden = Boolean(choice.store);
  one("#weeks").replaceChildren();
  if (only) {
    fill(one("#jumps"));
    const part = await partOf(only);
    if (part && linkTo(choice) === linkTo(current())) offerReplies(fill(one("#weeks"), part));
    return;
  }
  showTiles(choice);
  const stores = showDirectory(choice, words, found);
  fill(one("#jumps"), jumps.filter(Boolean), stores.length > 0 && jump(one("#stores"), "Stores", stores.length));
  if (FILTERS.some((name) => choice[name])) {
    const named = words.length ? storesNamed(choice) : [];
    const said = stores.length ? `${number(stores.length)} of ${counted(STORES.size, "store")}` : "No store matches.";
    const links = named.length <= 5 && named.map((store) => storeLink(store));
    fill(one("#matching"), el("span", {}, said), links, el("a", { href: "#", class: "screen" }, "Show all"));
  }
}
