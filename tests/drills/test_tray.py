from tests.drills.seeing import marks


def test_tray_tells_a_bias_at_the_depth_that_has_it(begin, store):
    driver = begin("tray", length=24, resolution="quarter")
    right = []
    for _ in driver.questions():
        tray = driver.subject
        right.append(not 104 <= tray.discards < 208)
        driver.type(round(4 * (tray.decks - tray.discards / 52)) / 4 + (0 if right[-1] else 0.5))
    assert marks(store) == right
    assert driver.subject.lines == ("You tend to guess high, most of all in the middle of the shoe.",)
