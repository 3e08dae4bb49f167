"""A team's code words: learning them, saying a count in them, and hearing one."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from random import Random

from trainer.base.numbers import signed
from trainer.base.words import capitalised, listed
from trainer.counting.betting import Betting
from trainer.counting.code_words import HIGHEST, MEANINGS, CodeWords, as_passed
from trainer.counting.convention import HALF
from trainer.counting.strategy import Verdict
from trainer.counting.system import System
from trainer.drills.asking import dwell
from trainer.drills.picture import Notice, Picture, WordList
from trainer.drills.questions import CodeWordQuestion
from trainer.drills.script import Ask, Graded, Key, Reply, Say, Script, Wait
from trainer.drills.skills import Skill
from trainer.drills.weakness import Suspect, about

_KEYS = "ASDFGHJK"  # a digit would be taken for a count
# Each only mentions its word, so that any word fits.
_REMARKS = (
    "I once had a dog called {}.",
    "The last answer in my crossword was {}.",
    "My nephew keeps saying {} these days.",
    "There is a band called {} playing downstairs.",
    "I can never spell {} without looking.",
    "My password used to be {}, believe it or not.",
    "Somebody wrote {} on the mirror in my room.",
    "How do you say {} in Spanish?",
    "My sister wants to name her boat {}.",
    "I backed a horse called {} last spring.",
    "We lost the quiz because nobody thought of {}.",
    "They have a cocktail here called {}.",
    "Did that man just shout {} at the waiter?",
    "Our team at work goes by the name of {}.",
)
COUNT_SLIPS = Suspect("Your count slips", "It was wrong in {}.", "check", about(Skill.RUNNING_COUNT, Skill.TRUE_COUNT))
WORDS_SLIP = Suspect("You mix up the code words", "You got {} wrong.", "code word", about(Skill.CODE_WORD))
PLAYS_SLIP = Suspect("Your plays slip", "You got {} wrong.", "play", about(Skill.PLAY, Skill.INSURANCE, Skill.SWITCH))


def primer(system: System, _: Betting) -> Sequence[str]:
    how = ", and not the true count" if system.divisor else ""
    if system.imbalance:
        how = " just as it is kept, from its usual start and with its sign"
    return "You will see your team's code words first.", f"They give the running count{how}."


def _phrase(words: CodeWords, count: Fraction) -> str:
    return ", ".join(words.for_count(count))


def _word_list(words: CodeWords, count: Fraction | None = None) -> Picture:
    marked = () if count is None else words.for_count(count)
    return Picture(WordList(tuple(zip(MEANINGS, words.words, strict=True)), tuple(marked)))


def learn_the_words(words: CodeWords, system: System) -> Script:
    high, low = Fraction(HIGHEST + 5), Fraction(-4) - HALF * (system.step < 1)
    yield Say(
        f"Above {HIGHEST}, go digit by digit: {signed(high)} is “{_phrase(words, high)}”. "
        f"Below zero, {signed(low)} is “{_phrase(words, low)}”. You can change the words in this drill's options."
    )
    yield Wait(_word_list(words), "Learn your team's words")
    yield Say()


def remark(words: CodeWords, count: Fraction, rng: Random) -> str:
    """A sentence for each of the count's words, which holds no other."""
    frames = [each for each in _REMARKS if not words.are_heard_in(each)]
    said = words.for_count(count)
    if len(frames) < len(said):  # the team has chosen words such as "my" and "the"
        return f"{capitalised(', '.join(said))}."
    return " ".join(frame.format(word) for frame, word in zip(rng.sample(frames, len(said)), said, strict=True))


def _judged(words: CodeWords, count: Fraction, reply: Reply, said: str | None, picture: Picture) -> Script:
    meanings = listed([f"“{word}” stands for {meaning}" for word, meaning in words.spelled(count)])
    verdict = Verdict(reply.number == count, count, f"The running count is {signed(count)}: {meanings}.")
    if said is None and reply.number is not None and not verdict.correct:
        chosen = f"“{capitalised(_phrase(words, reply.number))}” passes {signed(reply.number)}."
        verdict = replace(verdict, reason=f"{chosen} {verdict.reason}")
    yield Graded(Skill.CODE_WORD, CodeWordQuestion(said), reply, verdict)
    yield from dwell(picture if verdict.correct else _word_list(words, count), verdict)


def hear_the_count(words: CodeWords, count: Fraction, rng: Random, limit_ms: int) -> Script:
    said = remark(words, count, rng)
    picture = Picture(Notice(f"“{said}”", ("Your spotter says this as you sit down.",)))
    reply: Reply = yield Ask(picture, "What is the running count?", limit_ms=limit_ms, wants=Skill.CODE_WORD)
    yield from _judged(words, as_passed(count), reply, said, picture)


def say_the_count(words: CodeWords, count: Fraction, system: System, rng: Random, ask: Ask) -> Script:
    """The choices are the words for the counts around it, in any order."""
    count, step, below = as_passed(count), max(system.step, HALF), rng.randrange(len(_KEYS))
    counts = rng.sample([count + step * (place - below) for place in range(len(_KEYS))], len(_KEYS))
    keys = tuple(Key(key, _phrase(words, each), str(each)) for key, each in zip(_KEYS, counts, strict=True))
    reply: Reply = yield replace(ask, prompt="How do you pass the count?", keys=keys, rows=2)
    if reply.value is not None:
        reply = replace(reply, value=Fraction(reply.value))
    yield from _judged(words, count, reply, None, ask.picture)
