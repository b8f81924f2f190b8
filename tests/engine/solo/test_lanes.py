from horses.engine.solo import lanes
from horses.engine.text.money import percent


def finished(speeds, precedence=range(1, 9)):
    race = lanes.HorseRace(lines=2)
    race.start(speeds + [9000] * (8 - len(speeds)), precedence)
    while not race.winner:
        race.step()
    return race


def test_lines_turn_the_lowest_npc_lanes_blue():
    painted = [(dot.identifier, dot.colour) for dot in lanes.HorseRace(lines=2).paint()]
    assert painted[:4] == [
        ("House", "red"),
        ("Player1", "blue"),
        ("Player2", "blue"),
        ("NPC3", "yellow"),
    ]


def test_the_house_crosses_on_step_80():
    race = finished([10_000])
    assert (race.steps, race.winner.identifier, race.paint()[0].progress) == (80, "House", 1)


def test_within_one_step_the_faster_horse_wins_the_photo():
    race = finished([10_000, 9000, 10_050])
    assert race.steps == 80
    assert [horse.identifier for horse in race.crossed] == ["Player2", "House"]


def test_lane_order_never_breaks_a_tie():
    speeds = [10_000, 10_500, 10_500]
    assert finished(speeds).winner.identifier == "Player1"
    assert finished(speeds, range(8, 0, -1)).winner.identifier == "Player2"


def test_only_a_player_horse_is_paid():
    assert [horse.prize_cents for horse in lanes.HorseRace(lines=1).horses[:3]] == [0, 300, 0]


def test_the_stated_figures():
    assert percent(lanes.HOUSE_CHANCE, 2) == "47.83%"
    assert percent(lanes.OFFER.chance, 3) == "7.453%"
    assert percent(lanes.OFFER.returns, 2) == "89.43%"
