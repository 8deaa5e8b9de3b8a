// The buttons and pickers under each item. An answer has the words and columns of the workbook's Review sheet.
const PICKERS = {
  "out of service": { label: "A unit was out of service", what: "Unit", from: "units", days: true, times: true },
  "not traded": { label: "The store did not trade", what: "Dayparts (none for all day)", from: "dayparts", days: true, times: true, optional: true },
  "clock fast": { label: "The clock was fast", what: "By how many minutes", input: { type: "number", min: 1, max: 720 }, days: true },
  "clock slow": { label: "The clock was slow", what: "By how many minutes", input: { type: "number", min: 1, max: 720 }, days: true },
  miskeyed: { label: "A reading was keyed in error", what: "Reading", from: "entries", single: true },
  rescinded: { label: "A bulletin was withdrawn", what: "Bulletin", from: "bulletins", single: true },
  "waive slot": { label: "Excuse particular checks", what: "Checks", from: "slots" },
  reads: { label: "The row's reading is", what: "Reading", input: { pattern: String.raw`\s*([\-+]?\d+([.,]\d+)?\s*°?\p{L}*|\p{L}+)\s*`, title: "One number, or yes or no" } },
  "store is": { label: "It belongs to a store", what: "The store's name or id", input: {} },
  "time is": { label: "Its date and time are", what: "Date and time", input: { type: "datetime-local" } },
};
const replies = [];

function offerReplies(within) {
  for (const node of all(".reply:not([data-offered])", within)) {
    const reply = { ...JSON.parse(node.dataset.reply), node, opener: node.dataset.opener };
    reply.id = JSON.stringify([reply.row.store, reply.row.week, reply.row.key]);
    node.dataset.offered = "";
    replies.push(reply);
    showReply(reply);
  }
}

// The same note can be answered in its list and in its week.
function showDrafts(id) {
  for (const reply of replies) if (!id || reply.id === id) showReply(reply);
  showTray();
}

const focusIn = (reply) => one("button, select", reply.node)?.focus();

function showReply(reply, unfolded = false) {
  const draft = drafts.held.answers[reply.id];
  if (draft) return fill(reply.node, drafted(reply, draft));
  if (reply.opener && !unfolded) {
    return fill(reply.node, button(reply.opener, () => showReply(reply, true) && focusIn(reply), "quiet"));
  }
  const likely = reply.buttons.map(([label, answer, what, from, to]) =>
    button(label, () => give(reply, label, { answer, what, from, to })),
  );
  const other = reply.takes.includes("reads") ? "Correct the row…" : reply.takes.includes("store is") ? "Name its store…" : "Something else…";
  const rest = reply.takes.length > 0 && button(likely.length ? other : "Answer…", () => showPicker(reply));
  return fill(reply.node, el("div", { class: "controls" }, likely, rest));
}

function give(reply, label, said) {
  const before = drafts.held.answers[reply.id] ?? { rows: [], labels: [], why: "" };
  const { store, week } = reply.row;
  drafts.put(reply.id, {
    rows: [...before.rows, { ...reply.row, ...said, origin: DATA.origin }],
    labels: [...before.labels, label],
    why: before.why,
    place: [STORES.get(store)?.name || (STORES.has(store) ? store : "Every store"), week && dayInWords(week)].filter(Boolean).join(", "),
  });
  showDrafts(reply.id);
  focusIn(reply);
}

function drafted(reply, draft) {
  const onchange = (event) => {
    drafts.put(reply.id, { ...drafts.held.answers[reply.id], why: event.target.value });
    showTray();
  };
  const undo = () => {
    dropDraft(reply.id);
    focusIn(reply);
  };
  const statesFacts = reply.takes.includes("clock fast") && draft.rows.every((row) => row.answer in PICKERS);
  return el(
    "div",
    { class: "draft" },
    el("p", {}, el("b", {}, "Your answer: "), draft.labels.join("; ")),
    el(
      "div",
      { class: "controls" },
      button("Undo", undo, "quiet"),
      statesFacts && button("Add to it", () => showPicker(reply), "quiet"),
      field("Why, if you want to say", el("input", { value: draft.why, maxlength: 500, oninput: onchange })),
    ),
  );
}

function whatControl(picker, choices, chosen) {
  const pairs = choices?.[picker.from];
  if (!pairs) return field(picker.what, el("input", { name: "what", required: !picker.optional, ...picker.input }));
  if (picker.single) {
    const options = pairs.map(([value, label]) => el("option", { value, selected: chosen.includes(value) }, label));
    return field(picker.what, el("select", { name: "what", required: true }, option(["", "Choose one"]), options));
  }
  const box = ([value, label]) =>
    el("label", {}, el("input", { type: "checkbox", name: "what", value, checked: chosen.includes(value) }), label);
  return el("fieldset", {}, el("legend", {}, picker.what), pairs.map(box));
}

function spanControls(picker, [first, last]) {
  const time = (name, label) => picker.times && field(label, el("input", { type: "time", name }));
  return [
    field("First day", el("input", { type: "date", name: "from", value: first, required: true })),
    time("since", "From, if not all day"),
    field("Last day", el("input", { type: "date", name: "to", value: last, required: true })),
    time("until", "Until, if not all day"),
  ];
}

// A note for every store is answered in the units and dayparts of the first.
async function choicesFor({ store, week }) {
  if (STORES.has(store)) return (await weeksOf(store)).get(week)?.choices;
  const choices = (await weeksOf([...STORES.keys()][0])).get(week)?.choices;
  return { ...choices, entries: [], slots: [] };
}

function storeCalled(name) {
  const found = [...STORES.values()].filter((store) => [store.id, store.name].map(folded).includes(folded(name.trim())));
  return found.length === 1 && found[0];
}

// Returns the answer and its label, or the fault in it.
function picked(form, choices, week) {
  const data = new FormData(form);
  const [answer, values] = [data.get("answer"), data.getAll("what").filter(Boolean)];
  const picker = PICKERS[answer];
  const [from, to] = [["from", "since"], ["to", "until"]].map((pair) => pair.map((name) => data.get(name)).filter(Boolean));
  if (!values.length && !picker.optional) return { fault: `Choose at least one under “${picker.what}”.` };
  if (to[0] < from[0]) return { fault: "The last day is before the first." };
  if (to[0] === from[0] && to[1] <= from[1]) return { fault: "It ends before it begins. Past midnight is the next day." };
  if (picker.days && (to[0] < week || from[0] > dayAfter(week, 6))) return { fault: "None of those days is in this week." };
  if (answer === "store is" && !(values[0] = storeCalled(values[0]).id)) return { fault: "No one store on this page is called that." };
  const labels = new Map(choices?.[picker.from] ?? []);
  const ends = [from, to].map(([day, time]) => day && [dayInWords(day, false), time].filter(Boolean).join(" "));
  const when = [...new Set(ends)].filter(Boolean).join(" to ");
  const what = answer === "time is" ? values[0].replace("T", " ") : values.join("; ");
  const label = [picker.label, values.map((value) => labels.get(value) ?? value).join(", "), when].filter(Boolean).join(" · ");
  return { label, said: { answer, what, from: from.join(" "), to: to.join(" ") } };
}

async function showPicker(reply) {
  const choices = await choicesFor(reply.row);
  const possible = reply.takes.filter((answer) => choices?.[PICKERS[answer].from]?.length !== 0);
  const [details, fault] = [el("div", { class: "controls" }), el("p", { role: "alert" })];
  const showDetails = () => {
    const picker = PICKERS[kind.value];
    fill(details, whatControl(picker, choices, reply.chosen), picker.days && spanControls(picker, reply.days));
  };
  const kinds = possible.map((answer) => option([answer, PICKERS[answer].label]));
  const kind = el("select", { name: "answer", onchange: showDetails }, kinds);
  const onsubmit = (event) => {
    event.preventDefault();
    const found = picked(event.target, choices, reply.row.week);
    if (found.fault) fault.textContent = found.fault;
    else give(reply, found.label, found.said);
  };
  const cancel = button("Cancel", () => showReply(reply) && focusIn(reply));
  const ends = el("div", { class: "controls" }, el("button", { class: "main" }, "Give this answer"), cancel);
  const first = el("div", { class: "controls" }, field("What happened", kind));
  fill(reply.node, el("form", { class: "picker", onsubmit }, first, details, fault, ends));
  showDetails();
  kind.focus();
}
