// Draws the charts and lays out the tables. It makes no request.
"use strict";

const phone = matchMedia("(max-width: 640px)");

// A browser that goes back would fill in the controls and not tell the chart. So the address holds the choices.
async function keepControlsInAddress(figure, view, spec) {
  const controls = [...figure.querySelectorAll(".vega-bindings [name]")];
  const params = (spec.params ?? []).filter((param) => param.bind?.input && !param.select);
  const inAddress = () => new URLSearchParams(location.hash.includes("=") ? location.hash.slice(1) : "");
  function follow() {
    for (const { name, value, bind } of params) {
      const asked = inAddress().get(name);
      const given = bind.options ? bind.options.find((each) => String(each) === asked) : asked;
      const typed = bind.input === "checkbox" ? asked && asked === "true" : bind.input === "range" && asked ? Number(asked) : given;
      view.signal(name, typed ?? value, { force: true });
    }
    return view.runAsync();
  }
  if (!params.length) return;
  for (const control of controls) control.autocomplete = "off";
  for (const event of ["input", "change"]) {
    figure.addEventListener(event, async () => {
      await view.runAsync();
      const choices = inAddress();
      for (const { name } of params) choices.set(name, view.signal(name));
      history.replaceState(null, "", `#${choices}`);
    });
  }
  addEventListener("pageshow", follow);
  addEventListener("hashchange", () => location.hash.includes("=") && follow());
  await follow();
}

async function drawChart(figure) {
  const spec = JSON.parse(figure.querySelector("script").textContent);
  if (phone.matches && spec.config) {
    spec.config.axisYDiscrete = { ...spec.config.axisYDiscrete, minExtent: 0, labelLimit: 150, labelFontSize: 10.5, labelPadding: 6 };
    spec.config.axisXDiscrete = { ...spec.config.axisXDiscrete, labelAngle: 270, labelLimit: 240, labelExpr: "datum.label", labelFontSize: 10.5 };
    spec.config.text = { ...spec.config.text, fontSize: 11 };
    spec.config.legend = { ...spec.config.legend, columns: 3, labelFontSize: 11, columnPadding: 6 };
  }
  const place = figure.querySelector("div");
  try {
    const { view } = await vegaEmbed(place, spec, { mode: "vega-lite", renderer: "svg", actions: false });
    await keepControlsInAddress(figure, view, spec);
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

// A table that was written in Markdown gets the download that the others come with.
function offerCsv(table, number) {
  const cell = ({ textContent }) => `"${textContent.trim().replace(/^[=+@-]/, "'$&").replaceAll('"', '""')}"`;
  const csv = [...table.rows].map((row) => [...row.cells].map(cell).join(",")).join("\n");
  const href = `data:text/csv;charset=utf-8,${encodeURIComponent(`\ufeff${csv}\n`)}`;
  const [sheet, line] = [Object.assign(document.createElement("div"), { className: "sheet" }), document.createElement("p")];
  line.append(Object.assign(document.createElement("a"), { href, download: `table-${number + 1}.csv`, textContent: "Download CSV" }));
  table.replaceWith(sheet);
  sheet.append(line, table);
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
  document.querySelectorAll("main table.table, main table.dataframe").forEach(offerCsv);
  document.querySelectorAll(".sheet table").forEach(layOutTable);
  document.querySelectorAll(".chart").forEach(drawChart);
});
