// Every page works without this script. It runs the clocks, and has what the other scripts share.
/* exported site */
"use strict";

const site = (() => {
  document.documentElement.classList.add("scripted");

  const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
  const parse = (html) => new DOMParser().parseFromString(html, "text/html");

  function untilInView() {
    if (!document.hidden) return Promise.resolve();
    return new Promise((resolve) => document.addEventListener("visibilitychange", resolve, { once: true }));
  }

  // served has each region as the server sent it, before a script or the user changed anything in it.
  const served = new WeakMap();
  const isSame = (region, newer) => served.get(region) === newer.outerHTML;

  const TICKS = "[type=checkbox], [type=radio]";
  const fields = (element) => [...element.querySelectorAll("textarea, select, input:not([type=hidden])")];

  function isEdited(field) {
    if (field.matches(TICKS)) return field.checked !== field.defaultChecked;
    if (!field.matches("select")) return field.value !== field.defaultValue;
    return field.selectedIndex !== Math.max(0, [...field.options].findIndex((option) => option.defaultSelected));
  }

  // keepEdits moves the fields that the user has changed into the newer region.
  function keepEdits(region, newer) {
    const key = (field) => [field.form?.getAttribute("action"), field.name, field.matches(TICKS) && field.value].join();
    for (const field of fields(region).filter(isEdited)) {
      const twin = fields(newer).find((other) => key(other) === key(field));
      if (!twin?.matches("select")) {
        twin?.replaceWith(field);
      } else if ([...twin.options].some((option) => option.value === field.value)) {
        twin.value = field.value; // its options may be newer
      }
    }
  }

  // findAgain returns a function that finds the focused element's twin in a newer region, even if rows have moved.
  function findAgain(region) {
    const focusable = "a, button, select, textarea, input:not([type=hidden]), summary, [tabindex]";
    const stops = (element) => [element, ...element.querySelectorAll(focusable)];
    const key = (stop) => [stop.tagName, stop.getAttribute("href"), stop.name, stop.matches("button") && stop.value];
    const focused = document.activeElement;
    if (!region.contains(focused)) return () => null;
    const alike = (element) => stops(element).filter((stop) => key(stop).join() === key(focused).join());
    const place = alike(region).indexOf(focused);
    // If it has gone, the keyboard stays on the region. Its neighbour might be a button that does something else.
    return (newer) => alike(newer)[place] ?? Object.assign(newer, { tabIndex: -1 });
  }

  // replace keeps the keyboard's place, what was typed, and how far each box is scrolled.
  function replace(region, newer) {
    const boxes = (element) => [element, ...element.querySelectorAll(".scroll")];
    const scrolled = boxes(region).map((box) => [box.scrollLeft, box.scrollTop]);
    const findFocused = findAgain(region);
    served.set(newer, newer.outerHTML);
    keepEdits(region, newer);
    region.replaceWith(newer);
    boxes(newer).forEach((box, i) => box.scrollTo(...(scrolled[i] ?? [0, 0])));
    admitKeyboard();
    findFocused(newer)?.focus({ preventScroll: true });
    newer.querySelectorAll("[data-clock]").forEach(run);
    newer.dispatchEvent(new Event("replaced", { bubbles: true }));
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
        clock.textContent = "0:00:00";
        document.dispatchEvent(new Event("timeup"));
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
  for (const region of document.querySelectorAll("[data-live], [data-attempt]")) {
    served.set(region, region.outerHTML);
  }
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

  const hasEdits = () => fields(document).some(isEdited);

  return { pause, parse, untilInView, isSame, replace, hasEdits, ownEdits };
})();
