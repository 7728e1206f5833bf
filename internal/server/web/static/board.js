// The scoreboard works without this script. It keeps one's row and one's place when a newer board arrives, lets rows
// slide to their new ranks, and gives the reveal its keys.
/* global site */
"use strict";

(() => {
  const holder = document.getElementById("board-holder");
  const box = () => holder.querySelector(".standings");
  const rows = () => [...holder.querySelectorAll("tr[data-user]")];
  const placesOfRows = () => new Map(rows().map((row, place) => [row.dataset.user, place]));
  const isCalm = matchMedia("(prefers-reduced-motion: reduce)").matches;
  const isInHall = holder.closest(".hall") !== null;

  let places = placesOfRows();
  let scrolled = { top: 0, left: 0 };

  // A newer board is the same for all, so it does not say whose row this is.
  function markOwnRow() {
    holder.querySelector(`tr[data-user="${document.body.dataset.user}"]`)?.setAttribute("aria-current", "true");
  }

  // Only a hall's board slides: a student may be reading theirs.
  function slideRows() {
    const before = places;
    places = placesOfRows();
    if (isCalm || !isInHall) return;
    const all = rows();
    const height = all[0]?.offsetHeight;
    all.forEach((row, place) => {
      const distance = ((before.get(row.dataset.user) ?? place) - place) * height;
      if (distance === 0) return;
      row.animate({ transform: [`translateY(${distance}px)`, "none"] }, { duration: 900, easing: "ease-in-out" });
    });
  }

  // In a reveal, the row that is next stays near the bottom of the box, with room above it to climb.
  function followReveal(behavior) {
    const cell = holder.querySelector(".next") ?? holder.querySelector(".latest");
    if (!cell || !isInHall) return;
    const frame = box().getBoundingClientRect();
    const target = cell.getBoundingClientRect();
    const top = target.bottom + 2 * target.height - frame.bottom;
    const left = target.right + target.width - frame.right;
    box().scrollBy({ top, left, behavior });
  }

  function showNewer(page) {
    const newer = page.getElementById("board");
    if (newer) document.getElementById("board").replaceChildren(...newer.childNodes);
  }

  let isStepping = false;

  // takeStep sends the form with no new page, so that the hall sees the row move.
  async function takeStep(form) {
    if (isStepping) return;
    isStepping = true;
    try {
      const response = await fetch(form.action, { method: "POST", body: new URLSearchParams(new FormData(form)) });
      const page = site.parse(await response.text());
      document.getElementById("reveal").replaceChildren(...page.getElementById("reveal").childNodes);
      showNewer(page);
      document.querySelector("#reveal-step button")?.focus({ preventScroll: true });
    } catch {
      form.submit(); // the browser then says what is wrong; the server takes no step twice
    } finally {
      isStepping = false;
    }
  }

  document.addEventListener("submit", (event) => {
    if (event.target.id !== "reveal-step") return;
    event.preventDefault();
    takeStep(event.target);
  });
  document.addEventListener("keydown", (event) => {
    const form = document.getElementById("reveal-step");
    const isForButton = event.key === " " && event.target.closest("button");
    const hasModifier = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
    if (!form || isForButton || hasModifier || ![" ", "ArrowRight", "PageDown"].includes(event.key)) return;
    event.preventDefault();
    if (!event.repeat) takeStep(form); // a key that is held down must not run through the winners
  });

  holder.addEventListener("scroll", (event) => {
    if (event.target === box()) scrolled = { top: box().scrollTop, left: box().scrollLeft };
  }, { capture: true });
  new MutationObserver(() => {
    markOwnRow();
    box()?.scrollTo(scrolled);
    followReveal(isCalm ? "instant" : "smooth");
    slideRows();
  }).observe(holder, { childList: true, subtree: true });

  followReveal("instant");
})();
