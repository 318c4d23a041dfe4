"""Camps, traders, events and rewards."""

import attrs
import pytest

from arena.campaign.choices import draw_prizes, effects_of, options_of, take, travel, why_not, with_effects
from arena.campaign.content import content
from arena.campaign.fights import setup_of
from arena.campaign.heroes import health_of, stats_of
from arena.campaign.offers import stop_choice
from arena.campaign.policy import best_option
from arena.campaign.run import Choice, Option, Visit
from arena.engine.errors import ArenaError
from arena.engine.serial.codec import encode
from arena.engine.state.relics import Relics
from arena.engine.turns.start import start
from tests.campaign.sparring import BOSS, CAMP, ELITE, EVENT, LAST, TRADER, Arrows, run_at

pytestmark = pytest.mark.usefixtures("world")


def chose(run, label):
    return take(run, next(option for option in options_of(run) if option.label.startswith(label)))


def offering(run, *options):
    return attrs.evolve(run, choices=(Choice("", options),))


def earned(run, prize):
    return draw_prizes(attrs.evolve(run, choices=(), prizes=(prize,)))


def test_only_a_path_can_be_taken_and_only_once_the_stop_is_done():
    for run, stop in ((run_at(CAMP), ELITE), (chose(run_at(CAMP), "Rest"), BOSS), (run_at(), CAMP)):
        with pytest.raises(ArenaError, match="no path"):
            travel(run, stop)


def test_a_rest_heals_cures_and_refills_and_is_all_that_the_camp_gives():
    run = chose(run_at(CAMP, wounds=40, maimed=True, carried=(encode(Arrows(4)),)), "Rest")
    knight = run.party[0]
    assert (knight.wounds, knight.maimed, stats_of("sparring", knight).reserves[0].value) == (0, False, 9)
    assert (options_of(run), run.ways) == ((), (ELITE,))


def test_a_cold_camp_gives_back_half():
    assert chose(run_at(CAMP, level=6, wounds=40), "Rest").party[0].wounds == 10


def test_training_is_two_choices_of_three_with_one_for_each_hero_and_heals_nothing():
    run = chose(run_at(CAMP, wounds=10), "Train")
    for _ in range(2):
        assert sorted(option.hero for option in options_of(run)) == ["archer", "cleric", "knight"]
        run = chose(run, "Kestrel")
    assert (len(run.party[0].gear + run.party[0].lessons), run.party[0].wounds, run.choices) == (2, 10, ())


def test_a_relic_goes_to_the_hero_who_is_chosen_is_carried_into_fights_and_is_not_offered_again():
    run = earned(run_at(CAMP), "relic")
    relic = options_of(run)[0].relic
    run = chose(chose(run, relic), "Alder")
    assert [one.name for one in start(setup_of(run, ELITE), 1).get("archer", Relics).held] == ["Weighted net", relic]
    assert run.visits[-1].picks == (f"Alder: {relic}",)
    later = (earned(attrs.evolve(run, seed=seed), "relic") for seed in range(40))
    assert relic not in [option.relic for one in later for option in options_of(one)]


def test_a_hero_carries_four_relics_and_a_party_that_is_full_is_offered_growth():
    run = earned(run_at(CAMP, relics=("Anvil", "Bolas", "Bellows", "Oil skin")), "relic")
    with pytest.raises(ArenaError, match="only 4 relics"):
        chose(take(run, options_of(run)[0]), "Kestrel")
    alone = earned(attrs.evolve(run, heroes=run.heroes[:1]), "relic")
    assert [bool(option.growth) for option in options_of(alone)] == [True] * 3


def test_a_ruleset_with_no_growth_offers_relics_in_its_place():
    assert [bool(one.relic) for one in options_of(earned(run_at(CAMP, "wrestling"), "growth"))] == [True] * 3


def test_a_trader_sells_each_ware_once_for_as_long_as_the_gold_lasts():
    run = run_at(TRADER, gold=80, wounds=40, maimed=True)
    run = chose(chose(chose(run, options_of(run)[0].label), "Corin"), "The surgeon")
    assert (run.gold, run.party[0].wounds, run.party[0].maimed, len(run.party[2].relics)) == (5, 10, False, 2)
    assert [one.label for one in options_of(run) if not why_not(run, one)] == ["Leave"]
    with pytest.raises(ArenaError, match="costs 50 gold"):
        take(run, options_of(run)[0])
    assert chose(run, "Leave").ways == (ELITE,)


def test_a_death_makes_room_for_a_recruit_who_is_never_the_dead():
    assert "Find a recruit" not in [one.label for one in options_of(run_at(CAMP))]
    runs = [chose(attrs.evolve(run_at(CAMP, died=1), seed=seed), "Find a recruit") for seed in range(20)]
    assert "knight" not in [option.recruit for run in runs for option in options_of(run)]
    assert len(take(runs[0], options_of(runs[0])[0]).party) == 3


def test_a_recruit_joins_with_the_growth_that_its_offer_showed():
    run = run_at(BOSS)
    run = attrs.evolve(run, visits=(*run.visits, Visit(LAST, "victory")), prizes=("recruit",))
    run = draw_prizes(run)
    for option in options_of(run):
        shown = with_effects(run, option).heroes[-1]
        assert take(run, option).heroes[-1] == shown
        assert len(shown.gear + shown.lessons) == 2


def test_a_gamble_goes_either_way_by_the_seed_and_the_same_way_when_it_is_tried_again():
    def won(seed):
        return bool(chose(attrs.evolve(run_at(EVENT), seed=seed), "Force the lid").choices)

    outcomes = [won(seed) for seed in range(20)]
    assert outcomes == [won(seed) for seed in range(20)]
    assert set(outcomes) == {True, False}


def test_an_events_harm_never_kills():
    run = offering(run_at(EVENT, wounds=55), Option("Bleed", heal=-30))
    assert [health_of("sparring", hero)[0] for hero in chose(run, "Bleed").party] == [1, 42, 42]


def test_an_omen_holds_for_the_next_fight():
    run = travel(chose(offering(run_at(EVENT), Option("Pray", omen="blessed")), "Pray"), ELITE)
    assert start(setup_of(run), 1).has_status("knight", "regenerating")


def test_an_offer_that_the_ruleset_has_dropped_does_not_block_the_run():
    run = offering(run_at(CAMP), Option("Kestrel: Flight", hero="knight", growth="Flight"))
    assert chose(run, "Go on").ways == (ELITE,)


@pytest.mark.parametrize("event", content().events)
def test_every_event_tells_what_each_option_does_and_has_one_for_a_party_with_nothing(event):
    run = run_at(EVENT)
    route = tuple(attrs.evolve(stop, event=event) for stop in run.route)
    run = attrs.evolve(run, route=route, heroes=tuple(attrs.evolve(hero, maimed=True) for hero in run.heroes))
    options = stop_choice(run).options
    assert len(options) > 1
    assert all(list(effects_of(run, option)) for option in options)
    assert not all(why_not(run, option) for option in options)


@pytest.mark.parametrize(
    ("hero", "label"), [({}, "Train"), ({"wounds": 45}, "Rest"), ({"maimed": True, "wounds": 20}, "Rest")]
)
def test_the_policy_rests_when_hurt_and_otherwise_trains(hero, label):
    assert best_option(run_at(CAMP, **hero)).label == label


def test_the_policy_takes_the_growth_that_adds_most():
    options = [Option(name, hero="knight", growth=name) for name in ("Cloak", "Mail", "Helm")]
    assert best_option(offering(run_at(CAMP), *options)).label == "Mail"
