"""All that the kernel works on, as one record, so that its functions pass a single pointer."""

from typing import Any

import numpy as np

from trainer.simulation.game import COUNTS

MOST_CARDS, MOST_HANDS, MOST_INDICES, MOST_SLIPS = 416, 14, 8192, 32
MOST_BACKS = 8192
REACH = COUNTS[-1]
USER, OTHER = 0, 1
FIRST, SPLIT_HAND, TOKEN = 0, 1, 2
END, HIT, STAND, DOUBLE, SPLIT, SURRENDER = range(6)  # a doubled hand's surrender is the rescue
ACTION_BITS = 3  # a test is an action, and above it the number of its index, or 0 for "always"
TESTS = 6
MIXED, SUITED, SPADES = range(3)

# A hand's place in the tables: two cards by their values, longer hands by size, softness and total, doubled ones by
# how often, softness and total, and two cards from 6 to 8 in one suit by that suit's kind and their values.
LONGER = 11 * 11
DOUBLED = LONGER + 4 * 2 * 22
ONE_SUIT = DOUBLED + 3 * 2 * 22
KEYS = ONE_SUIT + 2 * 3 * 3

# A card is its value, above that its suit, of which spades are 0, and above that which court it is.
VALUE_MASK, SUIT_MASK, CODES = 15, 48, 256
KINDS, KIND_LANES = 52, 64  # of card, by suit and then by rank; and the length of a row, for the processor's sake
# One addition keeps four counts: the running count, the second system's, the aces and the cards.
ACES_SHIFT, SECOND_SHIFT, RUNNING_SHIFT, COUNT_BITS = 9, 15, 39, 24
CARDS_MASK, ACES_MASK = 511, 63

# For the luck of the cards. A row has a lane for each card value, and a pool counts all its cards in the lane before.
LANES, ALL_CARDS = 16, 0
VALUE_SCALE = 4096  # a unit, in the tables of values
NET, WON = 0, 1  # a hand's value, and the part of it that is winnings, which is all that a free bet has
BANDS, LOWEST_BAND, BAND_WIDTH = 7, -6, 3  # the true counts from a neutral shoe for which there are values
# A row of values has a layer for each band, and then ten slopes: how it changes with the chance of each card value.
LAYERS, SLOPE_SCALE = BANDS + 10, VALUE_SCALE // 2
FIRST_SLOPED_BAND = 3  # below it the bets are small, and the slopes are not worth their time
GROUPS = 128  # whole shoes are added up in so many groups, whose scatter gives the error
# What a player's card is drawn to: a hand whose size is nothing to it, one of 2 to 6 cards, two cards that may make
# 6-7-8 or 7-7-7, and a double after which 0 to 2 more are allowed.
ANY_SIZE, TWO_CARDS, TO_SIX_SEVEN_EIGHT, TO_TRIPLE_SEVEN, LAST_DOUBLE, STAGES = 0, 1, 6, 7, 8, 11

MOST_WAGERS, MOST_SIDE_ROWS = 12, 12_000
NO_EVENT, BLACKJACK, BUST = range(3)  # what of the dealer's a side bet waits for
UPCARD = 2  # a box's first cards come before it in the deal, and its second cards after

_ROW = LAYERS, LANES
_FLAGS = "hit_soft_17 peeks original_only shows_always has_bonus by_suit split_bonus wins_on_21 rescues sized"
_MORE_FLAGS = "doubles_later early switches tokens pushes_22 continuous face_down erring due void ran_out"
_PLAN_FLAGS = "planned no_entry joined shut_out insures_by_second on_bust"
_COVER_FLAGS = "covers no_raise_after_loss no_cut_after_win same_after_push at_most_double"
_PLAN = "enter_at exit_below leave_below last_bet last_net"
_WHOLES = "size front back_count aces cut burn buffer reload max_hands max_doubles charlie hands user_first user_end"
_MORE_WHOLES = "rounding wagers insurance slip_count walks band hole_place group"
_MOVING = "place start fixed count count_at_start shoes up hole hidden need live tray_error off_by last_level placed"
_REALS = "blackjack_pays blackjacks_pay initial tick second_initial second_tick ace_adjustment"
_ERRORS = "slip_rate tray_bias tray_noise division_rate insurance_rate bet_rate slipped"

# All that the kernel writes, bar the tallies, is here. Each batch starts from a fresh copy of it.
_CHANGING: list[Any] = [
    *((name, np.uint64) for name in ("seed", "dice", "error_dice")),
    *((name, np.int64) for name in f"{_WHOLES} {_MOVING} {_MORE_WHOLES}".split()),
    *((name, np.float64) for name in f"{_REALS} {_ERRORS} {_PLAN} settled to_blackjack switch_gains luck".split()),
    *((name, np.bool_) for name in f"{_FLAGS} {_MORE_FLAGS} {_PLAN_FLAGS} {_COVER_FLAGS}".split()),
    *((name, np.uint8, MOST_CARDS) for name in ("cards", "unparted")),
    # The first hands of this round.
    *((name, np.int64, MOST_HANDS) for name in ("first", "second", "first_hidden", "second_hidden")),
    *((name, np.uint8, MOST_HANDS) for name in ("first_card", "second_card", "switched", "done")),
    ("pair_cards", np.uint8, 8),  # of the hands that a split has yet to finish, with the one in play last
    # The recorded hands that wait for the dealer.
    *((name, np.int64, 8 * MOST_HANDS) for name in ("live_total", "live_win", "live_risk")),
    # The side bets of this round: what each makes, what the dealer's event adds to that, and the luck in the former
    # and in its square.
    *((name, np.float64, MOST_WAGERS) for name in ("side_net", "side_gap", "side_luck", "square_luck")),
    *((name, np.float64, 3) for name in ("happened", "event_luck")),  # by event
    *((name, np.float32, KIND_LANES) for name in ("kind_pool", "kind_values")),  # of the card in hand
    ("hole_weights", np.float64, LANES),
    ("steps", np.int16, LANES),  # from the band's chances to those of the cards that are left
    ("pools", np.int16, (MOST_CARDS + 1, LANES)),
    ("kind_pools", np.uint8, (MOST_CARDS + 1, KINDS)),  # the same by kind, kept only for side bets
]
_TABLES: list[Any] = [
    ("tally", np.int64, CODES),  # what seeing each card adds to `count`
    ("kind", np.uint8, CODES),
    ("fresh", np.uint8, MOST_CARDS),  # the low cards, the middle ones and the high ones: see `strata.py`
    ("sort_sizes", np.int64, 3),
    ("backs", np.uint8, (MOST_BACKS, 3)),
    ("backs_below", np.float64, MOST_BACKS),
    ("may_surrender", np.uint8, 11),
    ("doubles_free", np.uint8, 22),  # by hard total
    ("splits_free", np.uint8, 11),  # by card value
    ("choices", np.uint8, (3, 11, LONGER)),  # a bit for each action: unsplit, split, and split to the limit
    ("later_choices", np.uint8, (3, 2 * 22)),  # after a hit: unsplit, split, and a split ace, by softness and total
    ("long_bonus", np.float64, 22),  # for a 21, by its size
    ("short_bonus", np.float64, (LONGER, 3)),  # for one of three cards, by the first two and the suiting of all
    ("first_stage", np.uint8, LONGER),
    ("decks", np.float64, MOST_CARDS + 1),  # as estimated, by unseen cards
    # The divisor over that; 0 without a true count.
    *((name, np.float64, MOST_CARDS + 1) for name in ("per_deck", "second_per_deck")),
    ("slips", np.float64, MOST_SLIPS),
    ("swaps", np.uint16, (11, 11, 11, 11)),  # by the first four cards in Switch, with a bit for each fifth that swaps
    ("tests", np.uint16, (2, 3, 11, KEYS, TESTS)),  # by player, role, upcard and hand
    ("miss_rate", np.float32, (3, 11, KEYS)),
    ("miss", np.int8, (3, 11, KEYS)),
    *((name, np.float64, MOST_INDICES) for name in ("low", "high")),
    ("by_running", np.uint8, MOST_INDICES),
    ("sits_out", np.uint8, len(COUNTS)),
    ("units", np.float64, len(COUNTS)),
    ("seating", np.uint8, (len(COUNTS), 3)),  # `hands`, `user_first` and `user_end` at each count
    ("one_card", np.int16, (11, LANES)),
    *((name, np.int16, LANES) for name in ("all_cards", "richness")),
    ("all_kinds", np.uint8, KINDS),
    ("no_blackjack", np.float64, 11),  # its chance, by upcard
    ("band_chances", np.float32, (BANDS, LANES)),
    # Rows of values by the next card, each with its layers. The tables go by what is noted.
    ("first_values", np.int16, _ROW),
    ("up_values", np.int16, (11, *_ROW)),  # first card
    *((name, np.int16, (11, 11, *_ROW)) for name in ("second_values", "blackjack_gaps")),  # and upcard
    ("split_values", np.int16, (2, 11, 11, *_ROW)),  # plane, first card and upcard
    ("hole_values", np.int16, (2, 11, 6, *_ROW)),  # plane, upcard, and the player's total from 16
    ("dealer_values", np.int16, (2, 2, 17, 6, *_ROW)),  # plane, the dealer's ace and hard total, and the player's total
    ("draw_values", np.int16, (2, STAGES, 2, 22, 11, *_ROW)),  # plane, stage, ace, hard total and upcard
    ("bust_chances", np.int16, (2, 17, *_ROW)),  # the dealer's ace and hard total
    # For Switch: a hand's part in the gain by first card and upcard, and the gain by both first cards and the upcard.
    *((name, np.int16, (11, 11, *_ROW)) for name in ("kept_values", "switched_values")),
    ("switch_values", np.int16, (11, 11, 11, *_ROW)),
    # The side bets, as `sides/tables.py` describes them.
    *((f"wager_{name}", np.float64, MOST_WAGERS) for name in ("stake", "above", "below")),
    *((f"wager_{name}", np.int64, MOST_WAGERS) for name in ("by_second", "event", "cards", "kinds")),
    *((f"wager_{name}", np.int64, MOST_WAGERS) for name in ("nets", "gaps", "squares", "square_gaps")),
    ("wager_reads", np.int64, (MOST_WAGERS, 5)),
    ("side_rows", np.float32, (MOST_SIDE_ROWS, KIND_LANES)),
]
# Each has a row for each count. The few rows that are used are all that ever takes memory.
TALLIES: dict[str, tuple[int, ...]] = {
    "results": (4,),  # rounds, sum, sum of squares, luck
    "watched": (4,),  # the part of those in which the user was out of the game
    "covered": (5,),  # rounds played, bets, sum, sum of squares, luck
    "group_won": (GROUPS,),  # the sum less the luck, for one unit
    "group_watched": (GROUPS,),
}
SIDE_TALLIES: dict[str, tuple[int, ...]] = {  # in money
    "sides": (MOST_WAGERS, 5),  # as `covered`
    "side_products": (3,),  # of all the side bets' result with itself and with the main bet's; the luck in the first
    "group_sides": (MOST_WAGERS, GROUPS),
}
STATE = np.dtype(
    [
        *_CHANGING,
        ("group_rounds", np.float64, GROUPS),
        ("group_covered", np.float64, GROUPS),  # the sum less the luck, as it was bet
        *_TABLES,
        *((name, np.float64, (len(COUNTS), *row)) for name, row in (TALLIES | SIDE_TALLIES).items()),
    ],
    align=True,
)


def offset_of(name: str) -> int:
    """In bytes."""
    assert STATE.fields
    return STATE.fields[name][1]
