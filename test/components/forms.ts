// One form in each of three React libraries, written as their documentation shows.
import { bundledPage } from "./bundle";

const SHARED = `
  import { useState } from "react";
  import { createRoot } from "react-dom/client";
  const WOODS = ["Ash", "Elm", "Oak", "Oak veneer"];
  const BILLS = ["Invoice 10", "Invoice 1", "Invoice 2"];
  const say = (text) => { document.getElementById("note").textContent = text; };
  const onFile = ({ target }) => say(target.files[0].name + " added");
  createRoot(document.getElementById("app")).render(<App />);`;

const MUI = `
  import * as M from "@mui/material";
  ${SHARED}
  function App() {
    const [wood, setWood] = useState("");
    const [day, setDay] = useState("");
    return <>
      <M.TextField label="Email" required onChange={({ target }) => say("Email " + target.value)} />
      <M.TextField select label="Wood" value={wood} onChange={({ target }) => { setWood(target.value); say("Wood is " + target.value); }}>
        {WOODS.map((each) => <M.MenuItem key={each} value={each} disabled={each === "Elm"}>{each}</M.MenuItem>)}
      </M.TextField>
      <M.TextField select disabled label="Finish" value=""><M.MenuItem value="Oil">Oil</M.MenuItem></M.TextField>
      <M.Autocomplete options={WOODS} getOptionDisabled={(each) => each === "Elm"} onChange={(_, each) => say("Handle is " + each)}
        renderInput={(given) => <M.TextField {...given} label="Handle" />} />
      <M.TextField type="date" label="Day" value={day} onChange={({ target }) => { setDay(target.value); say("Day is " + target.value); }} />
      <M.FormControlLabel control={<M.Checkbox />} label="Gift wrap" />
      <M.Button component="label">Upload<input type="file" hidden onChange={onFile} /></M.Button>
      <M.Table aria-label="Bills"><M.TableBody>{BILLS.map((bill) => <M.TableRow key={bill}>
        <M.TableCell>{bill}</M.TableCell>
        <M.TableCell><M.IconButton aria-label="Remove" onClick={() => say(bill + " removed")}>x</M.IconButton></M.TableCell>
      </M.TableRow>)}</M.TableBody></M.Table>
      <M.List>{BILLS.map((bill) => <M.ListItem key={bill} secondaryAction={<M.Button onClick={() => say(bill + " paid")}>Pay</M.Button>}>
        <M.ListItemText primary={bill} secondary="Due soon" /></M.ListItem>)}</M.List>
    </>;
  }`;

const RADIX = `
  import { Checkbox, Label, Select } from "radix-ui";
  ${SHARED}
  function Pick({ name, ...rest }) {
    return <><Label.Root htmlFor={name}>{name}</Label.Root>
      <Select.Root {...rest} onValueChange={(each) => say(name + " is " + each)}>
        <Select.Trigger id={name}><Select.Value placeholder="Pick one" /></Select.Trigger>
        <Select.Portal><Select.Content><Select.Viewport>{WOODS.map((each) =>
          <Select.Item key={each} value={each} disabled={each === "Elm"}><Select.ItemText>{each}</Select.ItemText></Select.Item>)}
        </Select.Viewport></Select.Content></Select.Portal>
      </Select.Root></>;
  }
  function App() {
    return <><Pick name="Wood" /><Pick name="Finish" disabled />
      <Checkbox.Root id="wrap" /><Label.Root htmlFor="wrap">Gift wrap</Label.Root></>;
  }`;

const REACT_ARIA = `
  import * as A from "react-aria-components";
  import { parseDate } from "@internationalized/date";
  ${SHARED}
  function Woods() {
    return <A.Popover><A.ListBox>{WOODS.map((each) =>
      <A.ListBoxItem key={each} id={each} isDisabled={each === "Elm"}>{each}</A.ListBoxItem>)}</A.ListBox></A.Popover>;
  }
  function Pick({ name, ...rest }) {
    return <A.Select {...rest} onChange={(each) => say(name + " is " + each)}>
      <A.Label>{name}</A.Label><A.Button><A.SelectValue /></A.Button><Woods /></A.Select>;
  }
  function Day({ name, locale }) {
    return <A.I18nProvider locale={locale}><A.DateField onChange={(day) => say(name + " is " + day)}>
      <A.Label>{name}</A.Label><A.DateInput>{(segment) => <A.DateSegment segment={segment} />}</A.DateInput></A.DateField></A.I18nProvider>;
  }
  function App() {
    return <>
      <A.TextField isRequired onChange={(text) => say("Email " + text)}><A.Label>Email</A.Label><A.Input /></A.TextField>
      <Pick name="Wood" /><Pick name="Finish" isDisabled />
      <A.ComboBox onChange={(each) => say("Handle is " + each)}><A.Label>Handle</A.Label><A.Input /><Woods /></A.ComboBox>
      <Day name="Day" locale="en-US" /><Day name="Tag" locale="de-DE" />
      <A.TimeField onChange={(time) => say("Hour is " + time)}><A.Label>Start</A.Label>
        <A.DateInput>{(segment) => <A.DateSegment segment={segment} />}</A.DateInput></A.TimeField>
      <A.Checkbox>Gift wrap</A.Checkbox>
      <A.FileTrigger onSelect={(files) => onFile({ target: { files } })}><A.Button>Upload</A.Button></A.FileTrigger>
      <A.Table aria-label="Bills"><A.TableHeader><A.Column isRowHeader>Bill</A.Column><A.Column>Action</A.Column></A.TableHeader>
        <A.TableBody>{BILLS.map((bill) => <A.Row key={bill} id={bill}><A.Cell>{bill}</A.Cell>
          <A.Cell><A.Button onPress={() => say(bill + " removed")}>Remove</A.Button></A.Cell></A.Row>)}</A.TableBody></A.Table>
      <A.Calendar aria-label="Delivery" defaultFocusedValue={parseDate("2031-03-10")} isDateUnavailable={({ day }) => day === 16}
        onChange={(day) => say("Delivery is " + day)}>
        <A.CalendarGrid>{(date) => <A.CalendarCell date={date} />}</A.CalendarGrid></A.Calendar>
    </>;
  }`;

const BODY = '<div id="app"></div><p id="note" aria-live="polite" data-live-announcer="true"></p>';

export const FORMS = {
  ...bundledPage("mui", BODY, MUI),
  ...bundledPage("radix", BODY, RADIX),
  ...bundledPage("aria", BODY, REACT_ARIA),
};
