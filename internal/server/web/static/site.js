// Every page works without this script. It keeps results and clocks up to date.
"use strict";

const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

function markOwnRow(region) {
  region.querySelector(`tr[data-user="${region.dataset.me}"]`)?.classList.add("me");
}

// follow replaces a region with its newer self, for as long as that has data-live.
async function follow(region) {
  let shown = region.outerHTML;
  markOwnRow(region);
  while ("live" in region.dataset) {
    await pause(Number(region.dataset.every ?? 50));
    if (document.hidden && region.dataset.every) continue;
    try {
      const response = await fetch(region.dataset.live || location.href);
      const newer = new DOMParser().parseFromString(await response.text(), "text/html").getElementById(region.id);
      if (!newer && response.status < 500 && response.status !== 429) return; // signed out, or no longer there
      if (newer.outerHTML === shown) continue;
      shown = newer.outerHTML;
      replace(region, newer);
      region = newer;
    } catch {
      await pause(2000); // the server is restarting, or the network is away
    }
  }
}

// replace keeps the keyboard's place, and how far a table is scrolled.
function replace(region, newer) {
  const stops = (element) => [...element.querySelectorAll("a, button, [tabindex]")];
  const focused = stops(region).indexOf(document.activeElement);
  const scrolled = [...region.querySelectorAll(".scroll")].map((box) => box.scrollLeft);
  region.replaceWith(newer);
  markOwnRow(newer);
  newer.querySelectorAll(".scroll").forEach((box, i) => (box.scrollLeft = scrolled[i] ?? 0));
  stops(newer)[focused]?.focus({ preventScroll: true });
}

// A clock counts from the server's figure, so the reader's own may be wrong.
function run(clock) {
  const [from, step, loaded] = [Number(clock.dataset.clock), Number(clock.dataset.step), Date.now()];
  const twoDigits = (n) => String(Math.floor(n) % 60).padStart(2, "0");
  const ticking = setInterval(() => {
    const seconds = from + (step * (Date.now() - loaded)) / 1000;
    if (seconds < 0) {
      clearInterval(ticking);
      location.reload();
    } else {
      clock.textContent = `${Math.floor(seconds / 3600)}:${twoDigits(seconds / 60)}:${twoDigits(seconds)}`;
    }
  }, 1000);
}

function assist(form) {
  const { source, language, translation, file } = form.elements;
  source?.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.querySelector(".primary").click();
  });
  // With nothing typed, another language brings its own starter and samples.
  language?.addEventListener("change", () => {
    if (source.value !== source.defaultValue || file.files.length || document.querySelector("[role=alert]")) return;
    location.replace(`?${new URLSearchParams({ language: language.value, translation: translation.value })}#language`);
  });
  file.addEventListener("change", () => {
    const size = [...file.files].reduce((sum, each) => sum + each.size, 0);
    file.setCustomValidity(size > Number(form.dataset.limit) ? "This is larger than the server takes." : "");
  });
}

document.querySelectorAll("[data-live]").forEach(follow);
document.querySelectorAll("[data-clock]").forEach(run);
document.querySelectorAll("form[data-limit]").forEach(assist);
document.addEventListener("submit", (event) => {
  const question = event.target.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});
