// Keeps relative times running, as Discord does. The demo's clock follows the real one.
const UNITS = [["day", 86400], ["hour", 3600], ["minute", 60], ["second", 1]];

let languages = {}; // by message

function retime() {
  for (const time of document.querySelectorAll('time[data-style="R"]')) {
    const seconds = (Date.parse(time.dateTime) - Date.now()) / 1000;
    const [unit, length] = UNITS.find(([, length]) => Math.abs(seconds) >= length) ?? UNITS.at(-1);
    const language = languages[time.closest("[data-message-id]")?.dataset.messageId] ?? document.documentElement.lang;
    const text = new Intl.RelativeTimeFormat(language).format(Math.round(seconds / length), unit);
    if (time.textContent !== text) time.textContent = text;
  }
}

window.addEventListener("drawn", ({ detail: snapshot }) => {
  languages = snapshot.demo.messageLanguages;
  retime();
});
setInterval(retime, 250);
