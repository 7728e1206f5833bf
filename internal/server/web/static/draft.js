// Keeps what is typed. Each edit goes into the browser's storage at once, and stays there until the server has it.
/* global site, files */
/* exported draft */
"use strict";

const draft = (() => {
  const form = document.getElementById("work");
  // Edits are dated by the server's clock, since they are compared with those from other machines.
  const clockError = Date.now() - Number(document.body.dataset.now);
  const now = () => Date.now() - clockError;
  if (!files) return { editedAt: now, save: async () => {}, adopt: () => {} };

  const SAVE_AFTER = 800;
  const RETRY_AFTER = 5000;
  // A request that outlives its page may be this large.
  const LARGEST_PARTING = 50000;
  const language = form.elements.shown.value;
  const key = `${site.ownEdits}${form.dataset.path} ${language}`;
  const origin = document.getElementById("origin");
  // This is the date of what the editor holds. A copy is older than any draft, until it is adopted.
  let editedAt = "copy" in form.dataset ? 0 : Number(form.dataset.saved);
  let unsaved = null;
  let timer;

  // storage gives undefined if the browser stores nothing, or is full.
  function storage(use, kind = "localStorage") {
    try {
      return use(window[kind]);
    } catch {
      return undefined;
    }
  }

  function say(words, isWarning) {
    origin.textContent = words;
    origin.className = isWarning ? "notice" : "quiet";
  }

  // send returns the status of the answer, or 0 if there is none.
  async function send(edit) {
    const body = new URLSearchParams({ csrf: form.elements.csrf.value, shown: language, typed: edit.time });
    for (const file of edit.files) {
      body.append("name", file.name);
      body.append("source", file.text);
    }
    const keepalive = body.toString().length < LARGEST_PARTING;
    try {
      return (await fetch(`${form.dataset.path}/draft`, { method: "POST", body, keepalive })).status;
    } catch {
      return 0;
    }
  }

  async function save() {
    clearTimeout(timer);
    const edit = unsaved;
    if (!edit) return;
    const status = await send(edit);
    if (unsaved !== edit) return; // a later edit has taken over
    if (status === 204) {
      unsaved = null;
      storage((kept) => kept.setItem(key, edit.time), "sessionStorage"); // for isOutOfDate
      // Another tab may have stored a later edit meanwhile.
      storage((kept) => JSON.parse(kept.getItem(key)).time === edit.time && kept.removeItem(key));
      say("Your draft is saved.", false);
      return;
    }
    const causes = { 403: "you are signed out, or have signed in again", 413: "it is too large" };
    const place = storage((kept) => kept.getItem(key)) ? "only in this browser" : "nowhere but on this page";
    say(`Your draft is kept ${place}, since ${causes[status] ?? "the server does not answer"}.`, true);
    if (!(status in causes)) timer = setTimeout(save, RETRY_AFTER);
  }

  // Once an old attempt or the starter has been edited or submitted, a reload must bring the draft and not that again.
  function adopt() {
    if (!("copy" in form.dataset)) return;
    delete form.dataset.copy;
    editedAt = now();
    history.replaceState(null, "", `${form.dataset.path}?${new URLSearchParams({ language })}`);
    say("This is your draft now.", false);
  }

  function noteEdit(event) {
    if (!event.target.closest("#files")) return;
    adopt();
    editedAt = now();
    unsaved = { time: editedAt, files: files.read() };
    storage((kept) => kept.setItem(key, JSON.stringify(unsaved)));
    clearTimeout(timer);
    timer = setTimeout(save, SAVE_AFTER);
  }

  // The page before this one may have saved its last edit, and let go of it, while this one was on its way.
  function isOutOfDate() {
    const savedAt = storage((kept) => kept.getItem(key), "sessionStorage");
    storage((kept) => kept.removeItem(key), "sessionStorage");
    return Number(savedAt) > Number(form.dataset.saved);
  }

  function restore() {
    if ("copy" in form.dataset) return;
    const edit = storage((kept) => JSON.parse(kept.getItem(key)));
    if (!edit) {
      if (isOutOfDate()) location.reload();
      return;
    }
    if (edit.time < Number(form.dataset.saved)) {
      storage((kept) => kept.removeItem(key));
      return;
    }
    files.write(edit.files);
    say("This is your draft.", false);
    editedAt = edit.time;
    unsaved = edit;
    save();
  }

  // serversDraft gives null if the server does not show it.
  async function serversDraft() {
    try {
      const response = await fetch(`${form.dataset.path}?${new URLSearchParams({ language })}`);
      const page = site.parse(await response.text());
      if (page.body.dataset.user !== document.body.dataset.user) return null;
      const read = (file) => ({ name: file.querySelector("input").value, text: file.querySelector("textarea").value });
      const time = Number(page.getElementById("work").dataset.saved);
      return { time, files: [...page.querySelectorAll("#files .file")].map(read) };
    } catch {
      return null;
    }
  }

  // A page that was left open takes up what was typed elsewhere meanwhile, or its next edit would wipe that out.
  async function catchUp() {
    if (document.hidden) return;
    takeIfNewer(storage((kept) => JSON.parse(kept.getItem(key))));
    takeIfNewer(await serversDraft());
  }

  function takeIfNewer(edit) {
    if (!edit || edit.time <= editedAt || unsaved || "copy" in form.dataset) return;
    editedAt = edit.time;
    if (JSON.stringify(edit.files) === JSON.stringify(files.read())) return;
    files.write(edit.files);
    say("This is your draft, as you changed it in another tab or on another machine.", true);
  }

  restore();
  form.addEventListener("input", noteEdit);
  document.addEventListener("visibilitychange", save);
  document.addEventListener("visibilitychange", catchUp);
  window.addEventListener("focus", catchUp);
  // Signing out ends the session that the last edit needs.
  document.querySelector("form[action='/sign-out']").addEventListener("submit", async (event) => {
    event.preventDefault();
    await save();
    event.target.submit();
  });

  return { editedAt: () => editedAt, save, adopt };
})();
