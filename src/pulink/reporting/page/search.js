// Which rows answer a query. `finder` is a Finder of finder.py, or empty.

const OFFERS = 8;

// The nodes whose name holds the query: first those that it names in full, then by where it stands.
function matchingNodes({ nodes = [] }, query) {
  const lower = query.toLowerCase();
  const found = [];
  nodes.forEach(([name, id, label], number) => {
    const [keys, at] = [[name, id, label], name.toLowerCase().indexOf(lower)];
    if (at < 0) return;
    const named = keys.some((key) => key.toLowerCase() === lower);
    found.push({ number, name, named, order: keys.includes(query) ? -2 : named ? -1 : at });
  });
  return found.sort((a, b) => a.order - b.order || a.name.length - b.name.length);
}

// Where each node has a list of its own, its rows are that list, and not its places in others'.
function rowsOfNode({ ends, own_lists }, rows, node) {
  const own = own_lists ? rows.filter((_, at) => ends[at][0] === node) : [];
  return own.length ? own : rows.filter((_, at) => ends[at].includes(node));
}

function rowsWithText(rows, query) {
  const holds = (cell) => cell.matches(".text") && cell.textContent.toLowerCase().includes(query);
  return rows.filter((row) => [...row.cells].some(holds));
}

// The rows, the names to offer, and what to say of rows that the page lacks.
function search(finder, rows, query) {
  if (!query) return { rows, offers: [] };
  const matches = matchingNodes(finder, query);
  const chosen = matches[0]?.named && matches.shift();
  const offers = matches.slice(0, OFFERS).map(({ name }) => name);
  if (chosen) {
    const [, , , remark, flags] = finder.nodes[chosen.number];
    const words = finder.remarks[remark];
    const command = words && `${finder.command} ${flags}`;
    return { rows: rowsOfNode(finder, rows, chosen.number), name: chosen.name, offers, words, command };
  }
  const found = rowsWithText(rows, query.toLowerCase());
  const words = found.length ? "" : offers.length ? "No row holds that text. Choose a name." : finder.unknown;
  return { rows: found, offers, words };
}
