// Counts for each of the last weeks, by chain, area and store. Nothing here is sorted by a count.
const MEASURES = [
  ["Checks done on time", "On time", "fine"],
  ["Checks done late", "Late", "late"],
  ["Checks missed", "Missed", "missing"],
  ["Readings out of range", "Out of range", "range"],
  ["Gaps and findings excused", "Excused", "waived"],
  ["Weeks that needed a person", "For a person", "ask"],
];
const PROVISIONAL = 6;
const STORE_WEEKS = 7;
const OWN_SCALE = "Each small chart has its own scale.";
const TRENDS = DATA.trends.map(([store, area, week, counts, failing]) => ({ store, area, week, counts, failing }));

// For each week its decided and its provisional count, or null where the report has no such week.
function byWeek(rows, weeks, value) {
  const found = weeks.map(() => null);
  for (const row of rows) {
    const pair = (found[row.week - (DATA.weeks.length - weeks.length)] ??= [0, 0]);
    pair[row.counts[PROVISIONAL] ? 1 : 0] += value(row);
  }
  return found;
}

function bars(pairs, weeks, width, top, height) {
  const [step, most] = [width / Math.max(pairs.length, 4), Math.max(1, ...pairs.map((pair) => sum(pair ?? [])))];
  return pairs.map((pair, n) => {
    if (!pair) return false;
    const [decided, open] = pair.map((count) => (count / most) * height);
    const box = { x: step * (n + 0.12), width: step * 0.76 };
    return svg(
      "g",
      {},
      svg("title", {}, `${dayInWords(weeks[n])}: ${number(sum(pair))}${pair[1] ? `, ${number(pair[1])} provisional` : ""}`),
      svg("line", { class: "axis", x1: box.x, x2: box.x + box.width, y1: top + height, y2: top + height }),
      decided > 0 && svg("rect", { ...box, class: "bar", y: top + height - decided, height: decided }),
      open > 0 && svg("rect", { ...box, class: "provisional", y: top + height - decided - open, height: open }),
    );
  });
}

function trendChart([title, , state], pairs, weeks) {
  const [step, totals] = [280 / Math.max(pairs.length, 4), pairs.map((pair) => pair && sum(pair))];
  const most = Math.max(1, ...totals);
  const room = step >= 7.5 * number(most).length;
  const text = (n, y, words) => svg("text", { x: step * (n + 0.5), y, "text-anchor": "middle" }, words);
  const values = totals.map((total, n) => {
    if (total === null) return text(n, 84, "?");
    return (room || n === totals.indexOf(most)) && text(n, 83 - (total / most) * 72, number(total));
  });
  const every = Math.ceil(48 / step);
  const days = weeks.map((week, n) => (weeks.length - 1 - n) % every === 0 && text(n, 99, dayInWords(week, false)));
  const last = totals.at(-1) === null ? "" : `${number(totals.at(-1))} in the last week · `;
  return el(
    "figure",
    { class: state },
    el("figcaption", {}, el("b", {}, title), el("small", {}, `${last}${number(sum(totals))} in all`)),
    svg("svg", { viewBox: "0 0 280 102", role: "img", "aria-label": `${title}, by week` }, bars(pairs, weeks, 280, 14, 72), values, days),
  );
}

function sparkCell(pairs, weeks, state) {
  const drawn = svg("svg", { viewBox: "0 0 100 20", preserveAspectRatio: "none", "aria-hidden": true }, bars(pairs, weeks, 100, 1, 18));
  return el("td", { class: state }, number(sum(pairs.flat())), weeks.length > 1 && drawn);
}

function table(title, lead, columns, values, make) {
  const body = el("tbody");
  const more = inSteps(body, values, (value) => {
    const [first, ...rest] = make(value);
    return el("tr", {}, el("th", { scope: "row" }, first), rest);
  });
  const figures = values.length > 0 && el("table", { class: "figures" }, headings(columns), body);
  return el("section", {}, el("h2", {}, title), el("p", { class: "soft" }, lead), figures, more);
}

function groupedBy(rows, name) {
  const groups = new Map();
  for (const row of rows) (groups.get(row[name]) ?? groups.set(row[name], []).get(row[name])).push(row);
  return [...groups];
}

function breakdown(rows, weeks, choice) {
  const areas = groupedBy(rows, "area").sort(([a], [b]) => inIdOrder(a, b));
  const cells = (own) => MEASURES.map(([, , state], m) => sparkCell(byWeek(own, weeks, (row) => row.counts[m]), weeks, state));
  const columns = MEASURES.map(([, short]) => short);
  const areaLink = (area) => (area ? el("a", { href: linkTo({ ...choice, area }) }, area) : "No area");
  return [
    areas.length > 1 &&
      table("By area", `In the order of their names. ${OWN_SCALE}`, ["Area", ...columns], areas, ([area, own]) => [areaLink(area), cells(own)]),
    !DATA.front &&
      !choice.store &&
      table("By store", `In the order of their ids. ${OWN_SCALE}`, ["Store", ...columns], groupedBy(rows, "store"), ([id, own]) => [
        storeLink({ ...STORES.get(id), area: "" }, "trends"),
        cells(own),
      ]),
  ];
}

function failingUnits(rows, weeks) {
  const units = groupedBy(rows, "store").flatMap(([id, own]) =>
    [...new Set(own.flatMap((row) => Object.keys(row.failing)))].sort(inIdOrder).map((unit) => {
      const pairs = byWeek(own, weeks, (row) => row.failing[unit] ?? 0);
      return { id, unit, pairs, weeks: pairs.filter((pair) => pair && sum(pair)).length };
    }),
  );
  const again = units.filter((each) => each.weeks > 1 || sum(each.pairs.flat()) > 2);
  const lead = `Out of range in two weeks or more, or three times in one.${again.length ? "" : " There is none."}`;
  return table("Units that keep failing", lead, ["Store and unit", "Weeks", "Readings out of range"], again, (each) => [
    [storeLink(STORES.get(each.id), "record"), el("div", {}, each.unit)],
    el("td", {}, each.weeks),
    sparkCell(each.pairs, weeks, "range"),
  ]);
}

function showTrends(choice) {
  const weeks = DATA.weeks.slice(-(choice.last > 0 ? Math.ceil(choice.last) : DATA.weeks.length));
  const rows = TRENDS.filter(
    (row) =>
      row.week >= DATA.weeks.length - weeks.length &&
      (choice.store ? row.store === choice.store : !choice.area || row.area === choice.area),
  );
  if (!rows.length) return fill(one("#trends"), notice("No week here was read, so there is nothing to count."));
  const spans = [...new Set([4, 8, 13, 26, 52, weeks.length, DATA.weeks.length])].filter((n) => n <= DATA.weeks.length);
  const onchange = (event) => choose({ last: event.target.value });
  const last = el("select", { name: "last", onchange }, spans.sort((a, b) => a - b).map((n) => option([n, counted(n, "week")])));
  last.value = weeks.length;
  const series = [...MEASURES.keys(), PROVISIONAL, STORE_WEEKS].map((m) => byWeek(rows, weeks, (row) => row.counts[m]));
  const listed = new Set([...STORES.values()].flatMap((store) => Object.keys(store.weeks)));
  const unseen = weeks.filter((week, n) => series[STORE_WEEKS][n]?.[1] && !listed.has(week)).map((week) => dayInWords(week, false));
  const figures = (n) => [STORE_WEEKS, ...MEASURES.keys()].map((m) => el("td", {}, series[m][n] ? number(sum(series[m][n])) : "?"));
  fill(
    one("#trends"),
    spans.length > 1 && el("div", { class: "controls" }, field("The last", last)),
    DATA.weeks.length === 1 && notice("This report has one week. Run it on a folder that has earlier weeks' exports to see a trend."),
    el("p", { class: "soft" }, "A pale bar is from weeks that still have a question, and may change. A “?” is a week with no log here."),
    unseen.length > 0 &&
      notice(`Questions are open in earlier weeks (${unseen.join(", ")}). They are in the report of each, which a run with that --week makes.`),
    el("div", { class: "charts" }, MEASURES.map((measure, m) => trendChart(measure, series[m], weeks))),
    DATA.front ? notice("Each area's own page has its stores, and the units that keep failing.") : failingUnits(rows, weeks),
    breakdown(rows, weeks, choice),
    table("By week", "The figures that are drawn above.", ["Week of", "Stores", ...MEASURES.map(([, short]) => short)], [...weeks.keys()], (n) => [
      dayInWords(weeks[n], false),
      figures(n),
    ]),
  );
}
