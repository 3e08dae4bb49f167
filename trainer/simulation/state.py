"""All that the kernel works on, as one record, so that its functions pass a single pointer."""

import numpy as np

from trainer.simulation.game import COUNTS

MOST_CARDS, MOST_HANDS, MOST_INDICES, MOST_SLIPS = 416, 14, 8192, 32
REACH = COUNTS[-1]
USER, OTHER = 0, 1
FIRST, SPLIT_HAND, TOKEN = 0, 1, 2
END, HIT, STAND, DOUBLE, SPLIT, SURRENDER = range(6)
ACTION_BITS = 3  # a test is an action, and above it the number of its index, or 0 for "always"
TESTS = 6

# A hand's place in the tables: two cards by their values, longer hands by size, softness and total.
LONGER = 11 * 11
KEYS = LONGER + 4 * 2 * 22

# A card is its value, and above that which court and colour it is.
VALUE_MASK = 15
# One addition keeps three counts: the running count, the aces and the cards.
ACES_SHIFT, RUNNING_SHIFT, FIELD_MASK = 16, 32, 0xFFFF

_FLAGS = "hit_soft_17 peeks original_only shows_always has_bonus"
_MORE_FLAGS = "early switches tokens pushes_22 continuous face_down erring due void"
_PLAN_FLAGS = "planned covers no_raise_after_loss no_cut_after_win same_after_push at_most_double"
_WHOLES = "size cut burn buffer reload max_hands charlie hands user_first user_end rounding"
_MOVING = "place start fixed count count_at_start shoes up hole hidden need live tray_error off_by last_level"
_REALS = "blackjack_pays triple_seven six_seven_eight five_card_21 initial tick ace_adjustment"
_ERRORS = "slip_rate tray_bias tray_noise division_rate insurance_rate bet_rate slipped"

STATE = np.dtype(
    [
        *((name, np.uint64) for name in ("seed", "dice", "error_dice")),
        *((name, np.int64) for name in f"{_WHOLES} {_MOVING} insurance slip_count walks".split()),
        *(
            (name, np.float64)
            for name in f"{_REALS} {_ERRORS} settled to_blackjack leave_below last_bet last_net".split()
        ),
        *((name, np.bool_) for name in f"{_FLAGS} {_MORE_FLAGS} {_PLAN_FLAGS}".split()),
        ("may_surrender", np.uint8, 11),
        ("doubles_free", np.uint8, 22),  # by hard total
        ("splits_free", np.uint8, 11),  # by card value
        ("choices", np.uint8, (3, 11, LONGER)),  # a bit for each action: unsplit, split, and split to the limit
        ("cards", np.uint8, MOST_CARDS),
        ("fresh", np.uint8, MOST_CARDS),
        ("tally", np.int64, 128),  # what seeing each card adds to `count`
        # The first hands of this round.
        *((name, np.int64, MOST_HANDS) for name in ("first", "second", "first_hidden", "second_hidden")),
        *((name, np.uint8, MOST_HANDS) for name in ("switched", "done")),
        # The recorded hands that wait for the dealer.
        *((name, np.int64, 8 * MOST_HANDS) for name in ("live_total", "live_win", "live_risk")),
        ("decks", np.float64, MOST_CARDS + 1),  # as estimated, by unseen cards
        ("per_deck", np.float64, MOST_CARDS + 1),  # the divisor over that; 0 without a true count
        ("slips", np.float64, MOST_SLIPS),
        ("swap", np.float64, (11, 11, 11)),  # by upcard and two values; (0, 0) is a blackjack
        ("tests", np.uint16, (2, 3, 11, KEYS, TESTS)),  # by player, role, upcard and hand
        ("miss_rate", np.float32, (3, 11, KEYS)),
        ("miss", np.int8, (3, 11, KEYS)),
        *((name, np.float64, MOST_INDICES) for name in ("low", "high")),
        ("by_running", np.uint8, MOST_INDICES),
        ("sits_out", np.uint8, 2 * REACH + 1),
        ("units", np.float64, 2 * REACH + 1),
        ("seating", np.uint8, (2 * REACH + 1, 3)),  # `hands`, `user_first` and `user_end` at each count
        ("results", np.float64, (2 * REACH + 1, 3)),  # rounds, sum, sum of squares
        ("covered", np.float64, (2 * REACH + 1, 4)),  # the fields of `results.Staked`
    ],
    align=True,
)
