// Draws the charts, lays out the tables and drives the explorer. It makes no request.
"use strict";

const phone = matchMedia("(max-width: 640px)");

async function drawChart(figure) {
  const spec = JSON.parse(figure.querySelector("script").textContent);
  if (phone.matches && spec.config) {
    spec.config.axisYDiscrete = { ...spec.config.axisYDiscrete, minExtent: 0, labelLimit: 150, labelFontSize: 10.5, labelPadding: 6 };
    spec.config.text = { ...spec.config.text, fontSize: 11 };
    spec.config.legend = { ...spec.config.legend, columns: 3, labelFontSize: 11, columnPadding: 6 };
  }
  const place = figure.querySelector("div");
  try {
    await vegaEmbed(place, spec, { mode: "vega-lite", renderer: "svg", actions: false });
  } catch (error) {
    place.textContent = `This chart could not be drawn: ${error.message}`;
    console.error(error);
  }
  figure.dataset.drawn = "";
}

// Marks each column by what it holds, and gives each cell its heading for a narrow screen.
function layOutTable(table) {
  const heads = [...table.querySelectorAll("thead th")];
  const rows = [...table.querySelectorAll("tbody tr")];
  let width = 0;
  heads.forEach((head, column) => {
    const cells = rows.map((row) => row.cells[column]).filter(Boolean);
    const longest = Math.max(...cells.map((cell) => cell.textContent.length));
    width += Math.max(longest, ...head.textContent.split(" ").map((word) => word.length)) + 2;
    for (const cell of cells) {
      cell.dataset.label = head.textContent;
      cell.classList.toggle("n", head.classList.contains("n"));
      cell.classList.toggle("short", longest <= 22);
      cell.classList.toggle("wide", longest > 22);
      cell.classList.toggle("sentence", longest > 50);
      cell.classList.toggle("long", /\S{34}/.test(cell.textContent));
    }
  });
  const oneFigure = heads.length === 2 && heads[1].classList.contains("n");
  table.classList.toggle("stacks", width > 46 && !oneFigure);
}

function driveExplorer(explorer) {
  const form = explorer.querySelector("form");
  const status = explorer.querySelector("[role=status]");
  const links = [...explorer.querySelectorAll("nav a")];
  const weeks = [...explorer.querySelectorAll("section")];
  let shown = 0;
  form.hidden = explorer.querySelector("nav").hidden = false;

  function matches(week) {
    const { verdict, planted, arm, outcome } = Object.fromEntries(new FormData(form));
    const outcomes = week.dataset.outcomes.split(" ");
    return (
      (!verdict || week.dataset.verdict === verdict) &&
      (!planted || week.dataset.planted === planted) &&
      (!outcome || (arm ? [outcomes[arm]] : outcomes).includes(outcome))
    );
  }

  function show() {
    const kept = weeks.map(matches);
    if (!kept[shown]) shown = kept.indexOf(true);
    const arm = form.elements.arm.value;
    weeks.forEach((week, n) => {
      week.hidden = n !== shown;
      links[n].hidden = !kept[n];
      links[n].tabIndex = n === shown ? 0 : -1;
      links[n].ariaCurrent = n === shown ? "true" : null;
      for (const row of week.querySelectorAll("[data-arm]")) row.hidden = arm !== "" && row.dataset.arm !== arm;
    });
    const count = kept.filter(Boolean).length;
    status.textContent = count
      ? `${count} of ${weeks.length} weeks match. Pick one, or step through them with the arrow keys.`
      : "No week matches these filters. Set one of them back to Any.";
  }

  function followLink() {
    const linked = links.findIndex((link) => link.hash === location.hash);
    if (linked >= 0) {
      if (!matches(weeks[linked])) form.reset();
      shown = linked;
    }
    show();
  }

  function pick(link) {
    history.replaceState(null, "", link.hash);
    followLink();
    link.focus();
  }

  form.addEventListener("change", () => {
    show();
    history.replaceState(null, "", links[shown]?.hash ?? location.pathname);
  });
  for (const link of links) {
    link.addEventListener("click", (event) => {
      event.preventDefault();
      pick(link);
    });
    link.addEventListener("keydown", (event) => {
      const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      const open = links.filter((each) => !each.hidden);
      if (step) pick(open.at((open.indexOf(link) + step) % open.length));
    });
  }
  function arrive() {
    followLink();
    if (links[shown]?.hash === location.hash) weeks[shown].scrollIntoView();
  }
  addEventListener("hashchange", arrive);
  arrive();
}

// A long page lists its sections after its answer.
function addContents() {
  const sections = [...document.querySelectorAll("main > section.level2")];
  if (sections.length < 8) return;
  const contents = Object.assign(document.createElement("nav"), { className: "contents", ariaLabel: "On this page" });
  for (const section of sections.slice(0, -1)) {
    const textContent = section.querySelector("h2").textContent;
    contents.append(Object.assign(document.createElement("a"), { href: `#${section.id}`, textContent }));
  }
  sections[0].before(contents);
}

// Quarto's own switch has no name, and forgets the choice between pages that are opened as files.
function mendThemeSwitch() {
  const dark = () => document.body.classList.contains("quarto-dark");
  const remember = (action) => {
    try {
      return action(localStorage);
    } catch {
      return null;
    }
  };
  const chosen = remember((store) => store.getItem("storeweek-dark"));
  if (chosen && chosen !== String(dark())) quartoToggleColorScheme();
  for (const toggle of document.querySelectorAll(".quarto-color-scheme-toggle")) {
    toggle.ariaLabel = "Switch between light and dark";
    toggle.addEventListener("click", () => remember((store) => store.setItem("storeweek-dark", dark())));
  }
}

addEventListener("DOMContentLoaded", () => {
  mendThemeSwitch();
  addContents();
  document.querySelectorAll(".sheet table, main table.table").forEach(layOutTable);
  document.querySelectorAll(".explorer").forEach(driveExplorer);
  document.querySelectorAll(".chart").forEach(drawChart);
});
