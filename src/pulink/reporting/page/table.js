// A table that can be searched, sorted and taken away, and whose rows open a picture.

const inOrder = new Intl.Collator("en", { numeric: true }).compare;
const counted = (rows) => rows.length.toLocaleString("en");

function element(tag, text) {
  return Object.assign(document.createElement(tag), { textContent: text });
}

function closePicture(row) {
  if (row.getAttribute("aria-expanded") !== "true") return false;
  row.nextElementSibling.remove();
  row.setAttribute("aria-expanded", "false");
  return true;
}

function togglePicture(row, width) {
  if (!row?.dataset.picture || closePicture(row)) return;
  const below = document.createElement("tr");
  const cell = below.insertCell();
  below.className = "why";
  cell.colSpan = row.cells.length;
  cell.append(drawPicture(JSON.parse(row.dataset.picture), width));
  row.after(below);
  row.setAttribute("aria-expanded", "true");
  below.scrollIntoView({ block: "nearest" });
}

// Empty cells come last in either direction, and ties keep the page's first order.
function sorted(rows, heading) {
  if (!heading) return rows;
  const sign = heading.getAttribute("aria-sort") === "ascending" ? 1 : -1;
  const compare = heading.matches(".number") ? (a, b) => a - b : inOrder;
  const key = ({ cells }) => cells[heading.cellIndex].dataset.value ?? cells[heading.cellIndex].textContent;
  return [...rows].sort((a, b) => !key(a) - !key(b) || sign * compare(key(a), key(b)));
}

function setUp(listing) {
  const part = (selector) => listing.querySelector(selector);
  const [body, box, input] = [part("tbody"), part(".rows"), part("input")];
  const finder = JSON.parse(listing.dataset.finder ?? "{}");
  const all = [...body.rows, ...(part("template")?.content.children ?? [])];
  const step = Number(body.dataset.shown);
  let [found, shown] = [all, []];

  // The table is one tab stop. The arrow keys move it from row to row.
  function makeTabStop(row) {
    part("tbody [tabindex]")?.removeAttribute("tabindex");
    row?.setAttribute("tabindex", 0);
  }

  function show(count) {
    shown.forEach(closePicture);
    makeTabStop(null);
    shown = found.slice(0, count);
    body.replaceChildren(...shown);
    makeTabStop(shown[0]);
    part(".more").hidden = shown.length === found.length;
  }

  function update() {
    const query = input.value.trim();
    const { rows, name, offers, words, command } = search(finder, all, query);
    found = sorted(rows, part("[aria-sort]"));
    show(step);
    box.scrollTop = 0;
    const about = name ? `, for ${name}` : `, with “${query}”`;
    part("output").value = query ? `${counted(found)} of ${counted(all)} rows${about}` : `${counted(all)} rows`;
    part(".offers").replaceChildren(...offers.map((offer) => element("button", offer)));
    part(".remark").replaceChildren(words ?? "", ...(command ? [" ", element("code", command)] : []));
  }

  function ask(query) {
    input.value = query;
    update();
    const address = new URL(location);
    address.search = query ? new URLSearchParams({ find: query }) : "";
    history.replaceState(null, "", address);
  }

  function readAddress() {
    input.value = new URLSearchParams(location.search).get("find") ?? "";
    update();
  }

  input.addEventListener("input", () => ask(input.value));
  part(".offers").addEventListener("click", ({ target }) => {
    if (!target.matches("button")) return;
    ask(target.textContent);
    input.focus();
  });
  part(".more").addEventListener("click", () => show(shown.length + step));
  part("thead").addEventListener("click", ({ target }) => {
    const heading = target.closest("th");
    const order = heading.getAttribute("aria-sort") === "ascending" ? "descending" : "ascending";
    part("[aria-sort]")?.removeAttribute("aria-sort");
    heading.setAttribute("aria-sort", order);
    update();
  });
  body.addEventListener("click", ({ target }) => {
    const row = target.closest("tr:not(.why)");
    if (!row) return;
    makeTabStop(row);
    row.focus({ preventScroll: true });
    togglePicture(row, box.clientWidth);
  });
  body.addEventListener("keydown", (event) => {
    const at = shown.indexOf(event.target);
    const next = { ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: shown.length - 1 }[event.key];
    if (shown[next]) {
      makeTabStop(shown[next]);
      shown[next].focus();
    } else if (event.key === " " || event.key === "Enter") togglePicture(event.target, box.clientWidth);
    else return;
    event.preventDefault();
  });

  const taken = (separator) => asDelimited([part("thead tr"), ...found], separator);
  part(".download").addEventListener("click", () => download(taken(","), "rows.csv"));
  copyOnClick(part(".copy"), () => taken("\t"));
  addEventListener("popstate", readAddress);
  readAddress();
}

document.querySelectorAll(".listing").forEach(setUp);
