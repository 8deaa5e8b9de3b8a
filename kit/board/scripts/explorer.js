// Drives the explorer. The address after # says what is shown, and the controls and the week both follow it.
"use strict";

const packedWeeks = {};
const weeksFolder = new URL("weeks/", document.currentScript.src);
const FILTERS = ["outcome", "verdict", "case"];
const unpacked = new Map();

async function unpack(name) {
  await new Promise((onload, onerror) => {
    document.head.append(Object.assign(document.createElement("script"), { src: new URL(`${name}.js`, weeksFolder), onload, onerror }));
  });
  const bytes = Uint8Array.from(atob(packedWeeks[name]), (character) => character.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

function part(name) {
  if (!unpacked.has(name)) unpacked.set(name, unpack(name));
  return unpacked.get(name);
}

const valueOf = (week, filter, arm) => (filter === "outcome" ? week.outcomes[arm] : week[filter]);
const choicesOf = (set, filter) =>
  filter === "outcome" ? ["right", "referred", "wrong"] : [...new Set(set.weeks.map((week) => week[filter]))].filter(Boolean).sort();

// The view that a link asks for, and what this board lacks of it.
function viewOf(asked, sets, start) {
  const lacks = [];
  const withRun = (run) => sets.find((set) => set.arms.some((arm) => arm.run === run));
  const hasWeek = (set) => set.weeks.some((week) => week.file === asked.week);
  if (asked.run && !withRun(asked.run)) lacks.push(`This board has no run “${asked.run}”.`);
  const set = withRun(asked.run) ?? [withRun(start.run), ...sets].find(hasWeek) ?? withRun(start.run);
  const places = [asked.run, start.run].map((run) => set.arms.findIndex((arm) => arm.run === run));
  const arm = places.find((place) => place >= 0) ?? 0;
  const filters = {};
  for (const filter of FILTERS.filter((each) => asked[each])) {
    if (choicesOf(set, filter).includes(asked[filter])) filters[filter] = asked[filter];
    else lacks.push(`This set has no ${filter} “${asked[filter]}”.`);
  }
  const answered = set.weeks.filter((week) => week.outcomes[arm]);
  const kept = answered.filter((week) => Object.entries(filters).every(([name, value]) => valueOf(week, name, arm) === value));
  const named = (weeks, file) => weeks.find((week) => week.file === file);
  if (asked.week && !named(kept, asked.week)) {
    const why = !hasWeek(set) ? "is not in this set" : named(answered, asked.week) ? "does not match these filters" : "was not given to this arm";
    lacks.push(`The week “${asked.week}” ${why}${kept.length ? ", so another is shown" : ""}.`);
  }
  const week = named(kept, asked.week) ?? named(kept, start.week) ?? kept[0];
  return { set, arm, filters, answered, kept, week, lacks };
}

function linked() {
  const older = location.hash.match(/^#week-(.+)/);
  return older ? { week: older[1] } : Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
}

function fill(select, options, value) {
  select.replaceChildren(...options.map(([each, text]) => new Option(text, each)));
  select.value = value;
}

async function driveExplorer(explorer) {
  const [form, alert, status, place] = ["form", "[role=alert]", "[role=status]", ".week"].map((each) => explorer.querySelector(each));
  const controls = form.elements;
  const missing = "The files of this site's weeks could not be loaded. Build it again with kit report.";
  const sets = await part("index").catch(() => void (alert.textContent = missing));
  if (!sets) return;
  let view;

  async function show(next) {
    view = next;
    const { set, arm, filters, answered, kept, week, lacks } = next;
    delete explorer.dataset.drawn;
    fill(controls.set, sets.map((each, number) => [number, each.title]), sets.indexOf(set));
    fill(controls.run, set.arms.map((each) => [each.run, each.label]), set.arms[arm].run);
    for (const name of FILTERS) fill(controls[name], [["", "Any"], ...choicesOf(set, name).map((each) => [each, each])], filters[name] ?? "");
    fill(controls.week, kept.map((each) => [each.file, `${each.file} · ${each.outcomes[arm]}`]), week?.file ?? "");
    alert.textContent = lacks.join(" ");
    const leftOut = set.leftOut ? ` ${set.leftOut} more, which every arm got right, are left out.` : "";
    status.textContent = week
      ? `${kept.length} of ${answered.length} weeks match, and this is number ${kept.indexOf(week) + 1}. ${set.basis}${leftOut}`
      : "No week matches these filters. Set one of them back to Any.";
    const drawn = week && (await part(week.part).then((weeks) => weeks[week.place], () => void (alert.textContent = missing)));
    if (view !== next) return;
    place.innerHTML = drawn ? drawn.panels[arm] + drawn.others : "";
    place.querySelectorAll(".sheet table").forEach(layOutTable);
    explorer.dataset.drawn = "";
  }

  const asLink = ({ set, arm, filters, week }) => ({ run: set.arms[arm].run, ...filters, ...(week && { week: week.file }) });

  // A choice made here keeps what it can of the view, and is not told of the rest.
  function choose(changes) {
    const next = { ...viewOf({ ...asLink(view), ...changes }, sets, explorer.dataset), lacks: [] };
    history.replaceState(null, "", `#${new URLSearchParams(asLink(next))}`);
    show(next);
  }

  form.addEventListener("change", ({ target }) => {
    if (target.name !== "set") return choose({ [target.name]: target.value });
    const { arms } = sets[target.value];
    choose({ run: (arms.find((each) => each.label === view.set.arms[view.arm].label) ?? arms[0]).run });
  });
  explorer.addEventListener("click", ({ target }) => {
    if (target.matches("button[data-run]")) {
      choose({ run: target.dataset.run, outcome: "" });
      controls.run.focus();
    } else if (target.matches("form button") && view.week) {
      choose({ week: view.kept.at((view.kept.indexOf(view.week) + Number(target.value)) % view.kept.length).file });
    }
  });
  function follow() {
    if (view && document.getElementById(location.hash.slice(1))) return; // a link to a part of the page
    show(viewOf(linked(), sets, explorer.dataset));
  }
  addEventListener("hashchange", follow);
  addEventListener("pageshow", follow);
  form.hidden = false;
  follow();
}

addEventListener("DOMContentLoaded", () => document.querySelectorAll(".explorer").forEach(driveExplorer));
