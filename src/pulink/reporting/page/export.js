// Taking rows and text away.

// As in the results' CSV file, text that a spreadsheet would run gets an apostrophe.
function asDelimited(rows, separator) {
  const field = (cell) => {
    const text = cell.dataset.value ?? cell.textContent.replace(/^(?![+-]\d+(\.\d+)?$)(?='*(\s*[=+\-@]|[\t\r]))/, "'");
    return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
  };
  return rows.map((row) => `${[...row.cells].map(field).join(separator)}\n`).join("");
}

function download(text, name) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob(["\ufeff", text], { type: "text/csv" })); // for Excel
  link.download = name;
  link.click();
}

function copyOnClick(button, text) {
  const label = button.textContent;
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(text());
      button.textContent = "Copied";
    } catch {
      button.textContent = "The browser forbids copying";
    }
    setTimeout(() => (button.textContent = label), 2000);
  });
}

copyOnClick(document.querySelector(".copy-methods"), () => document.querySelector(".methods").innerText);
