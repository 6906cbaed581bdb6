// Sorts the packages of a table, and the classes within each. The first row of a <tbody> is its package.
for (const table of document.querySelectorAll("table.sortable")) {
  const headers = [...table.tHead.rows[0].cells];
  const groups = [...table.tBodies].map((body) => ({ body, head: body.rows[0], rows: [...body.rows].slice(1) }));

  const sortBy = (header) => {
    const isText = "text" in header.dataset;
    const current = header.getAttribute("aria-sort");
    const ascending = current ? current === "descending" : isText;
    const compare = (...rows) => {
      const [a, b] = rows.map((row) => row.cells[header.cellIndex].dataset.key);
      // A row with nothing to count goes last in both directions.
      if (!isText && !(a && b)) return !a - !b;
      return (isText ? a.localeCompare(b, "en") : a - b) * (ascending ? 1 : -1);
    };
    for (const { body, rows } of [...groups].sort((a, b) => compare(a.head, b.head))) {
      body.append(...[...rows].sort(compare));
      table.append(body);
    }
    headers.forEach((it) => it.removeAttribute("aria-sort"));
    header.setAttribute("aria-sort", ascending ? "ascending" : "descending");
  };

  for (const header of headers) {
    const button = document.createElement("button");
    button.append(...header.childNodes);
    button.addEventListener("click", () => sortBy(header));
    header.append(button);
  }
}
