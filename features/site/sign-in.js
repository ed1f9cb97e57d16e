const summary = document.getElementById("summary");

function showError(field) {
  const message = document.getElementById(`${field.id}-error`);
  message.textContent = `Error: ${field.dataset.missing}`;
  message.hidden = false;
  field.setAttribute("aria-invalid", "true");
  field.setAttribute("aria-describedby", message.id);

  const link = Object.assign(document.createElement("a"), { href: `#${field.id}`, textContent: field.dataset.missing });
  const item = document.createElement("li");
  item.append(link);
  return item;
}

document.querySelector("form").addEventListener("submit", (event) => {
  event.preventDefault();
  const empty = [...document.querySelectorAll("[data-missing]")].filter((field) => !field.value);
  if (!empty.length) return location.assign("loans");
  document.getElementById("problems").replaceChildren(...empty.map(showError));
  summary.hidden = false;
  summary.focus();
});
