"""Reading a network's input size and its list of layers."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias, TypeVar

from mlcalc.errors import InputError, listed, quoted, suggestion
from mlcalc.inputs import lists, scalars
from mlcalc.inputs.fields import natural, whole

T = TypeVar("T")
MAX_SIZE, MAX_LAYERS = 10**9, 1_000
Sizes: TypeAlias = tuple[int, ...]  # one number for every axis, or one for each

POOLS = {"maxpool": "max pooling", "avgpool": "average pooling", "sumpool": "sum pooling"}
ACTIVATIONS = (
    "relu", "leaky-relu", "elu", "gelu", "selu", "swish", "softplus", "sigmoid", "tanh", "softmax",
    "step", "sign", "linear",
)  # fmt: skip
_WINDOW = ("kernel", "stride", "padding", "dilation")
# The settings that each type of layer takes. It cannot do without the first.
SETTINGS: dict[str, tuple[str, ...]] = {
    "conv": (*_WINDOW, "filters", "groups", "bias", "shared"),
    "transposed": (*_WINDOW, "filters", "groups", "bias", "output-padding"),
    **dict.fromkeys(POOLS, (*_WINDOW, "ceil")),
    "dense": ("units", "bias"),
    **dict.fromkeys(("globalpool", "batchnorm", "flatten", "dropout", *ACTIVATIONS), ()),
}
_TITLES = {
    **POOLS,
    "conv": "convolution",
    "transposed": "transposed convolution",
    "globalpool": "global pooling",
    "batchnorm": "batch normalisation",
}


@dataclass(frozen=True)
class Layer:
    """One layer as stated. `padding` is sizes or "same"; a `bias` of None follows the network's."""

    type: str
    kernel: Sizes = ()
    stride: Sizes = ()
    padding: Sizes | str = (0,)
    dilation: Sizes = (1,)
    output_padding: Sizes = (0,)
    filters: int = 1
    groups: int = 1
    units: int = 1
    bias: bool | None = None
    shared: bool = True
    ceil: bool = False

    @property
    def title(self) -> str:
        return _TITLES.get(self.type, self.type)


def _limited(parse: Callable[[Any], int]) -> Callable[[Any], int]:
    def parsed(raw: object) -> int:
        if (value := parse(raw)) > MAX_SIZE:
            raise InputError(f"{quoted(raw)} passes the limit of {MAX_SIZE:,} for a size")
        return value

    return parsed


amount = _limited(natural)


def sizes(raw: object, parse: Callable[[Any], int] = amount) -> Sizes:
    """`3`, `3x5` or `[3, 5]`."""
    if isinstance(raw, str):
        raw = re.split(r"[x×*,]", lists.unwrapped(raw), flags=re.IGNORECASE)
    if not (parts := lists.items(raw)) or "" in parts:
        raise InputError("expected a size, such as 3 or 3x5")
    return tuple(map(parse, parts))


def margins(raw: object) -> Sizes:
    return sizes(raw, _limited(whole))


def padding(raw: object) -> Sizes | str:
    if isinstance(raw, str) and raw.strip().isalpha():
        return "same" if scalars.pick(raw.strip(), ("valid", "same"), "padding") == "same" else (0,)
    return margins(raw)


def layer_type(raw: object) -> str:
    return scalars.pick(scalars.key(scalars.text(raw)), SETTINGS, "type of layer")


_READERS: dict[str, Callable[[Any], Any]] = {
    **dict.fromkeys(("kernel", "stride", "dilation"), sizes),
    **dict.fromkeys(("filters", "groups", "units"), amount),
    **dict.fromkeys(("bias", "shared", "ceil"), scalars.truth),
    "padding": padding,
    "output-padding": margins,
}


def layer_from(kind: str, settings: Mapping[str, Any]) -> Layer:
    return Layer(kind, **{key.replace("-", "_"): value for key, value in settings.items()})


def read_layers(raw: object) -> list[Layer]:
    """`conv filters=6 kernel=5; flatten`, or a list of such lines or of mappings."""
    if isinstance(raw, str):
        raw = [line for line in lists.split(raw, ";\n") if line]
    if not isinstance(raw, list) or not raw:
        raise InputError('expected a list of layers, such as "conv filters=6 kernel=5; flatten"')
    return each_layer(raw, lambda x: _layer(x if isinstance(x, dict) else _from_line(x)))


def each_layer(raw: list[Any], read: Callable[[Any], T]) -> list[T]:
    """`read` of each entry, whose errors say which layer it is."""
    if len(raw) > MAX_LAYERS:
        raise InputError(f"passes the limit of {MAX_LAYERS:,} layers")
    layers = []
    for number, entry in enumerate(raw, 1):
        try:
            layers.append(read(entry))
        except InputError as error:
            raise InputError(f"layer {number}: {error.message}", where=error.where) from None
    return layers


def _from_line(raw: object) -> dict[str, str]:
    line = re.sub(r"\s*=\s*", "=", scalars.text(raw, "a layer"))
    found: dict[str, str] = {}
    for word in re.split(r"[\s,]+(?=[A-Za-z][A-Za-z])", line):
        key, equals, value = word.partition("=")
        if not equals and found:
            raise InputError(f"expected name=value, or ; before a new layer, at {quoted(word)}")
        key, value = (key, value) if equals else ("type", word)
        if key in found:
            raise InputError(f"{quoted(key)} is given twice")
        found[key] = value
    return found


def _layer(typed: Mapping[str, Any]) -> Layer:
    raw = {scalars.key(key): value for key, value in typed.items()}
    if "type" not in raw:
        raise InputError("expected a type, such as conv, maxpool, flatten or dense")
    kind, settings = layer_type(raw.pop("type")), {}
    known = SETTINGS[kind]
    for key, value in raw.items():
        if key not in known:
            advice = f"It takes {listed(known)}." if key in _READERS else suggestion(key, known)
            advice = advice if known else "It takes none."
            raise InputError(f"{kind} has no setting {quoted(key)}. {advice}")
        try:
            settings[key] = _READERS[key](value)
        except InputError as error:
            raise InputError(f"{key}: {error.message}", where=error.where) from None
    if known and known[0] not in settings:
        raise InputError(f"{kind} needs its {known[0]}, as in {known[0]}=3")
    return layer_from(kind, settings)
