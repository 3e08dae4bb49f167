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

# For the luck of the cards. A row has a lane for each card value, and a pool counts all its cards in the lane before.
LANES, ALL_CARDS = 16, 0
VALUE_SCALE = 4096  # a unit, in the tables of values
NET, WON = 0, 1  # a hand's value, and the part of it that is winnings, which is all that a free bet has
BANDS, LOWEST_BAND, BAND_WIDTH = 7, -6, 3  # the true counts for which there are values
GROUPS = 128  # whole shoes are added up in so many groups, whose scatter gives the error

_FLAGS = "hit_soft_17 peeks original_only shows_always has_bonus"
_MORE_FLAGS = "early switches tokens pushes_22 continuous face_down erring due void ran_out"
_PLAN_FLAGS = "planned no_entry joined shut_out"
_COVER_FLAGS = "covers no_raise_after_loss no_cut_after_win same_after_push at_most_double"
_PLAN = "enter_at exit_below leave_below last_bet last_net"
_WHOLES = "size cut burn buffer reload max_hands charlie hands user_first user_end rounding"
_MOVING = "place start fixed count count_at_start shoes up hole hidden need live tray_error off_by last_level"
_REALS = "blackjack_pays triple_seven six_seven_eight five_card_21 initial tick ace_adjustment"
_ERRORS = "slip_rate tray_bias tray_noise division_rate insurance_rate bet_rate slipped"

STATE = np.dtype(
    [
        *((name, np.uint64) for name in ("seed", "dice", "error_dice")),
        *((name, np.int64) for name in f"{_WHOLES} {_MOVING} insurance slip_count walks band hole_place group".split()),
        *((name, np.float64) for name in f"{_REALS} {_ERRORS} {_PLAN} settled to_blackjack luck".split()),
        *((name, np.bool_) for name in f"{_FLAGS} {_MORE_FLAGS} {_PLAN_FLAGS} {_COVER_FLAGS}".split()),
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
        ("hole_weights", np.float64, LANES),
        ("pools", np.int16, (MOST_CARDS + 1, LANES)),
        ("one_card", np.int16, (11, LANES)),
        *((name, np.int16, LANES) for name in ("all_cards", "richness", "last_switch_values")),
        ("no_blackjack", np.float64, 11),  # its chance, by upcard
        ("switch_values", np.int16, (11, 11, 11, LANES)),  # by both first cards and the upcard
        # Rows of values by the next card. Each table goes by the band first, and then as noted.
        ("first_values", np.int16, (BANDS, LANES)),
        ("up_values", np.int16, (BANDS, 11, LANES)),  # first card
        *((name, np.int16, (BANDS, 11, 11, LANES)) for name in ("second_values", "blackjack_gaps")),  # and upcard
        ("split_values", np.int16, (BANDS, 11, 11, 2, LANES)),  # and plane
        # Whether there is an ace, the hard total, the upcard and the plane.
        *((name, np.int16, (BANDS, 2, 22, 11, 2, LANES)) for name in ("hit_values", "double_values")),
        ("hole_values", np.int16, (BANDS, 11, 6, 2, LANES)),  # upcard, the player's total from 16, and plane
        ("dealer_values", np.int16, (BANDS, 2, 17, 6, 2, LANES)),  # ace, hard total, the player's total, and plane
        ("results", np.float64, (2 * REACH + 1, 4)),  # rounds, sum, sum of squares, luck
        ("watched", np.float64, (2 * REACH + 1, 4)),  # the part of those in which the user was out of the game
        ("covered", np.float64, (2 * REACH + 1, 5)),  # rounds played, bets, sum, sum of squares, luck
        ("group_rounds", np.float64, GROUPS),
        ("group_covered", np.float64, GROUPS),  # the sum less the luck, as it was bet
        ("group_won", np.float64, (GROUPS, 2 * REACH + 1)),  # the same for one unit, by count
        ("group_watched", np.float64, (GROUPS, 2 * REACH + 1)),
    ],
    align=True,
)
