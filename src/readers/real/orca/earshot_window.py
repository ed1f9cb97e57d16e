"""Goes through a native program's window object by object, and has Orca speak each one.

Orca's flat review goes by lines of the screen, says no roles, and finds only the title in GTK 4.
"""
from earshot_internals import locus_of_focus, speak_object
from gi.repository import Atspi, GLib

Role, State = Atspi.Role, Atspi.StateType

WINDOWS = {Role.FRAME, Role.DIALOG, Role.ALERT, Role.WINDOW, Role.FILE_CHOOSER, Role.FONT_CHOOSER, Role.COLOR_CHOOSER}
LAYOUT = {Role.FILLER, Role.SCROLL_PANE, Role.VIEWPORT, Role.SPLIT_PANE, Role.LAYERED_PANE, Role.ROOT_PANE}
SKIPPED = {Role.SCROLL_BAR, Role.SEPARATOR}
# These are worth a stop only when they have a name or text.
NAMED_ONLY = {Role.PANEL, Role.LABEL, Role.SECTION, Role.GROUPING, Role.UNKNOWN, Role.ICON, Role.IMAGE, Role.POPUP_MENU}
LEAVES = {Role.PUSH_BUTTON, Role.TOGGLE_BUTTON, Role.CHECK_BOX, Role.RADIO_BUTTON, Role.SPIN_BUTTON, Role.ENTRY}
LEAVES |= {Role.TABLE_CELL, Role.COMBO_BOX}
MENU_ITEMS = {Role.MENU_ITEM, Role.CHECK_MENU_ITEM, Role.RADIO_MENU_ITEM}
MENUS = MENU_ITEMS | {Role.MENU, Role.POPUP_MENU}
PARTS = {Role.PAGE_TAB, Role.TABLE_CELL, Role.LIST_ITEM, Role.TREE_ITEM}
TEXT_FIELDS = {Role.TEXT, Role.ENTRY, Role.PASSWORD_TEXT}
MOST_OBJECTS = 20000
# How libatspi and D-Bus say that a call was not answered.
UNANSWERED = ("hung", "timeout", "did not receive a reply")


class TooLarge(Exception):
    pass


def has(obj, state):
    return obj.get_state_set().contains(state)


def identify(obj):
    return f"{obj.get_process_id()} {obj.path}"


def window_of(obj):
    while obj is not None and obj.get_parent() is not None and obj.get_parent().get_role() != Role.APPLICATION:
        obj = obj.get_parent()
    return obj


def is_stop(obj, role):
    if role in WINDOWS or role in LAYOUT:
        return False
    if role == Role.TABLE_CELL and "Table" in obj.get_parent().get_interfaces():
        # Orca reads the whole row for any cell of it (its preference readFullRowInGUITable).
        return Atspi.Table.get_column_at_index(obj.get_parent(), obj.get_index_in_parent()) == 0
    return role not in NAMED_ONLY or bool(obj.get_name().strip())


def describe(obj):
    """Orca says no role for a menu item, and calls a text field "text"."""
    name, role = obj.get_name(), obj.get_role()
    for relation in obj.get_relation_set():
        if relation.get_relation_type() == Atspi.RelationType.LABELLED_BY and relation.get_n_targets():
            name = relation.get_target(0).get_name() or name
    # Qt's menus are items that hold a popup.
    if role in MENU_ITEMS and obj.get_child_count():
        return {"role": "menu", "name": name}
    if role == Role.TEXT and not has(obj, State.EDITABLE):
        return {"role": "label", "name": name}
    return {"role": Atspi.role_get_name(role), "name": name}


def toolkit_of(obj):
    app = obj.get_application()
    return f"{app.get_toolkit_name()} {app.get_toolkit_version() or ''}".strip()


def is_gtk4(obj):
    return toolkit_of(obj).lower().startswith("gtk 4")


def shown_state(window):
    """GTK 4 marks only windows as showing."""
    return State.VISIBLE if is_gtk4(window) else State.SHOWING


def is_focused(obj):
    # The cache has what events told, and Qt sends none when focus comes back from a menu.
    obj.clear_cache()
    if not has(obj, State.FOCUSED):
        return False
    # Qt marks the current tab or row as focused wherever focus is.
    return obj.get_role() not in PARTS or not toolkit_of(obj).startswith("Qt") or has(obj.get_parent(), State.FOCUSED)


def has_keyboard(obj, window):
    """Whether keys go to the object: it has focus, is the current part of what has, or is in an open menu."""
    if obj == window or window_of(obj) != window or obj.get_role() in LAYOUT:
        return False
    obj.clear_cache()
    if not has(obj, shown_state(window)):
        return False
    if obj.get_role() in MENUS:
        return obj.get_parent().get_role() != Role.MENU_BAR or has(obj, State.SELECTED) or has(obj, State.FOCUSED)
    while obj != window and not is_focused(obj):
        obj = obj.get_parent()
    return obj != window


def list_objects(window):
    """Each object that is on show, in order, and whether the cursor stops there."""
    shown = shown_state(window)
    found, stack, count = [], [window], 0
    while stack:
        obj = stack.pop()
        if obj is None or not has(obj, shown) or obj.get_role() in SKIPPED:
            continue
        role = obj.get_role()
        found.append((obj, is_stop(obj, role)))
        children = 0 if role in LEAVES else obj.get_child_count()
        count += children
        if count > MOST_OBJECTS:
            raise TooLarge()
        stack.extend(obj.get_child_at_index(index) for index in reversed(range(children)))
    return found


class WindowReview:
    def __init__(self):
        self.objects = self.cursor = self.locus = self.focus = None
        self.has_changed = True

    def forget(self):
        """The program has changed something."""
        self.objects, self.has_changed = None, True

    def answer(self, request):
        try:
            self.find_focus()
            return getattr(self, request["do"])(**request.get("with", {}))
        except TooLarge:
            return {"tooLarge": MOST_OBJECTS}
        except GLib.Error as error:
            # Any other error is of an object that has gone.
            return {"isHung": any(sign in error.message.lower() for sign in UNANSWERED)}

    def find_focus(self):
        """Orca's own idea of focus is not enough: when a menu closes Qt tells of no focus, and Orca stays on its item."""
        locus = locus_of_focus()
        if locus == self.locus and not self.has_changed:
            return
        has_orca_moved, self.locus, self.has_changed = locus != self.locus, locus, True
        window = self.window()
        focus = locus if window is not None and has_keyboard(locus, window) else self.focus_in_tree()
        if has_orca_moved or focus != self.focus:
            self.cursor = locus if focus is None else focus
        self.focus, self.has_changed = focus, False

    def focus_in_tree(self):
        """The innermost. Qt marks the viewport of a text area too, where the cursor does not stop."""
        return next((obj for obj, stops in reversed(self.listed()) if stops and is_focused(obj)), None)

    def window(self):
        """The one that Orca is in or, as GTK 4 does not say when one opens, the newest. Nothing if there is none."""
        own, desktop = window_of(self.locus), Atspi.get_desktop(0)
        apps = [desktop.get_child_at_index(index) for index in range(desktop.get_child_count())]
        windows = [app.get_child_at_index(index) for app in apps if app for index in range(app.get_child_count())]
        shown = [each for each in windows if each is not None and has(each, State.SHOWING)]
        return own if own in shown else shown[-1] if shown else None

    def listed(self):
        window = self.window()
        if self.objects is None or (self.objects and self.objects[0][0] != window):
            self.objects = list_objects(window) if window is not None else []
        return self.objects

    def status(self):
        window = self.window()
        if window is None:
            return {}
        # This is never answered from a cache, so the program has dealt with all that came before it.
        Atspi.Component.get_extents(window, Atspi.CoordType.WINDOW)
        # GTK 4 tells of nothing until the first key.
        facts = {"toolkit": toolkit_of(window), "isMissed": window_of(self.locus) != window and not is_gtk4(window)}
        if self.focus is None:
            return facts
        return {**facts, "focus": identify(self.focus), "object": describe(self.focus)}

    def texts(self):
        def text_of(obj):
            is_text = obj.get_role() in TEXT_FIELDS and "Text" in obj.get_interfaces()
            return Atspi.Text.get_text(obj, 0, -1) if is_text else ""

        return {"texts": [text for obj, _ in self.listed() for text in (obj.get_name(), text_of(obj)) if text]}

    def move(self, to):
        objects = self.listed()
        at = next((index for index, (obj, _) in enumerate(objects) if obj == self.cursor), 0)
        ahead = {"first": objects, "next": objects[at + 1 :], "previous": objects[:at][::-1]}
        target = self.cursor if to == "current" else next((obj for obj, stops in ahead[to] if stops), None)
        if target is None:
            return {}
        self.cursor = target
        speak_object(target)
        return {"place": identify(target), "object": describe(target)}

    def speak_focus(self):
        if self.focus is None:
            return {}
        speak_object(self.focus)
        return {"object": describe(self.focus)}

    def focus_cursor(self):
        obj = self.cursor
        if obj is not None and obj != self.focus and has(obj, State.FOCUSABLE) and obj.get_role() != Role.LABEL:
            Atspi.Component.grab_focus(obj)
        return {}

    def follow_focus(self):
        self.cursor = self.locus if self.focus is None else self.focus
        return {}

    def locate(self):
        """How to operate the cursor's object: by key if it has focus, else at its middle on the screen."""
        obj = self.cursor
        if obj is None or obj in (self.focus, self.window()):
            return {"hasFocus": obj is not None}
        box = Atspi.Component.get_extents(obj, Atspi.CoordType.SCREEN)
        # GTK 4 has no screen coordinates.
        is_placed = box.width > 0 and not is_gtk4(obj)
        return {"point": [box.x + box.width // 2, box.y + box.height // 2]} if is_placed else {}

    def act(self):
        """The last resort: on GTK 3 an action that opens a modal dialog stops the program answering."""
        has_action = "Action" in self.cursor.get_interfaces() and Atspi.Action.get_n_actions(self.cursor) > 0
        return {"hasActed": has_action and Atspi.Action.do_action(self.cursor, 0)}
