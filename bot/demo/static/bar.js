// The bar above the messages. Who and where a tab is, and its theme, are kept in its address, and so survive a reload.
import { dispatch } from "/app.js";

const [tabs, person, language, theme] = ["places", "person", "language", "theme"].map((id) => document.getElementById(id));
const query = new URLSearchParams(location.search);
const lastRead = new Map();
let shown = null;

function remember(name, value) {
  query.set(name, value);
  history.replaceState(null, "", `?${query}`);
}

function go(changes, extra = {}) {
  for (const [name, value] of Object.entries(changes)) remember(name, value);
  dispatch("viewer", { viewer_id: Object.fromEntries(query), ...extra });
}

function offer(select, labels, chosen) {
  if (!select.length) select.append(...labels.map(([value, label]) => new Option(label, value)));
  select.value = chosen;
}

function drawTabs(places, here) {
  // Tabs are kept from one snapshot to the next, or a click that spans a redrawing would be lost.
  const old = new Map([...tabs.children].map((tab) => [tab.value, tab]));
  const wanted = places.map((place) => {
    const tab = old.get(place.key) ?? Object.assign(document.createElement("button"), { role: "tab", value: place.key });
    if (tab.textContent !== place.name) tab.textContent = place.name;
    tab.ariaSelected = place === here;
    tab.classList.toggle("unread", place.hands.length > 0 || place.newest !== (lastRead.get(place.id) ?? null));
    return tab;
  });
  if (wanted.length !== old.size || wanted.some((tab) => !tab.isConnected)) tabs.replaceChildren(...wanted);
  if (here?.id !== shown?.channelId) wanted[places.indexOf(here)]?.scrollIntoView({ inline: "nearest" });
}

// A place that has just asked for this person: with a move to make, or a ping in a thread.
function caller(places, earlier) {
  return places.find((place) => {
    const before = earlier.find(({ id }) => id === place.id);
    return place.hands.some((id) => !before?.hands.includes(id)) || (place.isInvited && !before?.isInvited);
  });
}

window.addEventListener("drawn", ({ detail: snapshot }) => {
  const { places, people, languages } = snapshot.demo;
  const here = places.find((place) => place.id === snapshot.channelId);
  const isSamePerson = shown?.viewerId === snapshot.viewerId;
  for (const place of places) if (place === here || !isSamePerson) lastRead.set(place.id, place.newest);
  drawTabs(places, here);
  offer(person, people.map((name) => [name, name]), snapshot.demo.person);
  offer(language, Object.entries(languages), snapshot.profile.locale);
  document.documentElement.lang = snapshot.profile.locale;

  const calling = isSamePerson && caller(places, shown.demo.places);
  const isBusy = here?.hands.length || snapshot.modal || document.querySelector("#channel-composer-input")?.value !== "";
  const next = !here ? places[0] : !isBusy && calling;
  shown = snapshot;
  if (next && next !== here) setTimeout(() => go({ in: next.key }));
});

tabs.addEventListener("click", ({ target }) => target.value && go({ in: target.value }));
person.addEventListener("change", () => go({ as: person.value }));
language.addEventListener("change", () => go({}, { language: language.value }));
theme.addEventListener("change", () => remember("theme", (document.documentElement.dataset.theme = theme.value)));
theme.value = document.documentElement.dataset.theme = query.get("theme") === "light" ? "light" : "dark";

// The bot's links to a channel or message would lead to the real Discord.
document.querySelector("#channel-message-list").addEventListener("click", (event) => {
  const link = event.target.closest('a[href^="https://discord.com/channels/"], .mention');
  if (!link) return;
  event.preventDefault();
  const id = link.pathname?.split("/")[3];
  const place = shown.demo.places.find((place) => (id ? place.id === id : place.name === link.textContent));
  if (place) go({ in: place.key });
});
