// Uses the report as a reader would, and leaves what it saw on the body.
window.addEventListener("load", () => {
  const find = (selector) => document.querySelector(selector);
  const order = () => [...find("#marks").tBodies[0].rows].map((row) => row.cells[1].textContent).join();
  const dialog = find("dialog");
  const heading = find("#marks thead th:nth-child(3) button");
  const seen = {};
  heading.focus();
  heading.click();
  seen.down = order();
  heading.click();
  seen.up = order();
  seen.focus = document.activeElement === heading;
  find("#cell-0-0").click();
  seen.opens = dialog.open;
  seen.shows = ["the source \"'></pre>", "the diff \"'></pre>", "\\u202e\\x00"].every((part) => dialog.textContent.includes(part));
  find("#close").click();
  seen.closes = !dialog.open;
  find(".mistake button").click();
  seen.link = dialog.open;
  seen.styled = getComputedStyle(document.body).marginTop === "0px";
  seen.injected = "injected" in window || find("img") !== null || document.body.textContent.includes("\u202e");
  seen.unlisted = "unlisted" in window;
  document.body.dataset.outcome = Object.entries(seen).map((entry) => entry.join("=")).join(" ");
});
