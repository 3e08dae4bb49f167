from trainer.game.scene import Scene
from trainer.library.setup import Setup


def test_the_continuous_shuffler_says_why_the_count_restarts(begin):
    driver = begin("table", Setup.default().with_values({"shuffler": "continuous"}), length=3, grade_bets=False)
    for seen in driver.questions():
        if any(isinstance(each, Scene) and each.reloading for each in seen):
            break
        driver.press(driver.step.keys[1].key if driver.offered else "space")
    assert "back in the machine" in driver.feedback.text
