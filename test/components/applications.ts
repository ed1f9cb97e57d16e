// Small applications on libraries from npm. `?fault=…` plants one fault in each.
import { bundledPage } from "./bundle";

const START = `
  import { useEffect, useState } from "react";
  import { createRoot } from "react-dom/client";
  const fault = new URLSearchParams(location.search).get("fault");`;

const MATERIAL = `${START}
  import { Alert, AppBar, Autocomplete, Button, Dialog, DialogActions, DialogTitle, List, ListItem, Menu, MenuItem, Snackbar,
    TextField, Toolbar, Typography } from "@mui/material";
  const TOOLS = ["Hoe", "Rake", "Spade", "Shears", "Saw", "Sieve", "Trowel", "Fork"];
  function App() {
    const [query, setQuery] = useState(localStorage.query ?? "");
    const [found, setFound] = useState();
    const [isAsking, ask] = useState(false);
    const [note, setNote] = useState("");
    const [anchor, setAnchor] = useState(null);
    useEffect(() => {
      localStorage.query = query;
      const timer = query && setTimeout(() => setFound(TOOLS.filter((tool) => tool.toLowerCase().startsWith(query))), 300);
      return () => clearTimeout(timer);
    }, [query]);
    const save = async () => {
      await fetch("/slow?ms=5");
      setNote("Changes saved");
      if (fault === "late error") setTimeout(() => setNote("Error"), 1800);
    };
    return <>
      <AppBar position="static"><Toolbar><Typography component="h1" variant="h6">Tool shed</Typography></Toolbar></AppBar>
      <main>
        <TextField label="Search" value={query} onChange={(event) => setQuery(event.target.value)} />
        <p role={fault === "no status" ? undefined : "status"}>{found && found.length + " tools found"}</p>
        <List>{(found ?? TOOLS).map((tool) => <ListItem key={tool}>{tool}</ListItem>)}</List>
        <Autocomplete options={TOOLS} renderInput={(field) => <TextField {...field} label="Favourite" />} />
        <Button onClick={() => ask(true)}>Delete</Button>
        <Button onClick={save}>Save</Button>
        <Button aria-haspopup="menu" onClick={(event) => setAnchor(event.currentTarget)}>More</Button>
        <Menu anchorEl={anchor} open={!!anchor} onClose={() => setAnchor(null)}><MenuItem>Copy</MenuItem><MenuItem>Move</MenuItem></Menu>
        <Dialog open={isAsking} onClose={() => ask(false)} aria-labelledby="question" disableRestoreFocus={fault === "lost focus"}>
          <DialogTitle id="question">Empty the shed?</DialogTitle>
          <DialogActions><Button onClick={() => ask(false)}>Keep</Button><Button onClick={() => { ask(false); setTimeout(setNote, 250, "Shed emptied") }}>Empty</Button></DialogActions>
        </Dialog>
        <div aria-live={fault === "twice" ? "polite" : undefined}><Snackbar open={!!note} autoHideDuration={6000} onClose={(_, why) => why === "timeout" && setNote("")}><Alert>{note}</Alert></Snackbar></div>
      </main>
      <footer>Last words</footer>
    </>;
  }
  createRoot(app).render(<App />);`;

const RADIX = `${START}
  import { Dialog, DropdownMenu, Toast } from "radix-ui";
  import { createHashRouter, RouterProvider } from "react-router";
  function Page() {
    const [isShown, show] = useState(false);
    useEffect(() => { if (fault !== "no title") document.title = "Diary - Plots" }, []);
    return <Toast.Provider>
      <h1>Diary</h1>
      <button onClick={() => show(true)}>Schedule</button>
      <Toast.Root open={isShown} onOpenChange={show}><Toast.Title data-radix-toast-announce-exclude={fault === "silent toast" ? "" : undefined}>Scheduled for Friday</Toast.Title></Toast.Root>
      <Toast.Viewport />
      <Dialog.Root><Dialog.Trigger>Edit</Dialog.Trigger><Dialog.Portal>
        <Dialog.Content onCloseAutoFocus={(event) => fault === "lost focus" && event.preventDefault()}>
          <Dialog.Title>Edit the plot</Dialog.Title><Dialog.Description>Give it a name.</Dialog.Description>
          <input aria-label="Name" /><Dialog.Close>Done</Dialog.Close>
        </Dialog.Content></Dialog.Portal></Dialog.Root>
      <DropdownMenu.Root><DropdownMenu.Trigger>Actions</DropdownMenu.Trigger><DropdownMenu.Portal><DropdownMenu.Content>
        <DropdownMenu.Item>Copy</DropdownMenu.Item><DropdownMenu.Item>Move</DropdownMenu.Item>
      </DropdownMenu.Content></DropdownMenu.Portal></DropdownMenu.Root>
    </Toast.Provider>;
  }
  const router = createHashRouter([{ path: "/", Component: Page, HydrateFallback: () => null, loader: () => fetch("/slow?ms=10").then(() => null) }]);
  createRoot(app).render(<RouterProvider router={router} />);`;

const REACTIVE = `
  import "zone.js";
  import { debounceTime, delay, fromEvent, interval, map, switchMap, timer } from "rxjs";
  import { ajax } from "rxjs/ajax";
  import { fromFetch } from "rxjs/fetch";
  const fault = new URLSearchParams(location.search).get("fault");
  const state = { status: "", shell: "Loading" };
  // As in Angular, the page is drawn after each task that the zone sees.
  const zone = Zone.current.fork({ name: "app", onInvokeTask(next, _, target, task, self, args) {
    try { return next.invokeTask(target, task, self, args) } finally { for (const id in state) { const element = document.getElementById(id); if (element.textContent !== state[id]) element.textContent = state[id] } }
  } });
  zone.run(() => {
    timer(600).subscribe(() => state.shell = "Welcome");
    interval(500).subscribe((ticks) => clock.title = ticks);
    fromEvent(query, "input").pipe(debounceTime(400), switchMap(() => ajax({ url: "/slow?ms=30", responseType: "text" })), map(() => "3 results"))
      .subscribe((text) => fault === "no results" || (state.status = text));
    fromEvent(save, "click").pipe(switchMap(() => fromFetch("/slow?ms=20")), delay(500)).subscribe(() => state.status = "Saved");
    if (fault === "late error") fromEvent(save, "click").pipe(delay(2200)).subscribe(() => state.status = "Error");
  });`;

const APP = `<div id="app"></div>`;
export const materialRoutes = () => bundledPage("material", APP, MATERIAL);
export const radixRoutes = () => bundledPage("radix", APP, RADIX);
export const reactiveRoutes = () =>
  bundledPage(
    "reactive",
    `<h1 id="shell">Loading</h1><label>Search <input id="query"></label><button id="save">Save</button><p id="status" role="status"></p><i id="clock"></i>`,
    REACTIVE,
  );
