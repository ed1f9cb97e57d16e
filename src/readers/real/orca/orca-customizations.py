"""Orca loads this from its preferences folder."""
import ctypes
import json
import os
import socket
import sys
import traceback

PR_SET_NAME = 15
# Orca refuses to start beside a process called "orca", and a person's own must always be able to.
ctypes.CDLL(None).prctl(PR_SET_NAME, b"earshot-orca", 0, 0, 0)

sys.path.append(os.path.dirname(__file__))

from earshot_internals import active_script, locus_of_focus, member, ping, plain, speak_object, spelling
from orca import settings

# A command that is given twice in quick succession would otherwise be another command.
settings.doubleClickTimeout = 0

FENCE = "earshot-fence-"
# The first of these functions that is on the stack is why Orca speaks.
CAUSES = {
    "consume": "cursor",
    "speakobject": "cursor",
    "pumpmessages": "live region",
    "onannouncement": "live region",
    "onbusychanged": "page load",
    "locusoffocuschanged": "focus",
    "onchildrenadded": "live region",
    "onshowingchanged": "live region",
}
LIVE_EVENTS = ("object:text-changed:insert", "object:children-changed:add")
INTERRUPTING_EVENTS = ("window:", "document:")
BATCH_MS = 50
POLL_MS = 4
DEEPEST = 512
BURSTS = ("consume", "speakobject", "pumpmessages", "processobjectevent")


class Accelerator:
    """Tells Earshot the moment that Orca has finished, and why it spoke."""

    def __init__(self, path):
        import speechd
        from gi.repository import GLib
        from orca import event_manager, input_event

        self.glib = GLib
        self.events = member(event_manager, "get_manager")()
        self.presses = self.burst = 0
        self.kept = self.is_undisturbed = self.has_focus_moved = False
        self.event_time = 0
        self.request = self.review = self.fenced_document = self.last_caret = None
        self.fences = set()
        self.held = []
        self.is_releasing = False
        self.enqueue = getattr(self.events, "_enqueue_object_event", None) or self.events._enqueue
        self.fence_source = self.burst_frame = self.focused = None
        member(self.events, "event_queue").empty()
        wrappers = [
            (input_event.KeyboardEvent, "process", self.on_key),
            (input_event.MouseButtonEvent, "__init__", self.on_click),
            (event_manager.EventManager, "_ignore", self.on_event),
            (speechd.SSIPClient, "speak", self.on_speech),
        ]
        # Nothing is patched unless everything is there.
        for owner, name, wrapper, original in [(*each, getattr(*each[:2])) for each in wrappers]:
            setattr(owner, name, self.wrap(original, wrapper))
        self.socket = socket.socket(socket.AF_UNIX)
        self.socket.connect(path)
        self.requests = self.socket.makefile()
        GLib.io_add_watch(self.socket.fileno(), GLib.PRIORITY_DEFAULT, GLib.IO_IN | GLib.IO_HUP, self.on_request)

    @staticmethod
    def wrap(original, wrapper):
        return lambda *args, **named: wrapper(original, *args, **named)

    def on_key(self, original, event):
        self.is_undisturbed = False
        result = original(event)
        if member(event, "is_pressed_key")() and not member(event, "is_modifier_key")():
            self.has_focus_moved = False
            self.kept = self.has_command(event) if result is None else bool(result)
            # Orca runs a command from a 1 ms timer, and timers run in order.
            self.glib.timeout_add(2, self.count_press)
        return result

    @staticmethod
    def has_command(event):
        """Orca 48 does not say that it has kept a key. It keeps those that run a command."""
        handler = getattr(event, "_handler", None)
        return bool(handler and handler.function and handler.is_enabled())

    @staticmethod
    def on_click(original, event, *args):
        """Orca goes in silence to what is under the pointer by the time that it hears of a click (default.py,
        onMouseButton). If the click has closed a menu by then, that is not what was clicked."""
        original(event, *args)
        event.obj = None

    def count_press(self):
        self.presses += 1
        self.answer_soon()
        return False

    def on_event(self, original, manager, event):
        data = event.any_data
        self.event_time = self.glib.get_monotonic_time()
        if self.review:
            self.review.forget()
        if isinstance(data, str) and data.startswith(FENCE):
            self.fences.add(data)
            self.fence_source = event.source
            self.answer_soon()
            return True
        mark = event.type == "object:children-changed:add:system" and self.id_of(data)
        if mark and mark.startswith(FENCE):
            self.fences.add(mark)
            self.fence_source, self.fenced_document = data, event.source
        if event.type.startswith("object:text-caret-moved"):
            # Firefox tells of a caret in the document itself again whenever a fence is added beside it.
            last, self.last_caret = self.last_caret, (event.source, event.detail1)
            if event.source == self.fenced_document and last == self.last_caret:
                return True
        if event.type.startswith("object:children-changed") and data is not None and data == self.fence_source:
            return True
        self.is_undisturbed = False
        if event.type.startswith("object:state-changed:focused") and event.detail1:
            self.focused, self.has_focus_moved = event.source, True
        if event.type.startswith("window:activate"):
            self.forget_windows(event.source)
        if self.is_releasing:
            return original(manager, event)
        place = event.type.startswith(LIVE_EVENTS) and self.live_place(event.source)
        # A move of focus comes anywhere among the changes of its moment. It is put first.
        if place or (self.held and event.type.startswith("object:state-changed:focused")):
            self.held.append(((place or [], event.type, event.detail1), event))
            self.glib.timeout_add(BATCH_MS, self.release, len(self.held))
            return True
        if event.type.startswith(INTERRUPTING_EVENTS):
            self.release(len(self.held))
        return original(manager, event)

    @staticmethod
    def id_of(obj):
        """Firefox marks what a script adds as "system", and a fence there is an element."""
        try:
            return obj.get_attributes().get("id")
        except Exception:
            return None  # It has gone already.

    @staticmethod
    def live_place(source):
        """Where a part of a live region is in the page. Nothing for anything else."""
        try:
            # What ariaNotify says comes from an entry that the browser soon replaces, so it cannot wait.
            if source.get_attributes().get("container-live", "off") == "off" or source.get_role_name() == "entry":
                return None
            place = []
            while source is not None and len(place) < DEEPEST:
                place.append(source.get_index_in_parent())
                source = source.get_parent()
            return place[::-1]
        except Exception:
            return None  # It has gone already.

    def release(self, count):
        """The browser sends the changes of one moment in a random order. Orca is given them in the page's."""
        if count == len(self.held):
            held, self.held, self.is_releasing = self.held, [], True
            for _, event in sorted(held, key=lambda each: each[0]):
                self.enqueue(event)
            self.is_releasing = False
        return False

    @staticmethod
    def forget_windows(window):
        """With a stale list of the browser's windows, Orca adopts a closed one and goes deaf."""
        try:
            window.get_application().clear_cache()
        except Exception:
            pass  # The window has closed already.

    def on_speech(self, original, client, text, *args, **named):
        stack = {plain(frame.f_code.co_name): frame for frame, _ in traceback.walk_stack(sys._getframe())}
        cause = next((cause for name, cause in CAUSES.items() if name in stack), "change")
        frame = next((stack[name] for name in BURSTS if name in stack), None)
        if frame is None or frame is not self.burst_frame:
            self.burst += 1
        self.burst_frame = frame
        own = "!" if "presentmessage" in stack else ""
        return original(client, f"<!--{self.burst} {cause}{own}-->{text}", *args, **named)

    def live_regions(self):
        script = active_script()
        return getattr(script, spelling(script, "live_region_manager"), None)

    def is_busy(self):
        live = self.live_regions()
        return self.held or (live and len(live.msg_queue)) or not member(self.events, "event_queue").empty()

    def mode(self):
        script = active_script()
        is_focus = getattr(script, "_inFocusMode", getattr(script, "_in_focus_mode", None))
        return None if is_focus is None else "focus" if is_focus else "browse"

    def caret(self):
        try:
            place, offset = member(active_script().utilities, "get_caret_context")()
            return f"{place.path} {offset}"
        except Exception:
            return None  # It is outside any page.

    def speak(self, what):
        """Orca's own idea of focus may be elsewhere than the keyboard's, and its Where Am I goes by that."""
        from gi.repository import Atspi

        obj = locus_of_focus() if what == "item" else self.focused
        if obj is None or (what != "item" and not obj.get_state_set().contains(Atspi.StateType.FOCUSED)):
            return
        while what == "dialog" and obj is not None and obj.get_role() not in (Atspi.Role.DIALOG, Atspi.Role.ALERT):
            obj = obj.get_parent()
        if obj is not None:
            speak_object(obj)

    def ask_window(self, request):
        from earshot_window import WindowReview

        self.review = self.review or WindowReview()
        return self.review.answer(request)

    def forget_speech(self):
        """Orca drops a live message that equals the last one, even when that was on an earlier page."""
        for owner, name in [
            (getattr(active_script(), "utilities", None), "_lastQueuedLiveRegionEvent"),
            (self.live_regions(), "_last_presented_message"),
        ]:
            if hasattr(owner, name):
                setattr(owner, name, None)

    @staticmethod
    def end_move():
        """Orca 48 takes each move of focus for an echo while the last key is like that of its last move."""
        navigators = [getattr(active_script(), name, None) for name in ("caret_navigation", "structural_navigation")]
        known = [each for each in navigators if hasattr(each, "_last_input_event")]
        for each in known:
            each._last_input_event = None
        return len(known) == len(navigators)

    def on_request(self, *_):
        line = self.requests.readline()
        if not line:
            os._exit(0)
        request = json.loads(line)
        request["deadline"] = self.glib.get_monotonic_time() + request["ms"] * 1000
        self.request = request
        if request["flush"]:
            self.flush(request)
        if request["idle"]:
            # The fences before this question have brought every change of the moment.
            self.release(len(self.held))
        self.answer_soon()
        # At Orca's own priority for events, so that a flood of them cannot starve the answer.
        self.glib.timeout_add(POLL_MS, self.answer, request, priority=self.glib.PRIORITY_DEFAULT_IDLE)
        return True

    def flush(self, request):
        """The browser sends a batch of events without a pause, so it answers a ping on their bus only after the last."""
        if self.fence_source is not None and ping(self.fence_source):
            self.glib.idle_add(lambda: request.update(is_flushed=True), priority=self.glib.PRIORITY_LOW)
        else:
            request["deadline"] = 0

    def answer_soon(self):
        """As soon as Orca has nothing else to do, which is mostly before the next poll."""
        self.glib.idle_add(lambda request: self.answer(request) and False, self.request, priority=self.glib.PRIORITY_LOW)

    def answer(self, request):
        """Tells whether the request is still waiting."""
        if request is None or request is not self.request:
            return False
        try:
            missing = [fence for fence in request["fences"] if fence not in self.fences]
            is_waiting = missing or self.presses < request["presses"] or (request["idle"] and self.is_busy())
            is_waiting = is_waiting or (request["flush"] and "is_flushed" not in request)
            is_waiting = is_waiting or (request["focus"] and not self.has_focus_moved)
            if is_waiting and self.glib.get_monotonic_time() < request["deadline"]:
                return True
            self.request = None
            reply = self.carry_out(request)
            reply["missing"] = missing
        except Exception:
            self.request = None
            reply = {"error": traceback.format_exc()}
        self.socket.sendall(json.dumps(reply).encode() + b"\n")
        return False

    def carry_out(self, request):
        self.fences.difference_update(request["fences"])
        if request["idle"]:
            self.is_undisturbed = not self.is_busy()
            # Orca 48 drops an event within 100 ms of one like it. A person's next key would come later than that.
            getattr(self.events, "_event_history", {}).clear()
        if request["forget"]:
            self.forget_speech()
        if request["speak"]:
            self.speak(request["speak"])
        return {
            "presses": self.presses,
            "kept": self.kept,
            "hasFocusMoved": self.has_focus_moved,
            "mode": self.mode(),
            "quiet": 0 if self.is_busy() else (self.glib.get_monotonic_time() - self.event_time) / 1000,
            "isUndisturbed": self.is_undisturbed and "is_flushed" in request,
            "window": request["window"] and self.ask_window(request["window"]),
            "hasEndedMove": request["endMove"] and self.end_move(),
            "caret": self.caret() if request["caret"] else None,
        }


# Some releases load this file more than once.
address = os.environ.pop("EARSHOT_ACCELERATOR", None)
if address:
    try:
        Accelerator(address)
    except Exception:
        traceback.print_exc()
