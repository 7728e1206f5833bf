// Runs and submits without leaving the page, so that the editor keeps its place and its undo.
/* global site, live, files, draft */
"use strict";

(() => {
  const form = document.getElementById("work");
  const byId = (id) => document.getElementById(id);
  let isBusy = false;
  // Only the latest request may change the result that is shown.
  let turn = 0;
  // These regions say where the user stands, whichever result is shown.
  const STANDING = ["status", "closed", "history"];

  // A place in the source, as compilers and runtimes write it: a.go:3, (A.java:3) or File "a.py", line 3.
  const PLACE = /File "([^"\n]+)", line (\d+)|([\p{L}\p{N}_./-]+\.\w+):(\d+)/gu;

  function linkPlacesIn(textNode) {
    const parts = [];
    let done = 0;
    for (const found of textNode.data.matchAll(PLACE)) {
      const name = (found[1] ?? found[3]).replace(/^\.\//, "");
      if (!files.has(name)) continue;
      const link = document.createElement("a");
      link.href = "#editor";
      link.textContent = found[0];
      link.addEventListener("click", (event) => {
        event.preventDefault();
        files.showLine(name, Number(found[2] ?? found[4]));
      });
      parts.push(textNode.data.slice(done, found.index), link);
      done = found.index + found[0].length;
    }
    if (parts.length > 0) textNode.replaceWith(...parts, textNode.data.slice(done));
  }

  function linkPlaces() {
    // The lines of chosen files are not the editor's, even under the same name.
    if (!files || form.elements.file.files.length > 0) return;
    for (const block of byId("result").querySelectorAll("pre, pre *, .message")) {
      [...block.childNodes].filter((node) => node.nodeType === Node.TEXT_NODE).forEach(linkPlacesIn);
    }
  }

  // show takes some regions from a newer page.
  function show(page, ids) {
    for (const id of ids) site.replace(byId(id), page.getElementById(id));
    byId("submit").disabled = "closed" in byId("status").dataset;
    if (!ids.includes("result")) return;
    linkPlaces();
    byId("announcer").textContent = byId("result").querySelector(".outcome")?.textContent ?? "";
  }

  function isInView(element) {
    const box = element.getBoundingClientRect();
    return box.bottom > 0 && box.top < innerHeight;
  }

  // revealResult scrolls no further than it must, and so leaves as much of the editor in view as it can.
  function revealResult() {
    const box = byId("result").getBoundingClientRect();
    const shownHeight = Math.min(box.height + 16, innerHeight / 2);
    const hiddenHeight = box.top + shownHeight - innerHeight;
    if (hiddenHeight > 0) {
      scrollBy(0, hiddenHeight);
    } else if (box.top < byId("status").offsetHeight) {
      byId("result").scrollIntoView();
    }
  }

  // A verdict takes more room than "Queued" did. The page moves for it only if the user is still watching.
  function showVerdict(page) {
    const isWatching = isInView(byId("result")) && !document.activeElement.matches("textarea, input");
    show(page, [...STANDING, "result"]);
    if (isWatching) revealResult();
  }

  // follow waits for an attempt's verdict. If a run has taken the result's place by then, it updates only the rest.
  async function follow(address, ownTurn) {
    while (address) {
      try {
        await site.untilInView(); // a hidden page must not hold one of the browser's few connections
        const stamp = live.stamp();
        const response = await fetch(address);
        const page = site.parse(await response.text());
        const isPassing = response.status >= 500 || response.status === 429;
        if (!page.getElementById("status") && !isPassing) {
          if (!page.body.dataset.user) askToSignIn("You are signed out, so this page is out of date. ");
          return;
        }
        address = page.getElementById("result").dataset.follow;
        if (!address && live.stamp() !== stamp) live.refresh(); // this answer may be the older one
        if (turn === ownTurn) {
          showVerdict(page);
        } else {
          show(page, STANDING);
        }
      } catch {
        await site.pause(2000); // the server is restarting, or the network is away
      }
    }
  }

  // catchUp follows a change that this page did not make: a new end, a rejudge, a challenge or an announcement.
  async function catchUp() {
    const result = byId("result");
    const page = await live.fetchPage(`${form.dataset.path}/panel?attempt=${result.dataset.attempt ?? ""}`);
    show(page, [...STANDING, "news-link", "clarifications"]);
    // A run's result stays, and one that is waiting for its verdict is followed already.
    const isSettled = result.isConnected && result.dataset.attempt && !result.dataset.follow;
    if (!isSettled || site.isSame(result, page.getElementById("result"))) return;
    show(page, ["result"]);
    follow(byId("result").dataset.follow, turn);
  }

  function complain(words, ...more) {
    const alert = document.createElement("p");
    alert.className = "notice error message";
    alert.setAttribute("role", "alert");
    alert.append(words, ...more);
    byId("alert").replaceChildren(alert);
    alert.scrollIntoView({ block: "nearest" });
  }

  function askToSignIn(reason) {
    const link = document.createElement("a");
    link.href = `/sign-in?${new URLSearchParams({ next: location.pathname + location.search })}`;
    link.textContent = "Sign in again";
    complain(reason, link, ", and your code will still be here.");
  }

  // Submit with nothing changed gives the same attempt again. Unless that is said, the button seems broken.
  let lastAttempt = null;

  function noteAttempt(id) {
    if (id === lastAttempt) {
      const note = document.createElement("p");
      note.className = "quiet";
      note.textContent = `Nothing has changed since attempt #${id}, so this took no other attempt.`;
      byId("alert").replaceChildren(note);
    }
    lastAttempt = id;
  }

  function takeAnswer(page, address) {
    if (!page.body.dataset.user && page.querySelector("[data-signed-out]")) {
      askToSignIn("You are signed out, so nothing was sent. ");
      return;
    }
    if (!page.getElementById("work")) {
      complain(page.querySelector("main .message")?.textContent ?? "The server could not take that. Try again.");
      return;
    }
    if (page.body.dataset.user !== document.body.dataset.user) {
      location.reload(); // someone else has signed in, in another tab
      return;
    }
    form.elements.csrf.value = page.getElementById("work").elements.csrf.value;
    const refusal = page.querySelector("#alert [role=alert]");
    if (refusal) {
      show(page, STANDING);
      draft.save(); // it may have waited for that token
      complain(refusal.textContent);
      return;
    }
    turn++;
    show(page, [...STANDING, "result"]);
    revealResult();
    if (address.searchParams.has("attempt")) {
      noteAttempt(address.searchParams.get("attempt"));
      history.replaceState(null, "", address);
      follow(byId("result").dataset.follow, turn);
    }
  }

  // The form's once field stays as it is until there is an answer, so trying again after a lost one does nothing twice.
  // After an attempt it stays until the next edit, so that a second click, however late, is the same attempt.
  let wasSubmitted = false;
  const randomKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

  // A browser refuses to send a file that was saved again after it was chosen.
  async function changedFile() {
    for (const file of form.elements.file.files) {
      try {
        await file.slice(0, 1).arrayBuffer();
      } catch {
        return file;
      }
    }
    return null;
  }

  async function send(button) {
    const changed = await changedFile();
    if (changed) {
      complain(`${changed.name} has changed or moved since you chose it, so nothing was sent. Choose it again.`);
      return;
    }
    const body = new FormData(form);
    if (button.name) body.append(button.name, "");
    body.append("scripted", "");
    // The form saves the draft too. Dated on arrival, it would pass for newer than what was typed after it,
    // in another tab or while it travels.
    body.append("typed", draft.editedAt());
    const isAttempt = button.id === "submit";
    if (!isAttempt) body.set("once", randomKey());
    const action = button.getAttribute("formaction") ?? form.getAttribute("action");
    try {
      const response = await fetch(action, { method: "POST", body });
      takeAnswer(site.parse(await response.text()), new URL(response.url));
      wasSubmitted ||= isAttempt && response.ok;
    } catch {
      complain("The server does not answer. Your code is still here, and it is safe to try again.");
    }
  }

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const button = event.submitter;
    if (isBusy || !button || button.getAttribute("formaction")?.endsWith("/reopen")) return;
    isBusy = true;
    const label = button.textContent;
    button.textContent = button.id === "submit" ? "Sending…" : "Running…";
    byId("alert").replaceChildren();
    byId("announcer").textContent = ""; // or the same verdict again would not be read out
    if (button.id === "submit") draft.adopt();
    draft.save();
    const stamp = live.stamp();
    await send(button);
    if (live.stamp() !== stamp) live.refresh(); // the answer may be older than what the page has learnt meanwhile
    button.textContent = label;
    isBusy = false;
  });

  form.addEventListener("input", (event) => {
    // Files that were chosen earlier must not be sent in the place of what is being typed.
    if (event.target.closest("#files")) {
      form.elements.file.value = "";
      form.elements.file.setCustomValidity("");
      form.elements.language.value = form.elements.shown.value;
    }
    if (wasSubmitted) form.elements.once.value = randomKey();
    wasSubmitted = false;
  });

  form.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) byId("run")?.click();
  });

  // Each language has a draft of its own, with its own starter and samples.
  form.elements.language?.addEventListener("change", async () => {
    if (form.elements.file.files.length > 0) return; // the menu is then for those files
    await draft.save();
    const query = new URLSearchParams({ language: form.elements.language.value });
    location.replace(`${form.dataset.path}?${query}#language`);
  });

  form.elements.file.addEventListener("change", () => {
    const size = [...form.elements.file.files].reduce((sum, each) => sum + each.size, 0);
    const isTooLarge = size > Number(form.dataset.limit);
    form.elements.file.setCustomValidity(isTooLarge ? "This is larger than the server takes." : "");
  });

  live.onChange(catchUp);
  linkPlaces();
  follow(byId("result").dataset.follow, turn);
})();
