// Keeps an open page up to date. A region is an element with an id and data-live, which has the address of a page with
// its newer self, or is empty for this page. There are two kinds:
//
//   - One with data-every is fetched again after that many milliseconds, while the page is in view.
//   - The others are fetched when the server says that something has changed for this user: see live.go.
/* global site */
/* exported live */
"use strict";

const live = (() => {
  const WAIT_SECONDS = 45;
  // These are in milliseconds. An answer that takes PATIENCE longer than it should is taken to be lost.
  const PATIENCE = 15000;
  const RETRY = 2000;
  const SLOW = 30000;

  const LOST = "This page has lost the server, and may be out of date. It keeps trying.";
  const SIGNED_OUT = "Your session has ended, so this page is no longer kept up to date.";
  const GONE = "This page is no longer open to you, and is out of date.";

  // Trouble is an answer that trying again at once would not mend.
  class Trouble extends Error {}

  // Each of the loops below has its own trouble, so that one's success does not hide another's failure.
  const troubles = new Map();

  function report(loop, words) {
    if (words) {
      troubles.set(loop, words);
    } else {
      troubles.delete(loop);
    }
    const notice = document.getElementById("connection");
    const [shown = ""] = troubles.values();
    if (notice.textContent !== shown) notice.textContent = shown;
  }

  // keepTrying does some work until it succeeds. One failure is not reported, since leaving a page also causes one.
  async function keepTrying(loop, work) {
    for (let failures = 0; ; failures++) {
      try {
        await work(failures > 0);
        report(loop, "");
        return;
      } catch (error) {
        const isTrouble = error instanceof Trouble;
        if (isTrouble || failures > 0) report(loop, isTrouble ? error.message : LOST);
        // Chance keeps a hall of pages from coming back all at once.
        await rest((isTrouble || document.hidden ? SLOW : RETRY) * (0.5 + Math.random() / 2));
      }
    }
  }

  // rest is a pause that ends early when the page comes into view or leaves it.
  function rest(milliseconds) {
    return new Promise((resolve) => {
      const end = () => {
        clearTimeout(timer);
        document.removeEventListener("visibilitychange", end);
        resolve();
      };
      const timer = setTimeout(end, milliseconds);
      document.addEventListener("visibilitychange", end);
    });
  }

  async function get(address, options) {
    const response = await fetch(address, { signal: AbortSignal.timeout(2 * PATIENCE), ...options });
    const isSentToSignIn = response.redirected && new URL(response.url).pathname === "/sign-in";
    if (isSentToSignIn || response.status === 401) throw new Trouble(SIGNED_OUT);
    if (response.status === 403 || response.status === 404) throw new Trouble(GONE);
    if (!response.ok && response.status !== 304) throw new Error(response.statusText);
    return response;
  }

  async function readPage(response) {
    const page = site.parse(await response.text());
    const user = page.body.dataset.user;
    const ownUser = document.body.dataset.user;
    if (user && ownUser && user !== ownUser) throw new Trouble(SIGNED_OUT); // someone else has signed in
    return page;
  }

  const fetchPage = async (address) => readPage(await get(address));

  // The page that a refused form gave is kept as it was, under "shown". Its regions come from the page as it is now.
  function ownAddress() {
    const address = new URL(location.href);
    address.searchParams.delete("shown");
    return address.pathname + address.search;
  }

  const addressOf = (region) => region.dataset.live || ownAddress();
  const isOutermost = (region) => !region.parentElement.closest("[data-live]");
  const regionsOf = (page) => [...page.querySelectorAll("[data-live]")].filter(isOutermost);

  function update(id, page, isKnownToDiffer = false) {
    const region = document.getElementById(id);
    const newer = page.getElementById(id);
    if (region && newer && (isKnownToDiffer || !site.isSame(region, newer))) site.replace(region, newer);
  }

  const polled = new Set();

  async function poll(id) {
    polled.add(id);
    const isPolled = () => document.getElementById(id)?.matches("[data-live][data-every]");
    let tag = null;
    while (isPolled()) {
      await site.pause(Number(document.getElementById(id).dataset.every));
      await keepTrying(id, async () => {
        await site.untilInView();
        if (!isPolled()) return;
        const headers = tag ? { "If-None-Match": tag } : {};
        const response = await get(addressOf(document.getElementById(id)), { headers });
        if (response.status === 304) return;
        update(id, await readPage(response), tag !== null);
        tag = response.headers.get("ETag");
      });
    }
    polled.delete(id);
  }

  function startPolls() {
    for (const region of document.querySelectorAll("[data-live][data-every]")) {
      if (!polled.has(region.id)) poll(region.id);
    }
  }

  // A page gains or loses a region when, for instance, a contest begins and gets its scoreboard.
  function needsReload(page) {
    const ids = (each) => regionsOf(each).map((region) => region.id).join();
    const isKept = new URLSearchParams(location.search).has("shown"); // it would come back as it is
    return ids(page) !== ids(document) && !site.hasEdits() && !isKept;
  }

  const followers = [];

  async function fetchRegions() {
    const regions = regionsOf(document).filter((region) => !region.dataset.every);
    for (const address of new Set(regions.map(addressOf))) {
      const ids = regions.filter((region) => addressOf(region) === address).map((region) => region.id);
      const page = await fetchPage(address);
      if (address === ownAddress() && needsReload(page)) location.reload();
      ids.forEach((id) => update(id, page));
    }
    for (const follower of followers) await follower();
  }

  // Refreshes take turns, so that an older answer cannot replace a newer one.
  let refreshing = Promise.resolve();

  function refresh() {
    refreshing = refreshing.then(() => keepTrying("refresh", fetchRegions));
    return refreshing;
  }

  const query = new URLSearchParams(document.body.dataset.changes);

  // A browser has only six connections to a server, so a page holds one only while it is in view.
  async function askForChange(isRetry) {
    const seconds = document.hidden || isRetry ? 0 : WAIT_SECONDS;
    query.set("wait", seconds);
    query.set("for", document.body.dataset.user);
    const request = new AbortController();
    const timer = setTimeout(() => request.abort(), seconds * 1000 + PATIENCE);
    const giveUp = () => request.abort("hidden");
    if (seconds > 0) document.addEventListener("visibilitychange", giveUp);
    try {
      const response = await get(`/live?${query}`, { signal: request.signal });
      const answer = await response.json();
      query.set("stamp", answer.stamp);
    } catch (error) {
      if (request.signal.reason !== "hidden") throw error;
    } finally {
      clearTimeout(timer);
      document.removeEventListener("visibilitychange", giveUp);
    }
  }

  const stamp = () => query.get("stamp");

  async function followChanges() {
    for (;;) {
      const before = stamp();
      await keepTrying("changes", askForChange);
      if (stamp() !== before) await refresh();
      await rest(document.hidden ? SLOW : 250);
    }
  }

  // With no session there is nobody to wait for, so the page looks from time to time.
  async function followSlowly() {
    for (;;) {
      await site.pause(SLOW);
      await site.untilInView();
      await refresh();
    }
  }

  // By then the other scripts have added their followers.
  document.addEventListener("DOMContentLoaded", () => {
    if (regionsOf(document).length === 0 && followers.length === 0) return;
    startPolls();
    document.addEventListener("replaced", startPolls);
    document.addEventListener("timeup", refresh);
    if (document.body.dataset.user) {
      followChanges();
    } else {
      followSlowly();
    }
  });

  return { fetchPage, refresh, stamp, onChange: (follower) => followers.push(follower) };
})();
