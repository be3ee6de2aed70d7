"""Where each of a screen's blocks goes in a Discord message.

A client draws a message as its content, its attachments, its embeds, then its controls. So text before the
first picture is the content. Text after it goes in an embed, as does what the content has no room for.
"""

from dataclasses import dataclass, field

from bot.chat.blocks import (
    Buttons,
    Download,
    Heading,
    Image,
    Menu,
    Picker,
    Row,
    Screen,
    SmallPrint,
    Text,
)

MAX_CONTENT = 2000
MAX_EMBED = 4096


@dataclass
class Layout:
    content: str = ""
    embed: str = ""
    images: list[Image] = field(default_factory=list)
    downloads: list[Download] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)


def lay_out(screen: Screen) -> Layout:
    layout = Layout()
    above: list[str] = []
    below: list[str] = []
    for block in screen.blocks:
        match block:
            case Heading() | Text() | SmallPrint():
                if layout.images:
                    # Not every client draws small print in an embed, whose text is small already.
                    below.append(block.text if isinstance(block, SmallPrint) else _markdown(block))
                else:
                    above.append(_markdown(block))
            case Image():
                layout.images.append(block)
            case Download():
                layout.downloads.append(block)
            case Buttons() | Menu() | Picker():
                layout.rows.append(block)
    text = "\n".join(above)
    layout.content = _fitting(text, MAX_CONTENT)
    rest = "\n".join([text[len(layout.content) :], *below]).strip()
    layout.embed = _fitting(rest, MAX_EMBED - 2)
    if layout.embed != rest:
        layout.embed += "\n…"
    return layout


def _markdown(block: Heading | Text | SmallPrint) -> str:
    match block:
        case Heading(text, large):
            return f"## {text}" if large else f"### {text}"
        case SmallPrint(text):
            return f"-# {text}"
        case Text(text):
            return text


def _fitting(text: str, limit: int) -> str:
    # Discord is not consistent about counting characters or UTF-16 units, so count the larger.
    start = text.encode("utf-16-le")[: limit * 2].decode("utf-16-le", "ignore")
    return text if start == text else start.rpartition("\n")[0] or start
