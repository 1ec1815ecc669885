"""Honest and crooked shoes, and a way to deal them past a watch."""

from dealer_assist.game.cards import DECK, RANKS, SUITS, Card
from dealer_assist.protection.repeated import RECENT_SHOES
from dealer_assist.protection.shoe_checks import ShoeChecks

ACE_LOW = "A" + RANKS[:-1]


def cards(text):
    """From text such as "AS ? 3S", where ? is a card of unknown value."""
    return [None if code == "?" else Card(code) for code in text.split()]


def shuffled(random, decks):
    return random.sample(DECK * decks, len(DECK) * decks)


def new_deck(random):
    """The suits in any order, each running its own way, with the aces high or low."""
    ranks = random.choice([RANKS, ACE_LOW])
    suits = [(suit, random.choice([1, -1])) for suit in random.sample(SUITS, 4)]
    return [Card(rank + suit) for suit, way in suits for rank in ranks[::way]]


def new_decks(random, decks):
    return [card for _ in range(decks) for card in new_deck(random)]


def deck_by_rank(random):
    suits, ranks = random.sample(SUITS, 4), random.choice([RANKS, ACE_LOW])
    return [Card(rank + suit) for rank in ranks[:: random.choice([1, -1])] for suit in suits]


def decks_by_rank(random, decks):
    return deck_by_rank(random) * decks


def copies_by_suit(random, decks):
    return [card for card in new_deck(random) for _ in range(decks)]


def copies_by_rank(random, decks):
    return [card for card in deck_by_rank(random) for _ in range(decks)]


def ranks_together(random, decks):
    ranks = random.choice([RANKS, ACE_LOW])[:: random.choice([1, -1])]
    return sorted(shuffled(random, decks), key=lambda card: ranks.index(card.rank))


def ranks_of_each_deck(random, decks):
    ranks = random.choice([RANKS, ACE_LOW])[:: random.choice([1, -1])]
    return [
        card for _ in range(decks) for card in sorted(shuffled(random, 1), key=lambda c: ranks.index(c.rank))
    ]


SORTED = (new_decks, decks_by_rank, copies_by_suit, copies_by_rank, ranks_of_each_deck, ranks_together)


def riffle(random, stack):
    """The Gilbert-Shannon-Reeds riffle: each card falls from a packet in proportion to its size."""
    sides = [random.random() < 0.5 for _ in stack]
    packets = iter(stack[sum(sides) :]), iter(stack[: sum(sides)])
    return [next(packets[side]) for side in sides]


def riffled_whole(random, decks):
    return riffle(random, new_decks(random, decks))


def riffled_by_deck(random, decks):
    return [card for _ in range(decks) for card in riffle(random, new_deck(random))]


def findings(watch, drawn):
    """Each finding, with how many cards had been drawn."""
    found = []
    for count, card in enumerate(drawn, 1):
        watch, more = watch.after(card)
        found += [(count, finding) for finding in more]
    return found


def caught_at(code, watch, drawn):
    for count, card in enumerate(drawn, 1):
        watch, found = watch.after(card)
        if any(finding.code == code for finding in found):
            return count
    return None


def after(watch, drawn):
    for card in drawn:
        watch, _ = watch.after(card)
    return watch


def honest_shoes(random, decks, *, continuous=False, unknown=0.0):
    """The findings in each of an endless run of shoes, of which `unknown` of the cards go unread.

    One deck is dealt to the bottom, and more to the cover card. A continuous shuffler deals rounds of 2 to
    10 cards with now and then a war, and 39 cards a deck count as a shoe.
    """

    def draw(count):
        return [None if random.random() < unknown else card for card in random.sample(DECK * decks, count)]

    recent, watch = [], ShoeChecks.start(decks, continuous, [])
    while True:
        found = []
        if continuous:
            left = 39 * decks
            while left > 0:
                length = random.randint(2, 10) + 5 * (random.random() < 0.25)
                for card in draw(length):
                    watch, more = watch.after(card)
                    found += more
                watch, left = watch.returned([]), left - length
        else:
            shoe = draw(52 if decks == 1 else 39 * decks)
            found = [finding for _, finding in findings(ShoeChecks.start(decks, False, recent), shoe)]
            recent = [*recent, shoe][-RECENT_SHOES:]
        yield found


def cards_to_catch(code, shoe, start, *, continuous=False, recent=(), unknown=()):
    """From `start` of a crooked shoe, cut there, with the cards at the places in `unknown` unread."""
    drawn = [None if place in unknown else card for place, card in enumerate(shoe[start : start + 60])]
    watch = ShoeChecks.start(len(shoe) // len(DECK), continuous, recent)
    for count, card in enumerate(drawn, 1):
        watch, found = watch.after(card)
        if any(finding.code == code for finding in found):
            return count
        if continuous and count % 4 == 0:
            watch = watch.returned([])
    return None
