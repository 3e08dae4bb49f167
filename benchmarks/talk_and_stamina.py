"""How often Progress says the right thing about talk and stamina, for simulated records with a known weakness."""

from collections import Counter
from collections.abc import Iterator
from random import Random

from trainer.coach.casino.stamina import stamina_of
from trainer.coach.casino.talk_cost import Checks, Stretch, TalkCost
from trainer.history.sittings import TableAnswer

RECORDS = 400
_ANSWER_MS, _DAY_MS, _MINUTES, _TIRES_AT = 4000, 86_400_000, 30, 15
_SPOILS_THE_NEXT = 0.3  # the chance that a miss brings another


def _stretches(rng: Random, checks: int, has_talk: bool, a_card: float, a_question: float) -> Iterator[Stretch]:
    for _ in range(checks):
        rounds = rng.randint(2, 5) if has_talk else rng.randint(1, 4)
        cards, talks = 6 * rounds, has_talk * max(sum(rng.random() < 0.4 for _ in range(rounds)), 1)
        yield Stretch(cards, talks, rng.random() > (1 - a_card) ** cards * (1 - a_question) ** talks)


def _talk(rng: Random, checks: int, a_card: float, a_question: float) -> str:
    quiet, talkative = (list(_stretches(rng, checks, has_talk, a_card, a_question)) for has_talk in (False, True))
    cost = TalkCost(quiet, talkative, Checks(50, 50))
    return "weak" if cost.is_costly else "sound" if cost.is_harmless else "unsure"


def _answers(rng: Random, sittings: int, fresh: float, tired: float) -> Iterator[TableAnswer]:
    missed = False
    for day in range(sittings):
        for ms in range(0, 60_000 * _MINUTES, _ANSWER_MS):
            missed = rng.random() < (tired if ms >= 60_000 * _TIRES_AT else fresh) + missed * _SPOILS_THE_NEXT
            yield TableAnswer(day * _DAY_MS + ms, rng.choice(("bet", "play")), not missed, True)


def _stamina(rng: Random, sittings: int, fresh: float, tired: float) -> str:
    stamina = stamina_of(list(_answers(rng, sittings, fresh, tired)))
    return "weak" if stamina.tires_after else "sound" if stamina.lasts else "unsure"


def _row(record: str, verdicts: Counter[str]) -> str:
    return f"| {record} | {' | '.join(f'{verdicts[each] / RECORDS:.0%}' for each in ('weak', 'sound', 'unsure'))} |"


def main() -> None:
    rng = Random(1)
    print("| simulated record | called weak | called sound | not yet said |\n|---|--:|--:|--:|")
    for a_question in (0, 0.1, 0.3):
        for checks in (25, 60):
            verdicts = Counter(_talk(rng, checks, 0.003, a_question) for _ in range(RECORDS))
            print(_row(f"{a_question:.0%} of questions cost the count; {checks} checks of each kind", verdicts))
    for fresh, tired in ((0.02, 0.02), (0.02, 0.04), (0.02, 0.06)):
        for sittings in (3, 8):
            verdicts = Counter(_stamina(rng, sittings, fresh, tired) for _ in range(RECORDS))
            print(_row(f"slips go from {fresh:.0%} to {tired:.0%} halfway; {sittings} half hours", verdicts))


if __name__ == "__main__":
    main()
