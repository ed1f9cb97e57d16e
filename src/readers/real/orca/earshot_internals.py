"""Finds Orca's internals under the names that each release gives them."""
import sys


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


def speak_object(obj):
    """What Orca's "speak the current flat review object" command says (default.py, reviewCurrentAccessible)."""
    from orca import speech

    script = active_script()
    getattr(script, "generatorCache", {}).clear()
    generate = member(member(script, "speech_generator"), "generate_speech")
    # Orca leaves out the name and role of an object that it thinks it was on already (web/speech_generator.py).
    speech.speak(generate(obj, includeContext=False, priorObj=obj.get_parent()))
