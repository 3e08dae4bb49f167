"""What the user would win at a real table, beside a perfect counter. Start from `scoring`.

`measuring` reads the answers into a `sample`. `survey` and `hand_costs` describe the game, whoever plays it, and
`plan_effects` adds the hands, the leaving and the cover of the user's plan. `count_errors`, `bet_errors` and
`play_errors` draw users who fit the answers. `drawn_user` says what each of them wins, with `beliefs` for their
miscounts, `correction` holds that to the simulator, and `estimate` sums them up.
"""
