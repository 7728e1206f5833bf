// Shows the editor's files one at a time, with a button for each.
/* global typing */
/* exported files */
"use strict";

const files = (() => {
  const holder = document.getElementById("files");
  if (!holder) return null; // the problem takes only built programs

  const bar = document.createElement("div");
  bar.className = "tabs";
  holder.before(bar);
  // A document is typed as in any other box, with no line numbers, indenting or further files.
  const isDocument = "document" in holder.dataset;
  const assist = (file) => isDocument || typing.assist(boxOf(file));

  const all = () => [...holder.children];
  const nameOf = (file) => file.querySelector("input");
  const boxOf = (file) => file.querySelector("textarea");
  const current = () => all().find((file) => !file.hidden);
  const announceChange = () => holder.dispatchEvent(new Event("input", { bubbles: true }));

  function button(label, onClick) {
    const made = document.createElement("button");
    made.type = "button";
    made.textContent = label;
    made.addEventListener("click", onClick);
    return made;
  }

  function drawBar() {
    const tabs = all().map((file, i) => {
      const name = nameOf(file).value || "(no name)";
      boxOf(file).setAttribute("aria-label", `${isDocument ? "Text" : "Source"} of ${name}`);
      const tab = button(name, () => {
        show(file);
        bar.children[i].focus();
      });
      tab.setAttribute("aria-pressed", String(!file.hidden));
      return tab;
    });
    const actions = [button("Add a file", addEmpty)];
    if (tabs.length > 1) actions.push(button("Remove this file", removeCurrent));
    actions.forEach((action) => (action.className = "link"));
    bar.replaceChildren(...tabs, ...actions);
    bar.hidden = isDocument && tabs.length === 1;
  }

  function show(chosen) {
    all().forEach((file) => (file.hidden = file !== chosen));
    drawBar();
  }

  function add({ name, text }) {
    const file = document.getElementById("new-file").content.firstElementChild.cloneNode(true);
    nameOf(file).value = name;
    boxOf(file).value = text;
    holder.append(file);
    assist(file);
    return file;
  }

  function addEmpty() {
    const suffix = nameOf(all()[0]).value.match(/\.\w+$/)?.[0] ?? "";
    const isTaken = (name) => all().some((file) => nameOf(file).value === name);
    let number = 2;
    while (isTaken(`file${number}${suffix}`)) number++;
    const file = add({ name: `file${number}${suffix}`, text: "" });
    show(file);
    nameOf(file).select();
    announceChange();
  }

  function removeCurrent() {
    const file = current();
    if (boxOf(file).value.trim() && !confirm(`Remove ${nameOf(file).value} and all that is in it?`)) return;
    file.remove();
    show(all()[0]);
    bar.children[0].focus();
    announceChange();
  }

  const read = () => all().map((file) => ({ name: nameOf(file).value, text: boxOf(file).value }));

  function write(contents) {
    holder.replaceChildren();
    contents.forEach(add);
    show(all()[0]);
  }

  // find returns the file that a message means. A single file is judged under a name of the server's choice.
  function find(name) {
    const named = all().find((file) => nameOf(file).value === name || nameOf(file).value.endsWith(`/${name}`));
    return named ?? (all().length === 1 && name.startsWith("solution.") ? all()[0] : undefined);
  }

  function showLine(name, number) {
    const file = find(name);
    if (!file) return;
    show(file);
    typing.showLine(boxOf(file), number);
  }

  all().forEach(assist);
  show(all()[0]);
  holder.addEventListener("input", (event) => {
    if (event.target.name === "name") drawBar();
  });

  return { read, write, showLine, has: (name) => find(name) !== undefined };
})();
