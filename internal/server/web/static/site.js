// Every page works without this script. It keeps results and clocks up to date, and has what the other scripts share.
/* exported site */
"use strict";

const site = (() => {
  document.documentElement.classList.add("scripted");

  const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
  const parse = (html) => new DOMParser().parseFromString(html, "text/html");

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
        const newer = parse(await response.text()).getElementById(region.id);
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
    const stops = (element) => [element, ...element.querySelectorAll("a, button, select, [tabindex]")];
    const focused = stops(region).indexOf(document.activeElement);
    const scrolled = [...region.querySelectorAll(".scroll")].map((box) => box.scrollLeft);
    region.replaceWith(newer);
    markOwnRow(newer);
    newer.querySelectorAll(".scroll").forEach((box, i) => (box.scrollLeft = scrolled[i] ?? 0));
    admitKeyboard();
    stops(newer)[focused]?.focus({ preventScroll: true });
    newer.querySelectorAll("[data-clock]").forEach(run);
  }

  // Not every browser lets the keyboard reach a box that scrolls.
  function admitKeyboard() {
    const scrolls = (box) => box.scrollWidth > box.clientWidth || box.scrollHeight > box.clientHeight;
    const boxes = [...document.querySelectorAll("pre, .scroll, .prose table, math[display=block]")];
    boxes.filter(scrolls).forEach((box) => (box.tabIndex = 0));
  }

  // A clock counts from the server's figure, so the reader's own may be wrong.
  function run(clock) {
    const from = Number(clock.dataset.clock);
    const step = Number(clock.dataset.step);
    const started = Date.now();
    const twoDigits = (n) => String(Math.floor(n) % 60).padStart(2, "0");
    const ticking = setInterval(() => {
      const seconds = from + (step * (Date.now() - started)) / 1000;
      if (!clock.isConnected) {
        clearInterval(ticking);
      } else if (seconds >= 0) {
        clock.textContent = `${Math.floor(seconds / 3600)}:${twoDigits(seconds / 60)}:${twoDigits(seconds)}`;
      } else {
        clearInterval(ticking);
        // A page with an editor cancels this, and brings itself up to date.
        const shouldReload = document.dispatchEvent(new Event("timeup", { cancelable: true }));
        if (shouldReload) location.reload();
      }
    }, 1000);
  }

  // The browser keeps an edit only until the server has it. One that never got there is for its own user alone.
  const editPrefix = "judge-edit ";
  const ownEdits = `${editPrefix}${document.body.dataset.user} `;

  function dropOthersEdits() {
    try {
      const others = Object.keys(localStorage).filter((key) => key.startsWith(editPrefix) && !key.startsWith(ownEdits));
      others.forEach((key) => localStorage.removeItem(key));
    } catch {
      // This browser stores nothing.
    }
  }

  if (document.body.dataset.user) dropOthersEdits();
  document.querySelectorAll("[data-live]").forEach(follow);
  document.querySelectorAll("[data-clock]").forEach(run);
  new ResizeObserver(admitKeyboard).observe(document.body);
  document.addEventListener("submit", (event) => {
    const question = event.submitter?.dataset.confirm ?? event.target.dataset.confirm;
    if (question && !confirm(question)) event.preventDefault();
  });
  // The browser may bring a page back as it was, with a mark that is out of date, or to its next user.
  window.addEventListener("pageshow", (event) => {
    if (event.persisted) location.reload();
  });

  return { pause, parse, replace, ownEdits };
})();
