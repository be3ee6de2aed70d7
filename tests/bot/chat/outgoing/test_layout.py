"""Where a screen's blocks go in a message."""

from bot.chat.blocks import Buttons, Heading, Image, Menu, Screen, SmallPrint
from bot.chat.outgoing.layout import MAX_CONTENT, MAX_EMBED, lay_out
from bot.chat.taps import Tap, Verb


def test_text_before_the_picture_is_the_content_and_text_after_it_an_embed():
    layout = lay_out(
        Screen(Heading("Title"), SmallPrint("small"), Image(print), "Below", ["and", [None, "on"]])
    )
    assert (layout.content, layout.images, layout.embed) == (
        "### Title\n-# small",
        [Image(print)],
        "Below\nand\non",
    )


def test_what_is_empty_is_left_out():
    assert (
        Screen(None, "", SmallPrint(""), Buttons(None), Menu("Nothing", Tap(Verb.PLAY), []), []).blocks == ()
    )


def test_long_text_spills_into_the_embed_by_whole_lines_and_says_if_it_is_cut():
    lines = [f"🚂 line {number:04}" for number in range(300)]
    layout = lay_out(Screen(lines))
    assert f"{layout.content}\n{layout.embed}".splitlines() == lines
    assert len(layout.content.encode("utf-16-le")) <= 2 * MAX_CONTENT
    cut = lay_out(Screen(lines * 3)).embed
    assert (cut.endswith("\n…"), len(cut) <= MAX_EMBED) == (True, True)
