const byId = (id) => document.getElementById(id);

for (const button of document.querySelectorAll(".withdraw")) {
  button.addEventListener("click", () => {
    const row = button.closest("tr");
    byId("news").textContent = `${row.cells[0].textContent} withdrawn`;
    row.remove();
    byId("offers").focus();
  });
}

byId("day").addEventListener("change", ({ target: { valueAsDate } }) => {
  const weekday = valueAsDate?.toLocaleDateString("en", { weekday: "long", timeZone: "UTC" });
  byId("news").textContent = weekday ? `We will expect you on a ${weekday}` : "";
});

byId("photo").addEventListener("change", ({ target: { files } }) => {
  byId("news").textContent = files.length ? `${files[0].name} added` : "";
});
