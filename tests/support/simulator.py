"""The only tests' module that imports simcord. It makes the simulator refuse what Discord refuses."""

import copy
import re
import sys
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass
from types import SimpleNamespace

import simcord
from simcord import BackendError, gateway, interactions
from simcord.backend import serializers
from simcord.backend.models import channel as channel_model
from simcord.builders import ChannelHandle
from simcord.http import router
from simcord.results import InteractionResult

SILENT = 1 << 12
EPHEMERAL = 1 << 6
PRIVATE_THREAD = 12
_NEWS, _NEWS_THREAD = 5, 10
_SUBCOMMAND, _GROUP = 1, 2
_NONCE_LIFE = 180
_ATOMS = {str, int, bool, float, type(None)}
_NAME = re.compile(r"[-_'a-z0-9]{1,32}")


@dataclass(frozen=True)
class Sent:
    """A new message that the bot posted through the channel API."""

    at: float
    channel_id: int
    message_id: int
    content: str
    silent: bool
    pinged: tuple[int, ...]


class Strict:
    """Stands in front of every REST call. `malformed` lists the requests that Discord would call invalid."""

    def __init__(self, dispatch):
        self._dispatch = dispatch
        self._nonces = {}
        self.sent = []
        self.locales = {}
        """By user: the language of their Discord, if it is not English."""
        self.commands = []
        """As last registered."""
        self.malformed = []
        self.refuse = lambda method, path, body, files: None
        """A test's own weather: gives the (status, code) with which Discord turns a request down."""

    def __call__(self, backend, method, path, *, json=None, files=None, **rest):
        try:
            return self._checked(backend, method, path, json, files or [], rest)
        except BackendError as error:
            if error.code == 50035:
                self.malformed.append(f"{method} {path}: {error}")
            if error.code == 10015 and path.startswith("/webhooks/"):
                raise BackendError(401, 50027, "Invalid Webhook Token") from None
            raise

    def _checked(self, backend, method, path, json, files, rest):
        body = json if isinstance(json, dict) else {}
        _check_limits(path, json, body.get("data") or body, files)
        if path.endswith("/commands") and isinstance(json, list):
            self.commands = json
        if refusal := self.refuse(method, path, body, files):
            raise BackendError(*refusal, "Refused")
        if about := re.match(r"/channels/(\d+)", path):
            _check_thread(backend, backend.channels.get(int(about[1])), path, body)
        match = re.fullmatch(r"/channels/(\d+)/messages(/\d+)?", path)
        if match and method != "GET":
            _check_channel(backend, backend.get_channel(int(match[1])), method, files, body)
        posting = match and method == "POST"
        now = backend.clock.now().timestamp()
        if posting and (first := self._nonces.get(body.get("nonce"))) and now - first[0] < _NONCE_LIFE:
            return first[1]
        answer = self._dispatch(backend, method, path, json=json, files=files, **rest)
        if posting:
            self._nonces[body.get("nonce")] = (now, answer)
            pinged = tuple(backend.get_message(int(match[1]), int(answer["id"])).ping_user_ids)
            silent = bool(body.get("flags", 0) & SILENT)
            self.sent.append(Sent(now, int(match[1]), int(answer["id"]), answer["content"], silent, pinged))
        return answer


def _require(condition, problem):
    if not condition:
        raise BackendError(400, 50035, problem)


def _check_limits(path, json, body, files):
    _require(len(body.get("choices") or ()) <= 25, "too many choices")
    for choice in body.get("choices") or ():
        _require(1 <= len(choice["name"]) <= 100 and len(str(choice["value"])) <= 100, "bad choice")
    _require(len(str(body.get("nonce") or "")) <= 25, "nonce too long")
    for row in body.get("components") or ():
        for component in row["components"]:
            for each in (component, *component.get("options", ())):
                # A symbol that Discord does not count as an emoji fails the whole message.
                _require(not each.get("emoji") or each["emoji"].get("id"), "not an application emoji")
            if "options" in component:
                _require(component.get("max_values", 1) <= len(component["options"]), "max_values too high")
                values = [option["value"] for option in component["options"]]
                _require(len(set(values)) == len(values), "repeated option")
    _require(len((body.get("content") or "").encode("utf-16-le")) <= 2 * 2000, "content too long")
    for file in files:
        _require(len(file.description or "") <= 1024, "alt text too long")
        if file.fp.getbuffer().nbytes > 10 * 2**20:
            raise BackendError(413, 40005, "file too large")
    if path.endswith("/threads"):
        _require(1 <= len(body["name"]) <= 100, "bad thread name")
    if path.endswith("/emojis") and body:
        _require(re.fullmatch(r"\w{2,32}", body["name"], re.ASCII), "bad emoji name")
        _require(len(body["image"]) * 3 / 4 <= 256 * 1024, "emoji too large")
    if path.endswith("/commands") and isinstance(json, list):
        for command in json:
            _require(command_size(command) <= 8000, "command too long")


def command_size(node, depth=0):
    """Gives the characters that count toward a command's limit."""
    options, choices = node.get("options") or [], node.get("choices") or []
    _require(_NAME.fullmatch(node["name"]), f"bad name {node['name']}")
    _require(1 <= len(node["description"]) <= 100, f"bad description of {node['name']}")
    _require(len(options) <= 25 and len(choices) <= 25, f"too many options in {node['name']}")
    _require(len({option["name"] for option in options}) == len(options), "repeated option")
    _require(depth <= {_GROUP: 1, _SUBCOMMAND: 2}.get(node["type"], depth), "commands nested too deep")
    optional = [not option.get("required") for option in options]
    _require(optional == sorted(optional), "a required option after an optional one")
    _require(not (choices and node.get("autocomplete")), "choices with autocomplete")
    _require(all(1 <= len(choice["name"]) <= 100 for choice in choices), "bad choice")
    size = len(node["name"]) + _longest(node, "description")
    size += sum(_longest(choice, "name") + len(str(choice["value"])) for choice in choices)
    return size + sum(command_size(option, depth + 1) for option in options)


def _longest(node, field):
    """Of a field and its translations, the longest is what counts."""
    lengths = [len(text) for text in (node[field], *(node.get(f"{field}_localizations") or {}).values())]
    _require(min(lengths) >= 1 and max(lengths) <= 100, f"bad translation of {node[field]}")
    return max(lengths)


def _check_thread(backend, channel, path, body):
    if channel is None:
        return
    if channel.type == PRIVATE_THREAD and backend.bot_user.id not in channel.thread_members:
        raise BackendError(403, 50001, "Missing Access")
    if path.endswith("/threads"):
        _require((channel.type == _NEWS) == (body["type"] == _NEWS_THREAD), "wrong type of thread")


def _check_channel(backend, channel, method, files, body):
    if channel.guild_id is None:
        return
    needed = [flag for flag, used in (("attach_files", files), ("embed_links", body.get("embeds"))) if used]
    backend.require_permissions(channel.guild_id, backend.bot_user.id, channel.id, *needed)
    thread = channel.thread_metadata
    if thread and thread.locked:
        raise BackendError(403, 160005, "Thread is locked")
    if thread and thread.archived:
        if method != "POST":
            raise BackendError(400, 50083, "Thread is archived")
        backend.edit_channel(channel.id, {}, thread_metadata={"archived": False})


def quick_copy(value):
    """`copy.deepcopy`, quicker on JSON. The simulator otherwise spends most of its time copying payloads."""
    kind = type(value)
    if kind is dict:
        return {key: each if type(each) in _ATOMS else quick_copy(each) for key, each in value.items()}
    if kind is list:
        return [quick_copy(each) for each in value]
    return value if kind in _ATOMS else copy.deepcopy(value)


@asynccontextmanager
async def simulate(bot, monkeypatch):
    """Run `bot` in a strict simulator. Gives the environment and the record of its requests."""
    strict = Strict(router.dispatch)
    base_payload = interactions.base_payload

    def with_locale(backend, **given):
        record, payload = base_payload(backend, **given)
        return record, payload | {"locale": strict.locales.get(given["user_id"], payload["locale"])}

    with monkeypatch.context() as patch:
        patch.setattr(interactions, "base_payload", with_locale)
        patch.setattr(router, "dispatch", strict)
        patch.setattr(channel_model, "THREAD_TYPES", (*channel_model.THREAD_TYPES, _NEWS_THREAD))
        for name, module in list(sys.modules.items()):
            if name.startswith("simcord.") and hasattr(module, "deepcopy"):
                patch.setattr(module, "deepcopy", quick_copy)
        for module in (gateway, router):
            patch.setattr(module, "copy", SimpleNamespace(deepcopy=quick_copy))
        patch.setitem(simcord.Env._settle_internal.__kwdefaults__, "idle", 0.0005)
        async with simcord.run(bot, settle_timeout=60) as env:
            yield env, strict


def messages(env, channel_id, viewer=None):
    """The stored messages of a channel that `viewer`, or else everyone, can see, oldest first."""
    return [m for m in env.backend.messages.get(channel_id, {}).values() if m.visible_to(viewer)]


def as_the_bot(env):
    """Within it, the tasks that a test starts count as the bot's, so settling waits for them."""
    return env._bot_scope()


@contextmanager
def next_id(env, wanted):
    """The first thing made within it has this id."""
    backend = env.backend

    def once():
        del backend.snowflake
        return wanted

    backend.snowflake = once
    yield


def channel_handle(env, guild, channel_id):
    return ChannelHandle(env, guild, env.backend.get_channel(channel_id))


def hide_channel(env, channel_id, user_id):
    view_channel, of_member = 1 << 10, 1
    env.backend.set_overwrite(channel_id, channel_model.Overwrite(user_id, of_member, deny=view_channel))


def emit_tap(env, user_id, message, custom_id, values=None):
    """Send a tap without waiting for it, even on a control that the message no longer has."""
    backend = env.backend
    data = {"custom_id": custom_id, "component_type": 2 if values is None else 3}
    record, payload = interactions.base_payload(
        backend,
        type=3,
        channel_id=message.channel_id,
        guild_id=backend.get_channel(message.channel_id).guild_id,
        user_id=user_id,
        data=data if values is None else data | {"values": list(values)},
    )
    payload["message"] = dict(serializers.message_payload(backend, message))
    record.source_message_id = message.id
    backend.emit("INTERACTION_CREATE", payload)
    return InteractionResult(env, record)
