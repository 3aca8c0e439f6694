// Keeps the foot of the channel, where the buttons are, in view as messages grow, until the reader scrolls away.
const timeline = document.querySelector("#channel-timeline");
let isFollowing = true;
let readerScrollsUntil = 0;
let lastView = null;

function follow() {
  if (isFollowing) timeline.scrollTop = timeline.scrollHeight;
}

for (const gesture of ["wheel", "touchmove", "keydown"]) {
  timeline.addEventListener(gesture, () => (readerScrollsUntil = performance.now() + 500), { passive: true });
}
timeline.addEventListener("pointerdown", (event) => {
  if (event.target === timeline) readerScrollsUntil = Infinity; // on the scroll bar
});
window.addEventListener("pointerup", () => (readerScrollsUntil = 0));
timeline.addEventListener("scroll", () => {
  const gap = timeline.scrollHeight - timeline.scrollTop - timeline.clientHeight;
  if (gap < 40 || performance.now() < readerScrollsUntil) isFollowing = gap < 40;
});
document.querySelector("#channel-composer").addEventListener("keydown", ({ key }) => (isFollowing ||= key === "Enter"), true);
window.addEventListener("drawn", ({ detail: { channelId, viewerId } }) => {
  if (lastView === `${viewerId} ${channelId}`) return;
  lastView = `${viewerId} ${channelId}`;
  isFollowing = true;
  follow();
});

const sizes = new ResizeObserver(follow);
sizes.observe(timeline);
sizes.observe(document.querySelector("#channel-message-list"));
