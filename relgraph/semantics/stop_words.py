"""Words that say nothing of a topic, though WordNet has a sense for many ("a", "in", "who")."""

_GRAMMAR = """
a an the this these those some any all each every either both other another such no not
and or but nor if than then that so too also very more most there
of in on at to for from by with without as into onto over under about up out off
which who whom whose what when where while why how
i me my we us our you your he him his she her it its they them their one oneself itself
am is are was were be been being has have had having do does did done
can could may might will would shall should must s t
"""
_DICTIONARY_TALK = "something someone somebody anything often usually especially esp etc e g used"

STOP_WORDS = frozenset(f"{_GRAMMAR} {_DICTIONARY_TALK}".split())
