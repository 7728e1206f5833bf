// The marking page works without this script. It adds comments by a click on a line, keys, and a guard on leaving.
"use strict";

(() => {
  const form = document.getElementById("marking");
  if (!form) return;
  let isUnsaved = "unsaved" in form.dataset;

  function commentOn(line) {
    if (!line.nextElementSibling?.matches(".note")) {
      const note = document.getElementById("new-comment").content.firstElementChild.cloneNode(true);
      note.querySelector("[name=in]").value = line.parentElement.dataset.file;
      note.querySelector("[name=line]").value = line.dataset.line;
      note.querySelector("[data-number]").textContent = line.dataset.line;
      line.after(note);
    }
    line.nextElementSibling.querySelector("textarea").focus();
  }

  // A comment that is used again goes into the box, where it can be changed.
  function reuse(menu) {
    const box = menu.closest(".note").querySelector("textarea");
    box.value = [box.value.trim(), menu.value].filter(Boolean).join("\n");
    menu.value = "";
    box.focus();
  }

  function pressKey(event) {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
      event.preventDefault();
      form.requestSubmit(form.querySelector("button[value=next]"));
      return;
    }
    const isTyping = event.target.matches("textarea, select, input:not([type=checkbox])");
    if (isTyping && event.key === "Escape") event.target.blur();
    if (isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
    const target = [...document.querySelectorAll("[data-key]")].find((element) => element.dataset.key === event.key);
    if (!target) return;
    event.preventDefault();
    if (target.matches("a")) {
      target.click();
    } else {
      target.focus();
      target.select();
    }
  }

  form.addEventListener("click", (event) => {
    if (event.target.matches(".code-line > span")) commentOn(event.target.parentElement);
  });
  form.addEventListener("change", (event) => {
    if (event.target.name === "reuse") reuse(event.target);
  });
  form.addEventListener("input", () => (isUnsaved = true));
  form.addEventListener("submit", () => (isUnsaved = false));
  document.addEventListener("keydown", pressKey);
  window.addEventListener("beforeunload", (event) => {
    if (isUnsaved) event.preventDefault();
  });
})();
