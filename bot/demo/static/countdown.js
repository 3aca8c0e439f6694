// Keeps relative times running, as Discord does. The demo's clock follows the real one.
const UNITS = [["day", 86400], ["hour", 3600], ["minute", 60], ["second", 1]];

function retime() {
  const wording = new Intl.RelativeTimeFormat(document.documentElement.lang);
  for (const time of document.querySelectorAll('time[data-style="R"]')) {
    const seconds = (Date.parse(time.dateTime) - Date.now()) / 1000;
    const [unit, length] = UNITS.find(([, length]) => Math.abs(seconds) >= length) ?? UNITS.at(-1);
    const text = wording.format(Math.round(seconds / length), unit);
    if (time.textContent !== text) time.textContent = text;
  }
}

window.addEventListener("drawn", retime);
setInterval(retime, 250);
