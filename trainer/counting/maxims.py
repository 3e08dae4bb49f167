"""One sentence to remember a play by. Each gives a fact about the hand, and ends on what to do.

Its figures are for an average shoe under the table's rules. It is quick enough for a verdict.
"""

from collections.abc import Sequence

from trainer.base.numbers import signed
from trainer.counting.advice import Advice
from trainer.counting.cell_plays import other_side
from trainer.counting.chances import dealer_bust_chance, how_often, player_bust_chance
from trainer.counting.chart import Chart, Index, Spot
from trainer.counting.swap import pairings
from trainer.game.cards import ACE, TEN, Card
from trainer.game.hand import INSURANCE, SWAP, Action, Situation, is_natural, is_pair, total
from trainer.game.rules import Rules

_BOUNDS = {">=": "from", ">": "above", "<": "below", "<=": "up to"}


def maxim(rules: Rules, situation: Situation, advice: Advice, basic_play: Action, basic: Chart) -> str:
    """The sentence for the advised play, which an index or the user's own chart may have moved from `basic_play`."""
    if situation.allowed == INSURANCE:
        return _insurance(advice)
    hand = _Matchup(rules, situation, basic)
    if situation.allowed == SWAP:
        return _swap(hand, advice.action)
    if advice.action is not basic_play:
        return _departure(hand, advice, basic_play)
    reasons = {
        Action.STAND: _stand,
        Action.HIT: _hit,
        Action.DOUBLE: _double,
        Action.SPLIT: _split,
        Action.SURRENDER: _surrender,
        Action.RESCUE: _rescue,
        Action.PLAY_ON: _play_on,
    }
    return reasons[advice.action](hand)


class _Matchup:
    """What the sentences need to know of a hand and the upcard."""

    def __init__(self, rules: Rules, situation: Situation, basic: Chart) -> None:
        self.rules, self._basic = rules, basic
        self.situation = situation
        self.points, self.soft = total(situation.cards)
        self.name = _total_name(situation.cards)
        self.up = situation.up.value
        self.dealer = f"dealer's {'ace' if self.up == ACE else self.up}"
        self.weak_dealer = 2 <= self.up <= 6
        may_split = is_pair(situation.cards) and Action.SPLIT in situation.allowed
        self.pair = situation.cards[0].value if may_split else None
        self.blackjack_takes_more = rules.hole_card == "none" and self.up in (ACE, TEN)

    def usually(self, action: Action) -> bool:
        """Whether basic strategy plays so with two plain cards. Only then can the hand's own cards be why it hits."""
        kind, row = ("pair", self.pair) if self.pair else ("soft" if self.soft else "hard", self.points)
        return self._basic.cells[Spot(kind, row, self.up)].basic(action, self.rules.double_after_split)

    @property
    def dealer_busts(self) -> str:
        verb = "busts with 23 or more" if self.rules.differences.dealer_22_pushes else "busts"
        return f"{self.dealer} {verb} {how_often(dealer_bust_chance(self.rules, self.up))}"

    @property
    def bust_chance(self) -> str:
        return how_often(player_bust_chance(self.rules.deck, self.points))

    @property
    def earns_bonuses(self) -> bool:
        return self.situation.hands == 1 or self.rules.split_hands_earn_bonuses

    @property
    def nears_a_long_21(self) -> bool:
        return self.earns_bonuses and bool(self.rules.bonuses.long_21) and len(self.situation.cards) > 2

    @property
    def one_card_from_bonus(self) -> bool:
        missing = 21 - sum(card.value for card in self.situation.cards)
        if self.soft and self.points < 21:
            missing = 21 - self.points
        values = sorted([*(card.value for card in self.situation.cards), missing])
        return self.earns_bonuses and missing <= TEN and bool(self.rules.bonuses.for_values(values))


def _total_name(cards: Sequence[Card]) -> str:
    points, soft = total(cards)
    return f"soft {points}" if soft and points < 21 else str(points)


def _stand(hand: _Matchup) -> str:
    if hand.points == 21:
        return "No card can improve on 21, so stand."
    if hand.situation.doubled:
        return (
            f"On average your {hand.name} does better against the {hand.dealer} than losing half its stake, so stand."
        )
    if Action.HIT not in hand.situation.allowed:
        return "This hand may take no more cards, so stand."
    if hand.pair == TEN:
        return "Only 21 can beat your 20, so stand and keep it whole."
    if hand.pair == 9 and hand.up == 7:
        return "The dealer's 7 most often ends on 17, which your 18 already beats, so stand."
    if hand.pair == 9:
        return f"One 18 does better against the {hand.dealer} than two hands that start from 9, so stand."
    if hand.soft:
        return f"Another card is more likely to lower your {hand.name} than to raise it, so stand."
    if hand.points < 17 and hand.weak_dealer:
        return f"The {hand.dealer_busts}, so stand and don't risk busting first."
    return f"Another card would bust your {hand.name} {hand.bust_chance}, so stand."


def _hit(hand: _Matchup) -> str:
    may_double = Action.DOUBLE in hand.situation.allowed
    if len(hand.situation.cards) + 1 == hand.rules.charlie:
        return "Any card that does not bust you now makes a Charlie, so hit."
    if hand.blackjack_takes_more and (hand.pair in (ACE, 8) or (may_double and hand.points == 11)):
        return "The dealer may still make blackjack and take a second bet too, so just hit."
    if hand.pair == 7 and hand.one_card_from_bonus and hand.usually(Action.SPLIT):
        return "A third 7 would make a 21 that pays a bonus, so just hit."
    if hand.pair and hand.pair != 5:
        return f"Two hands from this pair are not worth a second bet against the {hand.dealer}, so just hit."
    if hand.soft:
        return _hit_soft(hand)
    if hand.points > 11:
        return _hit_at_a_risk(hand)
    if may_double and hand.nears_a_long_21 and hand.usually(Action.DOUBLE):
        return "A 21 of five cards or more pays a bonus, but not on a doubled hand, so just hit."
    if may_double and hand.points >= 9:
        return f"No card can bust your {hand.name}, but it is not worth a second bet against the {hand.dealer}, so hit."
    return f"No card can bust your {hand.name}, so hit."


def _hit_soft(hand: _Matchup) -> str:
    if hand.points <= 17:
        return f"Your {hand.name} is too weak to keep, and one card cannot bust it, so hit."
    if hand.points == 18 and hand.up in (9, TEN, ACE):
        return f"An 18 loses to the {hand.dealer} more often than it wins, and one card cannot bust yours, so hit."
    if (hand.rules.charlie or hand.nears_a_long_21) and hand.usually(Action.STAND):
        return f"This table rewards long hands, and one card cannot bust your {hand.name}, so hit."
    return f"One card cannot bust your {hand.name}, and here the chance to improve it is worth taking, so hit."


def _hit_at_a_risk(hand: _Matchup) -> str:
    if hand.points >= 17 and hand.situation.token:
        return "A token pays only when it wins, and a push is worth no more to it than a loss, so hit."
    if hand.one_card_from_bonus and hand.usually(Action.STAND):
        return f"The right card turns your {hand.name} into a 21 that pays a bonus, so hit."
    if hand.rules.charlie and len(hand.situation.cards) > 2 and hand.usually(Action.STAND):
        return "A few small cards would make this hand a Charlie, so hit."
    if hand.points >= 17:
        return f"Your {hand.name} does so badly against the {hand.dealer} that even this risk is worth taking, so hit."
    if hand.points == 12 and hand.weak_dealer:
        return f"Only a ten can bust your 12, and the {hand.dealer_busts}, which is too seldom to wait for, so hit."
    if hand.weak_dealer and hand.rules.deck.missing:
        return f"With fewer tens in this deck, a card busts your {hand.name} only {hand.bust_chance}, so hit."
    return f"The {hand.dealer_busts}, and your {hand.name} cannot win any other way, so hit."


def _double(hand: _Matchup) -> str:
    if hand.situation.doubled:
        return f"Your {hand.name} can take a card in no other way, and that is worth twice the stake here, so double."
    if hand.rules.doubles_free(hand.points, hand.soft):
        return "The house puts up the second bet, which can win but costs you nothing, so double."
    if not hand.soft and hand.points in (10, 11):
        return f"The likeliest card is a ten, which turns your {hand.name} into {hand.points + 10}, so double."
    if hand.weak_dealer and (hand.soft or hand.points < 12):
        return f"The {hand.dealer_busts}, and one card cannot bust you, so double."
    return f"With one more card your {hand.name} is worth a second bet against the {hand.dealer}, so double."


def _split(hand: _Matchup) -> str:
    if hand.pair == ACE:
        return "Two aces together make only 12, but each alone is one ten away from 21, so split."
    if hand.pair and hand.rules.splits_free(hand.pair):
        return "The house puts up the bet for the second hand, which can win but costs you nothing, so split."
    if hand.pair == 8:
        return "A 16 is a poor hand, and an 8 is a far better start, so split."
    if hand.weak_dealer:
        return f"The {hand.dealer_busts}, so split and have two bets against it."
    return f"Against the {hand.dealer}, two hands that start from {hand.pair} do better than one {hand.name}, so split."


def _surrender(hand: _Matchup) -> str:
    if hand.rules.surrenders_early and hand.up in (ACE, TEN):
        return f"The {hand.dealer} may yet make blackjack, so surrender while it costs only half of your bet."
    return f"On average your {hand.name} loses over half a bet against the {hand.dealer}, so surrender and keep half."


def _rescue(hand: _Matchup) -> str:
    return f"On average your {hand.name} loses over half its stake against the {hand.dealer}, so rescue and keep half."


def _play_on(hand: _Matchup) -> str:
    return f"On average your {hand.name} does better against the {hand.dealer} than losing half a bet, so play on."


def _insurance(advice: Advice) -> str:
    needs = "Insurance pays off only when more than a third of the cards to come are tens"
    if advice.action is Action.DECLINE:
        return f"{needs}, and an average shoe has fewer, so decline."
    if advice.indices[0].upward:
        return f"{needs}, and a high count is the sign of that, so insure."
    return "Your chart has an index for insurance, so insure at this count."


def _swap(hand: _Matchup, action: Action) -> str:
    def name(cards: Sequence[Card], choice: Action) -> str:
        return "blackjack" if choice is Action.KEEP and is_natural(cards) else _total_name(cards)

    hands = {choice: [name(cards, choice) for cards in two] for choice, two in pairings(hand.situation).items()}
    kept = " and ".join(hands[Action.KEEP])
    switched = " and ".join(hands[Action.SWITCH])
    if sorted(hands[Action.KEEP]) == sorted(hands[Action.SWITCH]):
        return f"You hold {kept} either way, and only the cards behind the totals can matter, so {action}."
    if action is Action.SWITCH:
        return f"Against the {hand.dealer}, {switched} are worth more together than {kept}, so switch."
    return f"Against the {hand.dealer}, {kept} are worth at least as much together as {switched}, so keep."


def _departure(hand: _Matchup, advice: Advice, basic_play: Action) -> str:
    verb = advice.action.replace("-", " ")
    counts = _counts_of(advice, basic_play)
    if counts is None:
        return f"Your chart leaves basic strategy on this hand, so {verb}."
    trend = "The higher the count, the more" if counts.upward else "The lower the count, the fewer"
    effect = _effect_of_count(hand, advice.action, basic_play, counts.upward)
    when = str(counts) if counts.running else f"{_BOUNDS[counts.when]} a count of {signed(counts.value)}"
    if not effect:
        return f"Your chart has an index for this hand, so {verb} {when}."
    return f"{trend} high cards are left {effect}, so {verb} {when}."


def _counts_of(advice: Advice, basic_play: Action) -> Index | None:
    """Where the play leaves basic strategy: its own index is met, or that of the basic play is not."""
    by_action = {index.action: index for index in advice.indices}
    given_up = Action.SURRENDER if advice.action is Action.PLAY_ON else basic_play
    if given_up in by_action and (advice.action not in by_action or advice.indices[-1].action is not given_up):
        return other_side(by_action[given_up])
    return by_action.get(advice.action)


def _effect_of_count(hand: _Matchup, action: Action, basic_play: Action, rising: bool) -> str:
    """What the high cards do that moves the play, where there is a simple answer."""
    may_bust = not hand.soft and hand.points >= 12
    bolder = action if rising else basic_play  # the play that high cards favour
    if hand.situation.doubled and Action.DOUBLE not in (action, basic_play):  # neither play takes a card
        if bolder is Action.RESCUE:
            return "" if hand.weak_dealer else f"to make a strong hand of the {hand.dealer}"
        return f"to bust the {hand.dealer}" if hand.weak_dealer else ""
    if bolder in (Action.STAND, Action.SURRENDER, Action.RESCUE) and may_bust:
        return f"to bust your {hand.name}"
    if bolder is Action.STAND and hand.soft:
        return f"in place of the small ones that improve your {hand.name}"
    if bolder is Action.DOUBLE and not hand.soft and 8 <= hand.points <= 11:
        return f"to make a strong hand of your {hand.name}"
    if bolder is Action.SPLIT and hand.pair in (9, TEN, ACE):
        return "to make two strong hands of this pair"
    if bolder in (Action.DOUBLE, Action.SPLIT) and hand.weak_dealer:
        return f"to bust the {hand.dealer}"
    if bolder is Action.SURRENDER and not hand.weak_dealer:
        return f"to make a strong hand of the {hand.dealer}"
    return ""
