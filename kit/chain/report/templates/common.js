// What every view uses. Users' words reach the page only as text nodes, or already escaped by the templates.
"use strict";

const DATA = JSON.parse(document.getElementById("data").textContent);
const STORES = new Map(DATA.stores.map(([id, name, area, weeks, where]) => [id, { id, name, area, weeks, where }]));
const STATUSES = {
  concern: "Has a concern",
  question: "Has a question",
  findings: "Decided, with findings",
  complete: "Complete",
  unread: "Not read",
};
const DAY = 864e5;

const one = (selector, within = document) => within.querySelector(selector);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const number = new Intl.NumberFormat("en").format;
const counted = (n, word) => `${number(n)} ${word}${n === 1 ? "" : "s"}`;
const sum = (values) => values.reduce((total, value) => total + value, 0);
const inIdOrder = new Intl.Collator("en", { numeric: true }).compare;
const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
const dayAfter = (day, days) => new Date(Date.parse(day) + days * DAY).toISOString().slice(0, 10);
const daysBetween = (first, last) => (Date.parse(last) - Date.parse(first)) / DAY;

function dayInWords(day, withYear = true) {
  const [, date, month, year] = new Date(day).toUTCString().split(" ");
  return `${+date} ${month}${withYear ? ` ${year}` : ""}`;
}

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node[name] = value;
    else if (value !== false) node.setAttribute(name, value);
  }
  return fill(node, children);
}

function fill(node, ...children) {
  node.replaceChildren();
  for (const child of children.flat(Infinity)) if (child || child === 0) node.append(child);
  return node;
}

const el = (tag, attributes = {}, ...children) => filled(document.createElement(tag), attributes, children);
const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
const button = (label, onclick, style = "") => el("button", { type: "button", class: style, onclick }, label);
const field = (label, control) => el("label", {}, el("span", {}, label), control);
const option = ([value, label]) => el("option", { value }, label);
const notice = (...words) => el("p", { class: "notice" }, words);
const headings = (words) => el("thead", {}, el("tr", {}, words.map((word) => el("th", { scope: "col" }, word))));

// A long list is made a hundred rows at a time. Returns the button that makes more.
function inSteps(container, values, make) {
  let made = 0;
  const more = button("", () => one("a", step())?.focus(), "more");
  function step() {
    const rows = values.slice(made, (made += 100)).map(make);
    container.append(...rows);
    more.textContent = `Show more (${number(Math.max(values.length - made, 0))} left)`;
    more.hidden = made >= values.length;
    return rows[0];
  }
  container.replaceChildren();
  step();
  return more;
}

// All that is chosen is in the link, so that any view can be copied, reloaded or gone back to.
const chosen = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
const linkTo = (choice) => `#${new URLSearchParams(Object.entries(choice).filter(([, value]) => value))}`;

function choose(changes, inPlace = false) {
  const link = linkTo({ ...chosen(), ...changes });
  if (inPlace) location.replace(link);
  else location.hash = link;
}

function storeLink(store, view = "") {
  const href = (DATA.front && store.where ? store.where : "") + linkTo({ view, store: store.id });
  const beside = [store.name && store.id, store.area].filter(Boolean).join(" · ");
  return el("span", {}, el("a", { href }, store.name || store.id), " ", el("small", {}, beside));
}

const wordsOf = (search = "") => folded(search).split(/\s+/).filter(Boolean);
const nameOf = (store) => (store.folded ??= folded(`${store.id} ${store.name} ${store.area}`));
const isNamed = (store, words) => words.every((word) => nameOf(store).includes(word));

const unpacked = new Map(all(".store").map((node) => [node.dataset.store, node]));

// A store's own part of the page. In a large report it is compressed until it is first wanted.
async function partOf(id) {
  const bundle = all(".bundle")[STORES.get(id)?.where ?? -1];
  if (!unpacked.has(id) && bundle) {
    const bytes = Uint8Array.from(atob(bundle.textContent), (letter) => letter.charCodeAt(0));
    const holder = el("template");
    holder.innerHTML = await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).text();
    for (const node of all(".store", holder.content)) {
      if (!unpacked.has(node.dataset.store)) unpacked.set(node.dataset.store, node);
    }
  }
  return unpacked.get(id);
}

async function weeksOf(id) {
  const part = await partOf(id);
  const scripts = part ? all("script[data-week]", part) : [];
  return new Map(scripts.map((script) => [script.dataset.week, JSON.parse(script.textContent)]).reverse());
}
