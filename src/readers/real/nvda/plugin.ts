// Our plugin for NVDA. Its commands let the driver hear that it works, and go through a native program's window.

/** NVDA's dictionaries would make it "Git Hub and 50 percent at v 2". */
export const CHECK_TEXT = "GitHub & 50% @v2";
/** Each command for a window ends by speaking these words and some JSON. */
export const ANSWER = "Earshot answer ";

export const PLUGIN_COMMANDS = {
  first: "NVDA+Control+Shift+F7",
  previous: "NVDA+Control+Shift+F8",
  next: "NVDA+Control+Shift+F9",
  activate: "NVDA+Control+Shift+F10",
  front: "NVDA+Control+Shift+F11",
  check: "NVDA+Control+Shift+F12",
};

const GESTURES = Object.fromEntries(Object.entries(PLUGIN_COMMANDS).map(([name, keys]) => [`kb:${keys}`, name]));

/**
 * The relay carries speech as the synthesizer gets it: `speak` in speech/speech.py first runs `processText`, which spells
 * out symbols and splits words. No setting turns its built-in dictionary off. A name could then not be found, nor a
 * secret masked.
 *
 * The moves are in the order of NVDA's flattened view (globalCommands.py, script_navigatorObject_nextInFlow). That
 * command itself goes on into the next window, which is someone's own.
 */
export const PLUGIN = `import json

import api
import controlTypes
import globalPluginHandler
import speech.speech
import ui
from ctypes import windll

speech.speech.processText = lambda locale, text, *rest, **named: text.strip()


def answer(**facts):
    ui.message("${ANSWER}" + json.dumps(facts))


def lineage(obj):
    while obj is not None:
        yield obj
        obj = obj.parent


def root():
    """The window in front or, if focus is outside it, the program's open menu."""
    window = api.getForegroundObject()
    around = [obj for obj in lineage(api.getFocusObject()) if obj.processID == window.processID]
    return around[-1] if around and window not in around else window


def after(obj):
    found = obj.simpleFirstChild
    while found is None and obj is not None:
        found, obj = obj.simpleNext, obj.simpleParent
    return found


def before(obj):
    found = obj.simplePrevious
    if found is None:
        return obj.simpleParent
    while found.simpleLastChild is not None:
        found = found.simpleLastChild
    return found


def go(obj):
    is_inside = obj is not None and root() in lineage(obj.parent)
    if is_inside:
        api.setNavigatorObject(obj)
        speech.speech.speakObject(obj, reason=controlTypes.OutputReason.FOCUS)
    answer(done=is_inside)


class GlobalPlugin(globalPluginHandler.GlobalPlugin):
    def script_check(self, gesture):
        ui.message("${CHECK_TEXT}")

    def script_front(self, gesture):
        window, obj = api.getForegroundObject(), api.getFocusObject()
        facts = {"process": window.processID, "isHung": bool(windll.user32.IsHungAppWindow(window.windowHandle))}
        if not facts["isHung"] and obj != window and obj.processID == window.processID:
            facts["focus"] = f"{obj.windowHandle} {obj.role} {obj.location}"
        answer(**facts)

    def script_first(self, gesture):
        go(root().simpleFirstChild)

    def script_next(self, gesture):
        go(after(api.getNavigatorObject()))

    def script_previous(self, gesture):
        go(before(api.getNavigatorObject()))

    def script_activate(self, gesture):
        try:
            api.getNavigatorObject().doAction()
            answer(done=True)
        except NotImplementedError:
            answer(done=False)

    __gestures = ${JSON.stringify(GESTURES)}
`;
