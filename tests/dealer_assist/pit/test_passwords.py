import subprocess
import sys

import pytest

from dealer_assist.mistakes import Mistake
from dealer_assist.pit.members import PitMember
from dealer_assist.pit.passwords import check_password
from dealer_assist.pit.pit import open_pit
from tests.pit import postgres_pit
from tests.ui.cli.in_process import dealer_assist

MEMBER = PitMember("okonkwo7", "table", "CW-01")


@pytest.mark.parametrize(
    ("password", "why"),
    [
        ("1", "fewer than 8"), ("x7#Qz!p", "fewer than 8"), ("password", "common"), ("P@ssw0rd", "common"),
        ("Password123!", "common"), ("12345678", "common"), ("qwertyuiop", "common"), ("z" * 200, "Repeats"),
        ("lmnopqrstu", "Sequences"), ("14071989", "Dates"), ("okonkwo7", "login's name"),
        ("Okonkwo7!", "login's name"), ("casino123", "casino"), ("dealer-assist", "casino"),
    ],
)  # fmt: skip
def test_a_guessable_password_is_refused_with_the_reason(password, why):
    with pytest.raises(Mistake, match=f"too easy to guess.*{why}"):
        check_password(password, MEMBER)


@pytest.mark.parametrize(
    "password",
    ["Tr0ub4dor&3", "correct horse battery", "kqzvmtrwbxha", "강변 카지노의 긴 암호", "k9#vQ2x!" * 25],
)
def test_a_decent_one_passes(password):
    assert check_password(password, MEMBER) is None


def test_enrol_makes_no_login_with_one_and_an_old_one_still_signs_in(postgres, monkeypatch):
    url = postgres_pit(postgres)
    enrol = "pit", "enrol", "old_hand", "--role", "supervisor", "--pit", url
    monkeypatch.setenv("PIT_NEW_PASSWORD", "1")
    with pytest.raises(Mistake, match="too easy to guess"):
        dealer_assist(*enrol)
    with postgres.connect("postgres", "owner") as owner:
        owner.execute("CREATE ROLE old_hand LOGIN PASSWORD '1'")
    dealer_assist(*enrol, "--no-password")
    with open_pit(url, "old_hand", "1") as pit:
        assert pit.me.role == "supervisor"


def test_the_word_lists_are_loaded_only_to_judge_a_password():
    program = "import sys, dealer_assist.pit.enrolment; sys.exit('zxcvbn' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0
