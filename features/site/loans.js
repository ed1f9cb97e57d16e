const byId = (id) => document.getElementById(id);
const tabs = [...document.querySelectorAll("[role=tab]")];

function select(chosen) {
  for (const tab of tabs) {
    tab.ariaSelected = tab === chosen;
    tab.tabIndex = tab === chosen ? 0 : -1;
    byId(tab.getAttribute("aria-controls")).hidden = tab !== chosen;
  }
  chosen.focus();
}

for (const tab of tabs) {
  tab.addEventListener("click", () => select(tab));
  tab.addEventListener("keydown", ({ key }) => {
    if (key === "ArrowRight" || key === "ArrowLeft") select(tabs.find((other) => other !== tab));
  });
}

let isRenewed = false;
byId("renew").addEventListener("click", () => {
  if (isRenewed) byId("warning").textContent = "A loan can be renewed only once";
  else byId("news").textContent = "Renewed for one more week";
  isRenewed = true;
});

byId("return").addEventListener("click", () => byId("confirm").showModal());
byId("no").addEventListener("click", () => byId("confirm").close());
byId("yes").addEventListener("click", () => {
  byId("confirm").close();
  byId("loan").remove();
  byId("loan-heading").focus();
});
