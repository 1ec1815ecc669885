"""Setting a PIN for every table. Only its hash is stored."""

from pydantic import SecretStr, ValidationError

from dealer_assist.mistakes import Form, Mistake
from dealer_assist.pit.database import NotAllowed
from dealer_assist.pit.members import PitMember
from dealer_assist.pit.pit import Pit
from dealer_assist.pit.roster import add_pin, members_by_key
from dealer_assist.table.api.codes import code_key
from dealer_assist.table.api.commands import refuse_if
from dealer_assist.table.api.fields import PIN_LENGTH, Pin
from dealer_assist.table.api.inputs import RosterMember
from dealer_assist.table.handlers.pins import hash_pin, why_refused_as_pin


class _Chosen(Form):
    pin: Pin


def read_pin(typed: str) -> SecretStr:
    try:
        return _Chosen(pin=SecretStr(typed)).pin
    except ValidationError:
        raise Mistake(f"A PIN is {PIN_LENGTH}.") from None


def may_set_pin(me: PitMember, member: RosterMember) -> bool:
    is_a_dealers_first = member.role == "dealer" and member.pin is None
    return me.manages or me.has_badge(member.badge) or (me.supervises and is_a_dealers_first)


def check_may_set_pin(pit: Pit, badge: str) -> RosterMember:
    """Raises the Mistake that `set_pin` would, so that nobody chooses a PIN in vain."""
    with pit.database.transaction() as connection:
        member = members_by_key(pit.database, connection).get(code_key(badge))
    if member is None:
        raise Mistake(f"Badge {badge!r:.50} is not on the roster.")
    if not member.enabled:
        raise Mistake(f"Badge {member.badge} is disabled.")
    if not may_set_pin(pit.me, member):
        raise NotAllowed("That PIN is set by that person or a manager. The floor may set a dealer's first.")
    return member


def set_pin(pit: Pit, badge: str, pin: SecretStr) -> RosterMember:
    member = check_may_set_pin(pit, badge)
    refuse_if(why_refused_as_pin(pin, member.badge))
    pin_hash, set_by = hash_pin(pin.get_secret_value()), None if pit.me.has_badge(badge) else pit.me.name
    with pit.database.in_turn() as connection:
        add_pin(pit.database, connection, pit.me.name, member.badge, pin_hash, set_by)
    return member
