"""The world's currencies and what they are called, from Babel. It is imported only when it is asked something."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

# Where a currency has a sign of its own, such as RM or Ft, that English does not use for it.
LOCALES = (
    *("cs_CZ", "da_DK", "en_GH", "en_KE", "en_MO", "en_MU", "en_MY", "en_PK", "en_TZ", "en_UG", "es_BO"),
    *("es_DO", "es_PA", "es_PE", "es_PY", "hu_HU", "id_ID", "nb_NO", "pl_PL", "ru_RU", "sv_SE", "tr_TR", "uk_UA"),
)
# What people mean by these, where Babel has several currencies or none.
_CUSTOMARY = {
    **{"CAD": "c$", "CHF": "fr sfr franken", "CNY": "rmb 元", "GBP": "£ pound pounds sterling", "JPY": "円"},
    **{"KRW": "원", "NAD": "n$", "RUB": "руб", "SGD": "s$", "TRY": "tl", "UAH": "грн", "ZAR": "r"},
}
_SAME_AS = {"dollar": "$", "dollars": "$", "bucks": "$", "kronor": "kr", "kroner": "kr"}
_ORDINARY_WORDS = re.compile("all|bam|bob|btn|cop|cup|gel|gold|mad|mark|marks|mop|pen|real|sol|som|sos|top|try|won")
_OLDEST = 2020  # a log may go back to before a currency was withdrawn
_TOKEN = re.compile(r"[^\W\d_]+|\S")
_LONGEST_NAME = 5  # in tokens
_LONGEST_SIGN, _LONGEST_TEXT = 4, 200
_ENDS = re.compile(r"[\d()\[\],:;]")


class NamedCurrency(NamedTuple):
    name: str  # its code, or a sign that several share
    start: int
    end: int


def is_sign(character: str) -> bool:
    return len(character) == 1 and unicodedata.category(character) == "Sc"


def named_currencies(text: str) -> tuple[NamedCurrency, ...]:
    return _named(re.sub(r"\d", "0", text[:_LONGEST_TEXT]))  # so that a column's sums are looked up once


def codes_of(name: str) -> frozenset[str]:
    key = _key(name)
    if key in _in_english() or len(key) > _LONGEST_SIGN:
        return _in_english().get(key, frozenset())
    return _at_home().get(key) or _by_unicode_name(key)


def has_thousandths(code: str) -> bool:
    from babel.numbers import get_currency_precision

    return get_currency_precision(code) > 2


@lru_cache(maxsize=2**10)
def _named(text: str) -> tuple[NamedCurrency, ...]:
    tokens, found = list(_TOKEN.finditer(text)), list[NamedCurrency]()
    for place, first in enumerate(tokens):
        if (found and first.start() < found[-1].end) or not (first[0].isalpha() or is_sign(first[0])):
            continue
        spans = ((first.start(), last.end()) for last in reversed(tokens[place : place + _LONGEST_NAME]))
        if named := next(filter(None, (_named_at(text, *span) for span in spans)), None):
            found.append(named)
    return tuple(found)


def _named_at(text: str, start: int, end: int) -> NamedCurrency | None:
    written, key = text[start:end], _key(text[start:end])
    before, after = _ENDS.split(text[:start])[-1], _ENDS.split(text[end:])[0]
    is_code = written.upper() in _codes()
    is_last = not any(map(str.isalpha, after))
    if _ORDINARY_WORDS.fullmatch(key):
        is_meant = is_code and written.isupper() and is_last and not before.isupper()
    elif key == "r":
        is_meant = written == "R" and not before.strip("-+ ") and bool(re.match(r" ?-?\d", text[end:]))
    else:
        is_meant = is_code or is_last or any(map(is_sign, written))
    if not is_meant:
        return None
    if is_code:
        return NamedCurrency(written.upper(), start, end)
    codes = codes_of(key)
    if not codes and not is_sign(written):
        return None
    name = next(iter(codes)) if len(codes) == 1 else key
    has_point = text[end : end + 1] == "." and not is_sign(written[-1])  # as Rs. and kr. have
    return NamedCurrency(name, start, end + has_point)


def _key(name: str) -> str:
    key = unicodedata.normalize("NFKC", name).lower()  # ￥ is ¥, and ₨ is Rs
    return _SAME_AS.get(key, key)


@cache
def _by_territory() -> dict[str, list[str]]:
    from babel.core import get_global

    return {
        territory: [code for code, _, until, is_tender in each if is_tender and (not until or until[0] >= _OLDEST)]
        for territory, each in get_global("territory_currencies").items()
    }


@cache
def _codes() -> frozenset[str]:
    return frozenset(code for codes in _by_territory().values() for code in codes)


@cache
def _in_english() -> dict[str, frozenset[str]]:
    """Codes, international signs, and names with or without their country: MXN, MX$, Mexican pesos and pesos."""
    from babel.numbers import get_currency_name, get_currency_symbol

    known: defaultdict[str, set[str]] = defaultdict(set)
    for code in _codes():
        known[code.lower()].add(code)
        known[" ".join(get_currency_symbol(code, "en").lower().removesuffix(".").split())].add(code)
        for count in (1, 2):
            for name in _endings(get_currency_name(code, count, "en").lower()):
                known[name].add(code)
                known[_unaccented(name)].add(code)
    known["$"] = known["dollar"] | known["peso"] - {"PHP"} | {"BRL", "MOP"}
    known["¥"] = known["yen"] | known["yuan"]
    known["kr"] = known["krona"] | known["krone"]
    for code in known["$"]:
        for form in ("{}$", "${}", "$ {}"):
            known.setdefault(form.format(code[:2].lower()), {code})
    known |= {name: {code} for code, names in _CUSTOMARY.items() for name in names.split()}
    return {name: frozenset(codes) for name, codes in known.items()}


@cache
def _at_home() -> dict[str, frozenset[str]]:
    from babel.numbers import get_currency_symbol

    known: defaultdict[str, set[str]] = defaultdict(set)
    for locale in LOCALES:
        for code in _by_territory()[locale[-2:]]:
            known[get_currency_symbol(code, locale).lower().removesuffix(".")].add(code)
    known["rs"] |= _in_english()["rupee"]
    return {name: frozenset(codes) for name, codes in known.items()}


def _by_unicode_name(sign: str) -> frozenset[str]:
    """₸ is the TENGE SIGN."""
    words = unicodedata.name(sign).lower().removesuffix(" sign").split() if is_sign(sign) else [""]
    return _in_english().get(words[-1], frozenset())


def _endings(name: str) -> Iterator[str]:
    words = re.sub(r" ?\(.*", "", name).split()
    return (" ".join(words[first:]) for first in range(len(words)))


def _unaccented(name: str) -> str:
    return unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
