// Tells a competitor of answers and announcements that they have not read, and the jury of questions that wait.
"use strict";

(() => {
  const box = document.getElementById("unread");
  const title = document.title;
  const storageKey = `judge-read ${document.body.dataset.user}`;
  const LONGEST = 200;
  const REMEMBERED = 500;
  // This serves alone in a browser that stores nothing.
  let read = [];

  function loadRead() {
    try {
      read = localStorage.getItem(storageKey)?.split(" ") ?? read;
    } catch {
      // This browser stores nothing.
    }
  }

  function markRead(items) {
    loadRead();
    read = [...read, ...items.map((item) => item.dataset.news)].slice(-REMEMBERED);
    try {
      localStorage.setItem(storageKey, read.join(" "));
    } catch {
      // This browser stores nothing.
    }
    show();
  }

  function element(name, properties, ...children) {
    const made = Object.assign(document.createElement(name), properties);
    made.append(...children);
    return made;
  }

  // The notice has the first of the items, which is the latest of its event. Another event's come next.
  function notice(items) {
    const answer = [...items[0].querySelector(".answer").textContent];
    const words = answer.slice(0, LONGEST).join("") + (answer.length > LONGEST ? "…" : "");
    const ofEvent = items.filter((item) => eventOf(item) === eventOf(items[0]));
    const label = ofEvent.length > 1 ? `Read all ${ofEvent.length}` : "Read it";
    const link = element("a", { href: items[0].dataset.link }, label);
    const dismiss = element("button", { type: "button" }, "Dismiss");
    link.addEventListener("click", () => markRead(ofEvent));
    dismiss.addEventListener("click", () => markRead(ofEvent));
    return [
      element("p", {}, element("b", {}, items[0].querySelector(".heading").textContent)),
      element("p", {}, words),
      element("p", { className: "buttons" }, link, dismiss),
    ];
  }

  const eventOf = (item) => item.dataset.link.split("#")[0];

  // A screen reader reads the notice out each time that it changes, so it changes only for news.
  let shown = "";

  function show() {
    loadRead();
    const unread = [...document.querySelectorAll("[data-news]")].filter((item) => !read.includes(item.dataset.news));
    const count = unread.length + Number(document.getElementById("jury")?.dataset.waiting ?? 0);
    document.title = count > 0 ? `(${count}) ${title}` : title;
    const keys = unread.map((item) => item.dataset.news).join();
    if (keys === shown) return;
    shown = keys;
    box.replaceChildren(...(unread.length > 0 ? notice(unread) : []));
  }

  show();
  document.addEventListener("replaced", show);
  window.addEventListener("storage", show); // it was dismissed in another tab
})();
