"use strict";
(() => {
  const byId = (id) => document.getElementById(id);
  const table = byId("marks");
  const headings = [...table.tHead.rows[0].cells];
  const body = table.tBodies[0];
  const rowsByName = [...body.rows];
  const dialog = document.querySelector("dialog");
  const collator = new Intl.Collator(undefined, { numeric: true });

  function sortBy(heading) {
    const isWords = heading.classList.contains("words");
    const before = heading.getAttribute("aria-sort");
    const ascending = before ? before === "descending" : isWords;
    const compare = isWords ? collator.compare : (a, b) => a - b;
    const keyed = rowsByName.map((row) => {
      const cell = row.cells[heading.cellIndex];
      return { row, key: isWords ? cell.textContent.trim() : cell.dataset.value };
    });
    // A pending mark or an empty cell is neither high nor low, so it goes last.
    keyed.sort((a, b) => (a.key === "") - (b.key === "") || (ascending ? 1 : -1) * compare(a.key, b.key));
    // Taking rows out one at a time is quadratic in some browsers.
    body.replaceChildren();
    for (const { row } of keyed) body.append(row);
    for (const other of headings) other.removeAttribute("aria-sort");
    heading.setAttribute("aria-sort", ascending ? "ascending" : "descending");
  }

  function open(button) {
    const cell = button.parentElement;
    const [name, id] = cell.parentElement.cells;
    const reasons = [...cell.querySelectorAll(".reason")].map((reason) => reason.textContent.trim());
    byId("opened-title").textContent = `${name.textContent} · ${headings[cell.cellIndex].textContent.trim()}`;
    const score = `score ${cell.dataset.value || "pending"}`;
    byId("opened-mark").textContent = [id.textContent, button.dataset.file, score, ...reasons]
      .filter(Boolean).join(" · ");
    byId("opened").replaceChildren(byId(button.dataset.work).content.cloneNode(true));
    dialog.showModal();
    dialog.scrollTop = 0;
  }

  document.addEventListener("click", (event) => {
    const button = event.target.closest("button");
    if (!button) return;
    if (button.id === "close") dialog.close();
    else if (button.dataset.opens) open(byId(button.dataset.opens));
    else if (button.dataset.work) open(button);
    else sortBy(button.parentElement);
  });
})();
