"""Finds Orca's internals under the names that each release gives them."""
import sys
from functools import cache

PING_MS = 200


def plain(name):
    """Orca has been moving from camelCase to snake_case, a few names in each release."""
    return name.replace("_", "").lower()


spellings = {}


def spelling(owner, name):
    key = (getattr(owner, "__name__", type(owner)), name)
    if key not in spellings:
        spellings[key] = next((each for each in dir(owner) if plain(each) == plain(name)), name)
    return spellings[key]


def member(owner, name):
    return getattr(owner, spelling(owner, name))


def active_script():
    from orca import script_manager

    scripts = member(script_manager, "get_manager")()
    if hasattr(scripts, "get_active_script"):
        return scripts.get_active_script()
    return sys.modules["orca.orca_state"].activeScript


def locus_of_focus():
    """The object that Orca takes the user to be on."""
    if "orca.focus_manager" in sys.modules:
        return member(member(sys.modules["orca.focus_manager"], "get_manager")(), "get_locus_of_focus")()
    return sys.modules["orca.orca_state"].locusOfFocus


@cache
def accessibility_bus():
    from gi.repository import Gio

    session = Gio.bus_get_sync(Gio.BusType.SESSION)
    (address,) = session.call_sync("org.a11y.Bus", "/org/a11y/bus", "org.a11y.Bus", "GetAddress", None, None, 0, -1)
    flags = Gio.DBusConnectionFlags.AUTHENTICATION_CLIENT | Gio.DBusConnectionFlags.MESSAGE_BUS_CONNECTION
    return Gio.DBusConnection.new_for_address_sync(address, flags)


def ping(obj):
    """Tells whether the object's program answered. libatspi's own calls go round the bus, and may overtake events."""
    try:
        accessibility_bus().call_sync(obj.app.bus_name, "/", "org.freedesktop.DBus.Peer", "Ping", None, None, 0, PING_MS)
        return True
    except Exception:
        return False  # It is busy or has gone.


def speak_object(obj):
    """What Orca's "speak the current flat review object" command says (default.py, reviewCurrentAccessible)."""
    from orca import speech

    script = active_script()
    getattr(script, "generatorCache", {}).clear()
    generate = member(member(script, "speech_generator"), "generate_speech")
    # Orca leaves out the name and role of an object that it thinks it was on already (web/speech_generator.py).
    speech.speak(generate(obj, includeContext=False, priorObj=obj.get_parent()))
