// Shows the view that the link names.
const VIEWS = { week: showWeek, trends: showTrends, record: showRecord };

// What the link chooses, without a store or a view that this report lacks.
function current() {
  const choice = chosen();
  if (!STORES.has(choice.store)) delete choice.store;
  if (choice.view !== "trends" && choice.view !== "record") delete choice.view;
  return choice;
}

function storeHeading(store, view) {
  const beside = [store.name && store.id, store.area].filter(Boolean).join(" · ");
  return [
    STORES.size > 1 && el("p", { class: "screen" }, el("a", { href: linkTo({ view }) }, "← All stores")),
    el("h2", {}, store.name || store.id, " ", el("small", {}, beside)),
  ];
}

let storeShown;

async function show() {
  const [choice, asked] = [current(), chosen()];
  const [store, view] = [STORES.get(choice.store), choice.view ?? "week"];
  if (store?.where && DATA.front) return location.replace(store.where + location.hash);
  const focused = document.activeElement.name;
  const lacking = showFilters(choice).concat(asked.store && !store ? `store “${asked.store}”` : []);
  fill(one("#chosen"), store && storeHeading(store, choice.view), lacking.length > 0 && notice(`This report has no ${lacking.join(" and no ")}.`));
  fill(one("#matching"));
  for (const tab of all("#views a")) {
    tab.href = linkTo({ view: tab.dataset.view, store: choice.store, area: choice.area });
    tab.ariaCurrent = tab.dataset.view === (choice.view ?? "") ? "page" : null;
  }
  for (const name of Object.keys(VIEWS)) one(`#${name}`).hidden = name !== view;
  await VIEWS[view](choice);
  if (store !== storeShown) {
    scrollTo(0, 0);
    if (document.body.classList.contains("ready")) one("#chosen").focus({ preventScroll: true });
  } else if (focused && document.activeElement === document.body) {
    one(`#${view} [name="${focused}"]`)?.focus();
  }
  storeShown = store;
  document.body.classList.add("ready");
}

setUpDrafts();
setUpFilters();
addEventListener("hashchange", show);
show();
