// Widgets that take over the keyboard: a data grid, a rich editor and a sortable list, with journeys through them.
import { bundledPage } from "./bundle";

const GRID = `
  import { AllCommunityModule, createGrid, ModuleRegistry } from "ag-grid-community";
  ModuleRegistry.registerModules([AllCommunityModule]);
  const rowData = Array.from({ length: 60 }, (_, row) => ({ bill: "Invoice " + (row + 1), sum: 500 - row * 3 }));
  createGrid(app, { rowData, columnDefs: [{ field: "bill" }, { field: "sum" }], ensureDomOrder: true });`;

const EDITOR = `
  import { Editor } from "@tiptap/core";
  import StarterKit from "@tiptap/starter-kit";
  const attributes = (name) => ({ role: "textbox", "aria-multiline": "true", "aria-label": name });
  const add = (name, content) => new Editor({ element: app.appendChild(document.createElement("div")), extensions: [StarterKit], content, editorProps: { attributes: attributes(name) } });
  add("Diary", "<h2>Beans</h2><p>Sown in May</p><ul><li><p>Water weekly</p></li></ul>");
  add("Reply", "");`;

const SORTABLE = `
  import { useState } from "react";
  import { createRoot } from "react-dom/client";
  import { DndContext, KeyboardSensor, useSensor, useSensors } from "@dnd-kit/core";
  import { arrayMove, SortableContext, sortableKeyboardCoordinates, useSortable } from "@dnd-kit/sortable";
  function Crop({ id }) {
    const { attributes, listeners, setNodeRef, transform } = useSortable({ id });
    return <div ref={setNodeRef} {...attributes} {...listeners} style={{ height: 40, translate: "0 " + (transform?.y ?? 0) + "px" }}>{id}</div>;
  }
  function App() {
    const [crops, setCrops] = useState(["Peas", "Kale", "Leeks"]);
    const sensors = useSensors(useSensor(KeyboardSensor, { coordinateGetter: sortableKeyboardCoordinates }));
    const drop = ({ active, over }) => over && setCrops(arrayMove(crops, crops.indexOf(active.id), crops.indexOf(over.id)));
    return <DndContext sensors={sensors} onDragEnd={drop}><SortableContext items={crops}>{crops.map((id) => <Crop key={id} id={id} />)}</SortableContext></DndContext>;
  }
  createRoot(app).render(<App />);`;

const APP = `<h1>Plots</h1><div id="app" style="height: 300px"></div><a href="#end">End</a>`;

export const editorRoutes = () => ({
  ...bundledPage("grid", APP, GRID),
  ...bundledPage("editor", APP, EDITOR),
  ...bundledPage("sortable", APP, SORTABLE),
});

/** A page, and each step with the words that it should convey. "" is silence. */
export const EDITOR_JOURNEYS = {
  "AG Grid: cells": [
    "/grid",
    ['I press "Tab"', "Bill"],
    ['I press "Down"', "Invoice 1"],
    ['I press "Right"', "500"],
    ['I press "Down"', "497"],
  ],
  "AG Grid: sorting": [
    "/grid",
    ['I press "Tab" 2 times', "Sum"],
    ['I press "Enter"', "ascending"],
    ['I press "Down"', "323"],
  ],
  "AG Grid: a row that is not drawn": ["/grid", ['I move the cursor to "Invoice 55"', "Invoice 55"]],
  "TipTap: the caret": [
    "/editor",
    ['I tab to the "Diary" field', "Beans"],
    ['I press "Down"', "Sown in May"],
    ['I press "Down"', "Water weekly"],
  ],
  "TipTap: structure": ["/editor", ["I move through the page", "heading level 2, Beans", "Water weekly"]],
  "TipTap: typing": [
    "/editor",
    ['I tab to the "Reply" field', "Reply"],
    ['I type "Hello"', ""],
    ['I press "Left"', "o"],
  ],
  "dnd-kit: in focus mode": [
    "/sortable",
    ['I press "Tab"', "Peas"],
    ["I switch to focus mode"],
    ['I press "Space"', "Peas"],
    ['I press "Down"', "over droppable area Kale"],
    ['I press "Space"', "Peas was dropped"],
  ],
  "dnd-kit: in browse mode": ["/sortable", ['I press "Tab"', "Peas"], ['I press "Down"', "Kale"]],
};
