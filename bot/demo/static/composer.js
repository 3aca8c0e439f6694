// The message box: Enter sends a command that is typed in full, and a line above the box says what went wrong.
import { state } from "/app.js";

const form = document.querySelector("#channel-composer");
const box = document.querySelector("#channel-composer-input");
const notice = Object.assign(document.createElement("p"), { id: "notice", role: "alert" });
document.querySelector("#channel-timeline").after(notice);

form.addEventListener(
  "keydown",
  (event) => {
    if (event.key !== "Enter" || event.target !== box || event.isComposing || !box.value.startsWith("/")) return;
    const suggestion = form.querySelector(".command-entry.is-active strong")?.textContent;
    if (suggestion && suggestion !== box.value.trim()) return;
    event.preventDefault();
    event.stopPropagation();
    form.requestSubmit();
  },
  { capture: true },
);

function trouble() {
  if (state.closed || state.transport.state === "error") return "The demo is not answering. If it is running, reload.";
  const receipt = state.lastAction;
  return receipt?.mistake ?? (receipt?.rejected ? "That did not go through. Try again." : "");
}

function showTrouble() {
  if (notice.textContent !== trouble()) notice.textContent = trouble();
}

window.addEventListener("drawn", showTrouble);
setInterval(showTrouble, 1000);
