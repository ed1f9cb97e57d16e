"""Runs one command of our NVDA plugin on a fake desktop, and prints what it did."""
import ctypes
import json
import sys
from types import SimpleNamespace as Module

given, done, objects = json.load(sys.stdin), [], {}


class Object:
    def __init__(self, facts, parent=None, process=0):
        self.id = self.location = facts["id"]
        self.role, self.hasAction, self.windowHandle = facts["role"], facts["hasAction"], 1
        self.processID = facts.get("process", process)
        self.parent = self.simpleParent = parent
        self.simpleNext = self.simplePrevious = None
        children = [Object(child, self, self.processID) for child in facts["children"]]
        self.simpleFirstChild, self.simpleLastChild = (children[0], children[-1]) if children else (None, None)
        for earlier, later in zip(children, children[1:]):
            earlier.simpleNext, later.simplePrevious = later, earlier
        objects[self.id] = self

    def doAction(self):
        if not self.hasAction:
            raise NotImplementedError
        done.append({"act": self.id})


Object(given["desktop"])
speech = Module(speakObject=lambda obj, reason: done.append({"speak": obj.id}))
ctypes.windll = Module(user32=Module(IsHungAppWindow=lambda handle: 0))
sys.modules.update(
    {
        "api": Module(
            getForegroundObject=lambda: objects[given["front"]],
            getFocusObject=lambda: objects[given["focus"]],
            getNavigatorObject=lambda: objects[given["cursor"]],
            setNavigatorObject=lambda obj: done.append({"navigate": obj.id}),
        ),
        "controlTypes": Module(OutputReason=Module(FOCUS="focus")),
        "globalPluginHandler": Module(GlobalPlugin=object),
        "speech": Module(speech=speech),
        "speech.speech": speech,
        "ui": Module(message=lambda text: done.append({"message": text})),
    }
)
names = {}
exec(given["plugin"], names)
plugin = names["GlobalPlugin"]()
getattr(plugin, "script_" + plugin._GlobalPlugin__gestures[given["gesture"]])(None)
print(json.dumps(done))
