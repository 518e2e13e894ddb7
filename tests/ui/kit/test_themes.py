import pytest
from hypothesis import given
from hypothesis import strategies as st

from fogdeck.ui.kit import DARK, LIGHT, contrast

either_theme = pytest.mark.parametrize("theme", [LIGHT, DARK], ids=["light", "dark"])
TONES = ("good", "bad", "info", "danger")


def test_contrast_matches_the_published_figures():
    assert contrast("black", "white") == pytest.approx(21)
    assert contrast("#767676", "white") == pytest.approx(4.54, abs=0.01)


@either_theme
def test_every_text_colour_meets_level_aa_on_every_ground(theme):
    for ink in ("ink", "muted", "focus", *TONES):
        for ground in ("page", "panel", "field", "hover"):
            assert contrast(theme.colour(ink), theme.colour(ground)) >= 4.5, (ink, ground)
    for tone in (*TONES, "neutral"):
        ink, tint = theme.tone(tone)
        assert min(contrast(ink, tint), contrast(theme.ink, tint)) >= 4.5, tone
    assert contrast("white", theme.baize) >= 4.5


@either_theme
def test_the_edge_of_a_control_stands_out_from_its_panel(theme):
    assert contrast(theme.edge, theme.panel) >= 3


@either_theme
@given(rgb=st.integers(0, 0xFFFFFF))
def test_any_sides_colour_is_made_readable(theme, rgb):
    colour = f"#{rgb:06x}"

    for ground in (theme.page, theme.panel, theme.field, theme.hover):
        assert contrast(theme.readable(colour), ground) >= 4.5
    assert contrast(theme.ink_on(colour), colour) >= 4.5
    assert contrast(theme.muted, theme.tint(colour)) >= 4.5


def test_a_colour_that_reads_already_is_left_alone():
    assert LIGHT.readable("#a5302a").name() == "#a5302a"
