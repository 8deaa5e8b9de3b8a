"""Spanish days, dates and times, put as the English that the tagger knows. The encoder reads the rest as it is."""

import re

_MONTHS = "enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre"
_IN_ENGLISH = "jan feb mar apr may jun jul aug sep oct nov dec"
_MONTH_NAMED = {name[:3]: month for name, month in zip(_MONTHS.split(), _IN_ENGLISH.split(), strict=True)}
_MONTH = "|".join([*_MONTHS.split(), "ene", "abr", "ago", "dic"])
_UP_TO_FIFTEEN = "una dos tres cuatro cinco seis siete ocho nueve diez once doce trece catorce quince"
_NUMBERS = {word: n for n, word in enumerate(_UP_TO_FIFTEEN.split(), 1)} | {"un": 1, "uno": 1, "primero": 1}
_NUMBERS |= {"veinte": 20, "veinticinco": 25, "treinta": 30, "cuarenta": 40, "cuarenta y cinco": 45, "sesenta": 60}
_NUMBER = "|".join(sorted(_NUMBERS, key=len, reverse=True))
_WEEKDAY = "monday|tuesday|wednesday|thursday|friday|saturday|sunday|weekend|week"
_DAY = r"[0-3]?[0-9]"
_HOUR = r"[012]?[0-9](?::[0-5][0-9])?"

_COUNTED = re.compile(
    rf"\b(?:(?<=\blas )(?:{_NUMBER})|(?<=\ba la )una|(?<=hasta la )una|(?<=desde la )una"
    rf"|(?:{_NUMBER})(?= (?:horas?|minutos|mins?|dias|[ap]m|de (?:la (?:manana|tarde|noche)|{_MONTH}))\b))\b"
)
_DATE = re.compile(
    rf"\b(?P<days>{_DAY}(?:(?:,| y| al| a| hasta)(?: el)? {_DAY})*)(?:ro|o|ero)? "
    rf"(?:de |del )?(?P<month>{_MONTH})\b(?: del?(?= 20))?"
    rf"|\b(?P<leading>{_MONTH.replace('mayo|', '').replace('|ago|', '|')})(?= {_DAY}\b)"
)
_PHRASES = [
    (re.compile(rf"\b(?:{spanish})\b"), english)
    for spanish, english in (
        (r"fin de semana|finde", "weekend"),
        (r"toda (?:la|esta) semana|la semana (?:entera|completa)", "all week"),
        (r"(?<=la )semana(?= (?:pasada|anterior|que|proxima))|(?<=proxima )semana|(?<=otra )semana", "week"),
        (rf"({_WEEKDAY}) (?:pasad[oa]|anterior)", r"last \1"),
        (rf"({_WEEKDAY}) (?:que viene|que entra|proxim[oa])", r"next \1"),
        (rf"proxim[oa] ({_WEEKDAY})", r"next \1"),
        (r"de la (last|next) week", r"of \1 week"),
        (r"antes de ayer|ante ?ayer|antier", "2 days ago"),
        (r"antenoche|anteanoche|antes de anoche", "2 days ago night"),
        (r"pasado manana", "day after tomorrow"),
        (r"hace ([0-9]{1,2}) dias?", r"\1 days ago"),
        (r"anoche", "last night"),
        (r"esta noche", "tonight"),
        (r"esta manana", "this morning"),
        (r"esta tarde", "this afternoon"),
        (r"(?<!la )(?<!media )(?<!las )manana(?<!turno manana)(?<!day manana)(?<!hoy manana)", "tomorrow"),
        (r"(?:al dia siguiente|al otro dia|el dia siguiente)", "the next day"),
        (r"(?:1 )?hora y media", "90 minutes"),
        (r"media hora", "30 minutes"),
        (r"(?:3|tres) cuartos de hora", "45 minutes"),
        (r"(?:un )?cuarto de hora", "15 minutes"),
        (r"([0-9]{1,2}) horas? (?=adelant|atras|antes|tarde|de mas|de menos)", r"\1 hours "),
        (r"(?<!las )([0-9]) horas?", r"\1 hours"),
        (r"([0-9]) dias", r"\1 days"),
        (r"([012]?[0-9]) y media", r"\1:30"),
        (r"([012]?[0-9]) y cuarto", r"\1:15"),
        (rf"({_HOUR}) (?:de|en|por) la (?:manana|madrugada)", r"\1 am"),
        (rf"({_HOUR}) (?:(?:de|en|por) la (?:tarde|noche)|del (?:dia|medio ?dia))(?<!1[01] del dia)", r"\1 pm"),
        (r"(hasta|desde|al?|del?|[a-z]+day|[0-9]+) (?:el )?medio ?dia", r"\1 noon"),
        (r"media ?noche", "midnight"),
    )
]
_SPANISH = re.compile(
    r"\b(?:de|del|las?|el|al|y|horas?|dias?|semana|finde|ant[ei]\w+|anoche|esta|manana|pasad[oa]|proxim[oa]|minutos|"
    rf"media ?noche|medio ?dia|{_MONTH})\b"
)


def with_english_days(text: str) -> str:
    """`text` is plain, and the vocabulary's spellings have already put single words such as lunes into English."""
    if not _SPANISH.search(text):
        return text
    text = _DATE.sub(_date, _COUNTED.sub(lambda found: str(_NUMBERS[found[0]]), text))
    for spanish, english in _PHRASES:
        text = spanish.sub(english, text)
    return text


def _date(found: re.Match[str]) -> str:
    if found["leading"]:
        return _MONTH_NAMED[found["leading"][:3]]
    if found["month"] in ("mayo", "ago") and " de " not in found[0]:  # 2 mayo is a sauce, and 2 ago is English
        return found[0]
    days = re.sub(r" (?:al?|hasta) ", " to ", found["days"].replace(" el ", " ").replace(" y ", " and "))
    return f"{days} {_MONTH_NAMED[found['month'][:3]]}"
