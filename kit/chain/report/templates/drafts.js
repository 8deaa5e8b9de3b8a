// Answers wait in the browser until a later report shows that a run has taken them.
const drafts = {
  held: { device: Math.random().toString(36).slice(2, 12), by: "", last: 0, answers: {} },
  lasting: true,

  // Read again before each change, as another tab may have made one.
  load() {
    try {
      this.held = { ...this.held, ...JSON.parse(localStorage.getItem(DATA.drafts)) };
    } catch {
      this.lasting = false;
    }
  },

  change(edit) {
    if (this.lasting) this.load();
    edit(this.held.answers, this.held);
    try {
      localStorage.setItem(DATA.drafts, JSON.stringify(this.held));
    } catch {
      this.lasting = false;
    }
  },

  // A run takes each mark once, and a later one from the same browser replaces an earlier.
  put(id, draft) {
    this.change((answers, held) => {
      held.last = Math.max(Date.now(), held.last + 1);
      answers[id] = { ...draft, mark: `${held.device}@${held.last}`, saved: false };
    });
  },
};

function dropDraft(id) {
  const { saved } = drafts.held.answers[id] ?? {};
  drafts.change((answers) => delete answers[id]);
  showDrafts(id);
  if (saved) {
    one("#tray").hidden = false;
    one("#handing").textContent =
      "That answer is in a file that you saved. Answer again and save, or withdraw it in the next report.";
  }
}

function showTray() {
  const listed = Object.entries(drafts.held.answers);
  const unsaved = listed.filter(([, draft]) => !draft.saved).length;
  one("#tray").hidden = !listed.length;
  one("#save").disabled = !listed.length;
  one("#drafted").textContent = unsaved ? `${counted(unsaved, "answer")} to save` : `${counted(listed.length, "answer")} saved`;
  one("#handing").textContent = drafts.lasting ? "" : "This browser keeps no drafts. Save before you leave the page.";
  const row = ([id, draft]) =>
    el("li", {}, `${draft.place}: ${draft.labels.join("; ")} `, button("Remove", () => dropDraft(id), "quiet"));
  fill(one("#drafts"), listed.map(row));
}

function saveDrafts() {
  drafts.change((answers) => Object.values(answers).forEach((draft) => (draft.saved = true)));
  const answers = Object.values(drafts.held.answers).map(({ mark, rows, why }) => ({
    mark,
    rows: rows.map((row) => ({ ...row, why, by: drafts.held.by })),
  }));
  const text = JSON.stringify({ storeweek_answers: 1, report: DATA.title, answers }, null, 1);
  const moment = new Date().toISOString().slice(0, 19).replace("T", "-").replaceAll(":", "");
  const name = ["answers", DATA.stem, moment].filter(Boolean).join("-") + ".json";
  el("a", { download: name, href: URL.createObjectURL(new Blob([text], { type: "application/json" })) }).click();
  showDrafts();
  one("#handing").textContent =
    `Saved as ${name}. Put it in the report's folder, or send it to whoever runs the report. ` +
    "Results change at the next run.";
}

function setUpDrafts() {
  const taken = new Set(DATA.taken);
  drafts.load();
  for (const [id, draft] of Object.entries(drafts.held.answers)) {
    if (taken.has(draft.mark)) drafts.change((answers) => delete answers[id]);
  }
  one("#by").value = drafts.held.by;
  one("#by").oninput = (event) => drafts.change((_, held) => (held.by = event.target.value));
  one("#save").onclick = saveDrafts;
  addEventListener("storage", () => {
    drafts.load();
    showDrafts();
  });
  showTray();
}
