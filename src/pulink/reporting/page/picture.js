// The paths between a row's two nodes, one in each lane. Names are only ever set as text.

const LANE = 36;
const LETTER = 7; // about the width of one, in pixels

function drawPicture([source, target, paths, caption], room) {
  const width = Math.min(room - 20, 716);
  const [left, right, top] = [10, width - 10, 34];
  const figure = document.createElement("figure");
  // The parser knows SVG's namespace, so the page need hold no address at all.
  figure.innerHTML = "<svg role='img'></svg><figcaption></figcaption>";
  const [svg, words] = figure.children;
  svg.setAttribute("viewBox", `0 0 ${width} ${top + LANE * paths.length + 20}`);
  svg.setAttribute("aria-label", `Paths between ${source} and ${target}`);
  words.textContent = caption;

  function add(tag, attributes, parent = svg) {
    const element = parent.appendChild(document.createElementNS(svg.namespaceURI, tag));
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
    return element;
  }

  function write(name, x, y, space, anchor, kind = "") {
    const [letters, most] = [[...name], Math.floor(space / LETTER)];
    const text = add("text", { x, y, "text-anchor": anchor, class: `name ${kind}` });
    text.textContent = letters.length > most ? `${letters.slice(0, most - 1).join("")}…` : name;
    if (letters.length > most) add("title", {}, text).textContent = name;
  }

  paths.forEach((path, lane) => {
    const y = top + LANE * (lane + 1);
    const steps = path.filter((_, at) => at % 2 === 0);
    const names = path.filter((_, at) => at % 2 === 1);
    const space = (width - 70) / Math.max(names.length, 1);
    const xs = [left, ...names.map((_, at) => 35 + space * (at + 0.5)), right];
    steps.forEach((step, at) => {
      const start = at === 0 ? `M${left},${top} Q${left},${y} ${left + 25},${y}` : `M${xs[at]},${y}`;
      const end = at === names.length ? `H${right - 25} Q${right},${y} ${right},${top}` : `H${xs[at + 1]}`;
      add("path", { d: `${start} ${end}`, class: step === "~" ? "step alike" : "step" });
      const tip = { ">": 9, "<": -9 }[step];
      if (tip) add("path", { d: `M${(xs[at] + xs[at + 1] - tip) / 2},${y - 4} v8 l${tip},-4 z` });
    });
    names.forEach((name, at) => {
      add("circle", { cx: xs[at + 1], cy: y, r: 5, class: "node" });
      write(name, xs[at + 1], y - 10, space - 8, "middle");
    });
  });
  add("path", { d: `M${left},${top} H${right}`, class: "step predicted" });
  for (const [name, x, anchor] of [[source, left, "start"], [target, right, "end"]]) {
    add("circle", { cx: x, cy: top, r: 8, class: "dot" });
    write(name, anchor === "start" ? 2 : width - 2, top - 16, width / 2.3, anchor, "end");
  }
  return figure;
}
