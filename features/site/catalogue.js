const byId = (id) => document.getElementById(id);

document.querySelector("form").addEventListener("submit", (event) => {
  event.preventDefault();
  const tools = [...byId("tools").children];
  for (const tool of tools) {
    const hasName = tool.textContent.toLowerCase().includes(byId("query").value.toLowerCase());
    tool.hidden = !hasName || !tool.dataset.kind.includes(byId("kind").value);
  }
  const found = tools.filter((tool) => !tool.hidden).length;
  byId("count").textContent = `${found} ${found === 1 ? "tool" : "tools"} found`;
});

byId("remind").addEventListener("click", ({ currentTarget: button }) => {
  button.ariaPressed = button.ariaPressed !== "true";
});

byId("terms").addEventListener("click", ({ currentTarget: button }) => {
  byId("terms-text").hidden = button.ariaExpanded === "true";
  button.ariaExpanded = button.ariaExpanded !== "true";
});
