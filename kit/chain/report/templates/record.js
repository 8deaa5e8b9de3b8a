// One store's checks over any span of days, made to be printed.
const isDay = (text) => /^\d{4}-\d\d-\d\d$/.test(text ?? "") && !Number.isNaN(Date.parse(text));
const spanInWords = (from, to) => (from === to ? dayInWords(from) : `${dayInWords(from)} to ${dayInWords(to)}`);

function linesOf(weeks, from, to) {
  return [...weeks].flatMap(([start, { record }]) =>
    record.lines
      .map(([offset, minute, time, daypart, series, reading, state, result, comment]) => {
        const day = dayAfter(start, Math.max(offset, 0));
        return { day, minute, time, daypart, of: record.series[series], reading, state, result, comment, open: record.provisional };
      })
      .filter((line) => from <= line.day && line.day <= to),
  );
}

// The stretches of the span for which the report has no week, which must not look like days with nothing to record.
function stretchesLacking(weeks, from, to) {
  const found = [];
  let next = from;
  for (const start of [...weeks.keys()].filter((day) => day <= to && dayAfter(day, 6) >= from)) {
    if (start > next) found.push(spanInWords(next, dayAfter(start, -1)));
    next = dayAfter(start, 7);
  }
  return next <= to ? [...found, spanInWords(next, to)] : found;
}

function unitChart(lines, from, to) {
  const [{ check, code, scale }, days] = [lines[0].of, daysBetween(from, to) + 1];
  const name = code ? lines[0].of.name : check;
  const read = lines.filter((line) => line.reading && line.state !== "void");
  const values = [...read.map((line) => +line.reading), ...lines.flatMap(({ of }) => [of.low, of.high])].filter(Number.isFinite);
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const pad = (most - least) / 12 || 1;
  const x = (day, minute = 0) => 30 + (250 * (daysBetween(from, day) + Math.min(minute / 1440, 1))) / days;
  const y = (value) => 84 - (80 * (value - least + pad)) / (most - least + 2 * pad);
  // A limit can change within the span, so the band has a stretch for each.
  const changes = lines.filter((line, n) => line.of.limit !== lines[n - 1]?.of.limit);
  const bands = changes.map(({ day, of: { low, high } }, n) => {
    const [x1, x2] = [x(n ? day : from), changes[n + 1] ? x(changes[n + 1].day) : x(to, 1440)];
    const [top, bottom] = [high === null ? 4 : y(high), low === null ? 84 : y(low)];
    return [
      (low !== null || high !== null) && svg("rect", { class: "within", x: x1, y: top, width: x2 - x1, height: bottom - top }),
      [low, high].map((bound) => bound !== null && svg("line", { class: "limit", x1, x2, y1: y(bound), y2: y(bound) })),
    ];
  });
  const mark = (line) => {
    const [cx, cy] = [x(line.day, line.minute), y(+line.reading)];
    const title = svg("title", {}, `${dayInWords(line.day)} ${line.time}: ${line.reading} ${line.result}`);
    if (line.state === "range") return svg("path", { class: "out", d: `M${cx} ${cy - 4}l4 7h-8z` }, title);
    if (line.state === "missing") return svg("path", { class: "gap", d: `M${cx - 2.5} 87l5 5m0-5l-5 5` }, title);
    return read.includes(line) && svg("circle", { class: "reading", cx, cy, r: days > 31 ? 1.1 : 1.8 }, title);
  };
  const ticks = [lines.at(-1).of.high, lines.at(-1).of.low, most, least].filter(Number.isFinite);
  const apart = ticks.filter((tick, n) => ticks.slice(0, n).every((other) => Math.abs(y(other) - y(tick)) > 10));
  const limits = [...new Set(lines.map((line) => line.of.limit))].filter(Boolean).join(", then ");
  return el(
    "figure",
    {},
    el("figcaption", {}, el("b", {}, name), el("small", {}, [check !== name && check, code, limits || scale].filter(Boolean).join(" · "))),
    svg(
      "svg",
      { viewBox: "0 0 280 106", role: "img", "aria-label": `${name}: its readings against its limit` },
      bands,
      apart.map((tick) => svg("text", { x: 26, y: y(tick) + 3, "text-anchor": "end" }, tick)),
      [...lines].sort((a, b) => (a.state === "range") - (b.state === "range")).map(mark),
      svg("text", { x: 30, y: 104 }, dayInWords(from, false)),
      svg("text", { x: 280, y: 104, "text-anchor": "end" }, dayInWords(to, false)),
    ),
  );
}

function recordRow({ time, daypart, of, reading, state, result, comment }) {
  const beside = [daypart || (of?.code && of.check !== of.name && of.check), of?.limit].filter(Boolean).join(" · ");
  return el(
    "tr",
    { class: state },
    el("td", {}, time),
    el("td", {}, of?.name, " ", el("small", {}, beside)),
    el("td", {}, reading && `${reading}\u00a0${of.scale}`.trim()),
    el("td", { class: result === "In range" ? "usual" : "" }, result),
    el("td", {}, comment),
  );
}

function recordDay([day, lines]) {
  const open = lines[0].open && el("span", { class: "badge open" }, "Provisional: a question is open");
  const name = `${new Date(day).toUTCString().slice(0, 3)} ${dayInWords(day)} `;
  return el("tbody", {}, el("tr", {}, el("th", { colspan: 5, scope: "rowgroup" }, name, open)), lines.map(recordRow));
}

function spanChooser(from, to, first, last) {
  const day = (name, value) => el("input", { type: "date", name, value, required: true });
  const onsubmit = (event) => {
    event.preventDefault();
    choose(Object.fromEntries(new FormData(event.target)));
  };
  return el(
    "form",
    { class: "controls", onsubmit },
    field("From", day("from", from)),
    field("To", day("to", to)),
    el("button", { name: "show" }, "Show"),
    [7, 30, 90].map((days) =>
      el("button", { type: "button", name: `days${days}`, onclick: () => choose({ from: dayAfter(last, 1 - days), to: last }) }, `${days} days`),
    ),
    el("button", { type: "button", name: "whole", onclick: () => choose({ from: first, to: last }) }, "All"),
    button("Print", () => print(), "main"),
  );
}

function storesToChoose(choice) {
  const list = el("ul", { class: "stores" });
  const stores = storesNamed(choice);
  const more = inSteps(list, stores, (store) => el("li", {}, storeLink(store, "record")));
  const lead = stores.length ? "Every check that it made or missed, over any span, to read or to print." : "No store matches.";
  return [el("h2", {}, "Choose a store"), el("p", { class: "soft" }, lead), list, more];
}

async function showRecord(choice) {
  const id = choice.store || (STORES.size === 1 && [...STORES.keys()][0]);
  if (!id) return fill(one("#record"), storesToChoose(choice));
  const weeks = await weeksOf(id);
  if (linkTo(choice) !== linkTo(current())) return;
  if (!weeks.size) return fill(one("#record"), notice("No week of this store was read."));
  const [first, last] = [[...weeks.keys()][0], dayAfter([...weeks.keys()].at(-1), 6)];
  const [from, to] = [isDay(choice.from) ? choice.from : first, isDay(choice.to) ? choice.to : last].sort();
  const [lines, lacking] = [linesOf(weeks, from, to), stretchesLacking(weeks, from, to)];
  const checks = lines.filter((line) => line.of).map((line) => ({ ...line, unit: `${line.of.check}\n${line.of.code}` }));
  const units = groupedBy(checks, "unit").filter(([, own]) => own.some((line) => line.reading && Number.isFinite(+line.reading)));
  units.sort(([a, [one]], [b, [other]]) => !one.of.code - !other.of.code || inIdOrder(a, b));
  const results = groupedBy(checks, "result").map(([result, own]) => `${result}: ${number(own.length)}`);
  fill(
    one("#record"),
    spanChooser(from, to, first, last),
    el("h2", {}, `Record of checks, ${spanInWords(from, to)}`),
    el("p", {}, results.join(" · ")),
    lacking.length > 0 &&
      notice(`This report has no log for ${lacking.join("; ")}. A run with those weeks' exports, and --history long enough, adds them.`),
    units.length > 0 && el("p", { class: "soft" }, "The shaded band is within the limit. ▲ is out of range, and ✕ was not recorded."),
    el("div", { class: "charts" }, units.map(([, own]) => unitChart(own, from, to))),
    lines.length > 0 &&
      el("table", { class: "figures lines" }, headings(["Time", "Check", "Reading", "Result", "Comment or excuse"]), groupedBy(lines, "day").map(recordDay)),
  );
}
