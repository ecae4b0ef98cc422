// Searching and sorting a table, and opening a row's picture.

const inOrder = new Intl.Collator("en", { numeric: true }).compare;

function closePicture(row) {
  if (row.getAttribute("aria-expanded") !== "true") return false;
  row.nextElementSibling.remove();
  row.setAttribute("aria-expanded", "false");
  return true;
}

function togglePicture(row, width) {
  if (!row || closePicture(row)) return;
  const below = document.createElement("tr");
  const cell = below.insertCell();
  below.className = "why";
  cell.colSpan = row.cells.length;
  cell.append(drawPicture(JSON.parse(row.dataset.picture), width));
  row.after(below);
  row.setAttribute("aria-expanded", "true");
  below.scrollIntoView({ block: "nearest" });
}

// A row stays if its text holds every word. Numbers are not searched, since ids may be numbers.
function search(rows, query) {
  const words = query.toLowerCase().split(/\s+/);
  for (const row of rows) {
    const cells = [...row.querySelectorAll(".text")].map((cell) => cell.textContent);
    const text = cells.join("\n").toLowerCase();
    closePicture(row);
    row.hidden = !words.every((word) => text.includes(word));
  }
  return rows.filter((row) => !row.hidden).length;
}

// Empty cells come last in either direction, and ties keep the page's first order.
function sorted(rows, heading) {
  const sign = heading.getAttribute("aria-sort") === "ascending" ? 1 : -1;
  const compare = heading.matches(".number") ? (a, b) => a - b : inOrder;
  const key = ({ cells }) => cells[heading.cellIndex].dataset.value ?? cells[heading.cellIndex].textContent;
  return [...rows].sort((a, b) => !key(a) - !key(b) || sign * compare(key(a), key(b)));
}

for (const listing of document.querySelectorAll(".listing")) {
  const body = listing.querySelector("tbody");
  const box = listing.querySelector(".rows");
  const headings = listing.querySelectorAll("th");
  const rows = [...body.rows];

  listing.querySelector("input").addEventListener("input", ({ target }) => {
    const [found, all] = [search(rows, target.value), rows.length].map((n) => n.toLocaleString("en"));
    listing.querySelector("output").value = found === all ? `${all} rows` : `${found} of ${all} rows`;
  });
  for (const heading of headings) {
    heading.addEventListener("click", () => {
      const order = heading.getAttribute("aria-sort") === "ascending" ? "descending" : "ascending";
      headings.forEach((other) => other.removeAttribute("aria-sort"));
      heading.setAttribute("aria-sort", order);
      rows.forEach(closePicture);
      body.replaceChildren(...sorted(rows, heading));
      box.scrollTop = 0;
    });
  }
  const toggle = ({ target }) => togglePicture(target.closest("[data-picture]"), box.clientWidth);
  body.addEventListener("click", toggle);
  body.addEventListener("keydown", (event) => event.key === "Enter" && toggle(event));
}
