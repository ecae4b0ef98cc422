// The paths between a row's two nodes, one in each lane. Names are only ever set as text.

const LINE = 14; // the height of a line of text, in pixels
const LETTER = 7.5; // about the width of one
const KEY = { predicted: "this row", known: "known link", alike: "similar nodes" };

// Lines that fit into `space`, broken between words where that is possible.
function wrapped(name, space) {
  const most = Math.max(Math.floor(space / LETTER), 1);
  return name.match(new RegExp(`\\S.{0,${most - 1}}(?=\\s|$)|\\S.{0,${most - 1}}`, "gsu")) ?? [];
}

function drawPicture([source, target, paths, caption], room) {
  const width = Math.min(room - 20, 716);
  const [left, right] = [10, width - 10];
  const figure = document.createElement("figure");
  // The parser knows SVG's namespace, so the page need hold no address at all.
  figure.innerHTML = "<svg role='img'></svg><p class='key aside'></p><figcaption></figcaption>";
  const [svg, key, words] = figure.children;
  svg.setAttribute("aria-label", `Paths between ${source} and ${target}`);
  words.textContent = caption;

  function add(tag, attributes, parent = svg) {
    const element = parent.appendChild(document.createElementNS(svg.namespaceURI, tag));
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
    return element;
  }

  function write(lines, x, bottom, anchor, kind = "") {
    const text = add("text", { "text-anchor": anchor, class: `name ${kind}` });
    lines.forEach((line, at) => {
      add("tspan", { x, y: bottom - LINE * (lines.length - 1 - at) }, text).textContent = line;
    });
  }

  const height = (names) => LINE * Math.max(1, ...names.map((lines) => lines.length)) + 22;
  const ends = [source, target].map((name) => wrapped(name, width / 2.3));
  const top = height(ends);
  let y = top;
  for (const path of paths) {
    const steps = path.filter((_, at) => at % 2 === 0);
    const space = (width - 70) / Math.max(steps.length - 1, 1);
    const names = path.filter((_, at) => at % 2 === 1).map((name) => wrapped(name, space - 8));
    const xs = [left, ...names.map((_, at) => 35 + space * (at + 0.5)), right];
    y += height(names);
    steps.forEach((step, at) => {
      const start = at === 0 ? `M${left},${top} Q${left},${y} ${left + 25},${y}` : `M${xs[at]},${y}`;
      const end = at === names.length ? `H${right - 25} Q${right},${y} ${right},${top}` : `H${xs[at + 1]}`;
      add("path", { d: `${start} ${end}`, class: step === "~" ? "step alike" : "step known" });
      const tip = { ">": 9, "<": -9 }[step];
      if (tip) add("path", { d: `M${(xs[at] + xs[at + 1] - tip) / 2},${y - 4} v8 l${tip},-4 z` });
    });
    names.forEach((lines, at) => {
      add("circle", { cx: xs[at + 1], cy: y, r: 5, class: "node" });
      write(lines, xs[at + 1], y - 10, "middle");
    });
  }
  add("path", { d: `M${left},${top} H${right}`, class: "step predicted" });
  for (const x of [left, right]) add("circle", { cx: x, cy: top, r: 8, class: "dot" });
  write(ends[0], 2, top - 16, "start", "end");
  write(ends[1], width - 2, top - 16, "end", "end");
  svg.setAttribute("viewBox", `0 0 ${width} ${y + 12}`);

  for (const [kind, meaning] of Object.entries(KEY)) {
    if (!svg.querySelector(`.${kind}`)) continue;
    const entry = key.appendChild(document.createElement("span"));
    add("path", { d: "M0,6 H28", class: `step ${kind}` }, add("svg", { viewBox: "0 0 28 12" }, entry));
    entry.append(meaning);
  }
  return figure;
}
