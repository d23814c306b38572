"""Tables that people type are read as meant, or refused with the place and the cause."""

from datetime import date, datetime, timedelta, timezone
from decimal import Decimal

import pytest

from braze_currents.typed_tables import MAX_FILE_BYTES, TABLES, TypedTableError, read_file, read_rows

RATES = "braze_exchange_rates"
MERGES = "braze_historical_merges"
ERASURES = "braze_erasure_requests"
FIGURES = "braze_dashboard_figures"


@pytest.fixture
def read(tmp_path):
    def read(table, text, encoding="utf-8"):
        path = tmp_path / "typed.csv"
        path.write_bytes(text.encode(encoding))
        return read_file(table, path)

    return read


@pytest.mark.parametrize(
    "text",
    [
        "currency,rate_date,rate\nEUR,2025-03-14,1.085\n",
        "\ufeffcurrency,rate_date,rate\r\nEUR,2025-03-14,1.085\r\n",
        "currency,rate_date,rate\rEUR,2025-03-14,1.085",
        "sep=;\nCurrency;Rate Date;Rate\neur;14.03.2025;1,0850\n",
        "RATE\tnote\tRATE-DATE\tCURRENCY\n1.0850\tfrom the bank\t3/14/2025\tEUR\n",
        "currency | rate_date | rate\n EUR | 14 Mar 2025 | $1.0850\u00a0\n",
        'Rates, March 2025,,\n,,\ncurrency,rate_date,rate,,\n\n"EUR", "2025-03-14","1,0850",,\n,,\n',
        "currency,rate_date,rate\nEUR,2025-03-14,1.085\ncurrency,rate_date,rate\nEUR,2025-03-14,1.08500\n",
    ],
)
def test_spreadsheet_forms_give_the_same_rate(read, text):
    assert read(RATES, text) == [{"currency": "EUR", "rate_date": date(2025, 3, 14), "rate": Decimal("1.085")}]


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["1,234", "0,5"], ["1.234", "0.5"]),
        (["1,234", "0.5"], ["1234", "0.5"]),
        (["1.234", "1.234,5"], ["1234", "1234.5"]),
        (["0.006", "6.3E-05", "2 890.5"], ["0.006", "0.000063", "2890.5"]),
    ],
)
def test_the_column_settles_the_decimal_mark(read, cells, expected):
    lines = [f"EUR;2025-03-0{day};{cell}" for day, cell in enumerate(cells, 1)]
    rows = read(RATES, "\n".join(["currency;rate_date;rate", *lines]))
    assert [row["rate"] for row in rows] == [Decimal(rate) for rate in expected]


@pytest.mark.parametrize(("other", "expected"), [("13/02/2024", date(2024, 2, 1)), ("02/13/2024", date(2024, 1, 2))])
def test_the_column_settles_day_and_month(read, other, expected):
    assert read(FIGURES, f"date,sessions\n01/02/2024,1\n{other},2")[0]["figure_date"] == expected


@pytest.mark.parametrize(
    "text",
    [
        "2025-03-14 18:00:00",
        "2025-03-14T18:00:00.000Z",
        "2025-03-15T07:00:00+13:00",
        "2025-03-14 10:00:00.000 -0800",
        "2025-03-14 18:00+00",
        "2025/3/14 18:00 UTC",
        "3/14/25 6:00 PM",
        "14-Mar-25 18:00",
        "Friday, March 14th, 2025 at 6:00 p.m.",
        "45730.75",
        "1741975200",
        "1741975200000",
    ],
)
def test_times_become_naive_utc(read, text):
    rows = read(MERGES, f"user_id;orphaned_by_id;merged_at\n007;b;{text}")
    assert rows == [{"user_id": "007", "orphaned_by_id": "b", "merged_at": datetime(2025, 3, 14, 18)}]


@pytest.mark.parametrize(
    ("table", "text", "message"),
    [
        (RATES, "currency;rate_date;rate\nEUR;2025-03-14;1.234", "line 2, column rate: .* 1.234 or 1234"),
        (RATES, "currency,rate_date,rate\nEUR,01/02/2024,1.1", "line 2, column rate_date: .*day first or month"),
        (RATES, "currency,rate_date,rate\nEUR,2025-02-30,1.1", "column rate_date: .*not a date"),
        (RATES, "currency,rate_date,rate\nEUR,2025-03-14,1,08", "line 2, column 4: .*no heading"),
        (RATES, "currency,rate_date,rate\nEUR,2025-03-14,0", "column rate: .*not above 0"),
        (RATES, "currency,rate_date,rate\nEUR,2025-03-14,1000000", "column rate: .*below 1,000,000"),
        (RATES, "currency,rate_date,rate\nEuro,2025-03-14,1.1", "column currency: .*three letters"),
        (RATES, "currency,rate_date,rate\nEUR,2025-03-14,1.1\n\neur,2025-03-14,1.2", "line 4, .*line 2 has another"),
        (RATES, "EUR,2025-03-14,1.1\ncurrency,rate_date,rate", "line 1: .*above the header"),
        (RATES, "currency,rate_date,rate,Rate\n", "line 1, column rate: .*twice"),
        (RATES, "currency,rate\nEUR,1.1", "no header .*currency, rate_date, rate"),
        (FIGURES, "date,sessions\n13/01/2024,1\n01/14/2024,1\n01/02/2024,1", "line 4, .*day first or month"),
        (FIGURES, "date,sessions\n2025-03-14,12.5", "column sessions: .*whole number"),
        (FIGURES, "date,sessions\n2025-03-14,1.2K", "column sessions: .*in full"),
        (MERGES, "user_id,orphaned_by_id,merged_at\na,,2025-03-14", "column orphaned_by_id: .*missing"),
    ],
)
def test_doubtful_input_is_refused_with_its_place(read, table, text, message):
    with pytest.raises(TypedTableError, match=f"typed.csv.*{message}"):
        read(table, text)


def test_erasure_ids_stay_text(read):
    text = 'Erasure requests, March 2025\n\nExternal ID,Ticket\n00123,"a\nb"\nauth0|12e345\n="0045"\n\u200bann@x.org \n'
    assert [(row["external_user_id"], row["line"]) for row in read(ERASURES, text)] == [
        ("00123", 4),
        ("auth0|12e345", 6),
        ("0045", 7),
        ("ann@x.org", 8),
    ]


def test_an_erasure_row_may_have_either_id(read):
    assert read(ERASURES, "user_id,external_user_id,app_group_id\nu1\nN/A,e2,g") == [
        {"user_id": "u1", "external_user_id": None, "app_group_id": None, "line": 2},
        {"user_id": None, "external_user_id": "e2", "app_group_id": "g", "line": 3},
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("secret77\n", "no header"),
        ("email\nsecret77\n", "no header"),
        ("user_id,extrnal_user_id\nu1,secret77", "column 2: .*misspelt external_user_id"),
        ("secret\nuser_id\nu1", "line 1: .*above the header"),
        ("Please also erase secret77\nuser_id\nu1", "line 1: .*above the header"),
        ("user_id,note\n,secret77", "line 2, .*names nobody"),
        ("external_user_id\n1.77E+11", "line 2, column external_user_id: .*turned into a number"),
        ("external_user_id\n#REF!", "spreadsheet's error"),
        ("external_user_id\nu1,secret77", "column 2: .*no heading"),
        ("external_user_id\nu1;secret77", "two values"),
        ('external_user_id\n"u1\nsecret77"', "line break"),
        ('user_id,note\nu1,"unclosed\nsecret77,', "line 2: .*quote"),
        ("user_id\nsecret77@example.com", "column user_id: .*no id made by Braze"),
    ],
)
def test_a_mistyped_erasure_request_stops_without_showing_the_id(read, text, message):
    with pytest.raises(TypedTableError, match=message) as caught:
        read(ERASURES, text)
    assert not any(part in str(caught.value).partition("typed.csv")[2] for part in ("secret", "77"))


def test_dashboard_figures(read):
    text = 'Date,Sessions,Purchases\n2025-03-01,"12,345",1.001\n2025-03-02,1 234 567,\nTotal,"1,246,912",1001\n'
    assert read(FIGURES, text) == [
        {"figure_date": date(2025, 3, 1), "sessions": 12345, "purchases": 1001},
        {"figure_date": date(2025, 3, 2), "sessions": 1234567, "purchases": None},
    ]


@pytest.mark.parametrize("table", TABLES)
@pytest.mark.parametrize("text", ["", "\ufeff\r\n", ",,\n", "sep=;\n"])
def test_an_empty_file_has_no_rows(read, table, text):
    assert read(table, text) == []


def test_a_header_alone_has_no_rows(read):
    assert read(ERASURES, "user_id\n") == read(RATES, "currency,rate_date,rate") == []


def test_unreadable_files_name_the_cause(read, tmp_path):
    with pytest.raises(TypedTableError, match="CSV UTF-8"):
        read(ERASURES, "user_id\nu1", "utf-16")
    path = tmp_path / "large.csv"
    with pytest.raises(TypedTableError, match="cannot be read"):
        read_file(ERASURES, path)
    with path.open("wb") as file:
        file.truncate(MAX_FILE_BYTES + 1)
    with pytest.raises(TypedTableError, match="128 MiB"):
        read_file(ERASURES, path)


def test_relations_hold_typed_values():
    rates = read_rows(RATES, ["CURRENCY", "RATE_DATE", "RATE"], [("eur", datetime(2025, 3, 14, 9), 1.085)], "fx")
    assert rates == [{"currency": "EUR", "rate_date": date(2025, 3, 14), "rate": Decimal("1.085")}]
    auckland = datetime(2025, 3, 14, 13, tzinfo=timezone(timedelta(hours=13)))
    rows = [(7, Decimal("8"), auckland), (None, None, None), (7.0, "8", date(2025, 3, 14))]
    merges = read_rows(MERGES, ["user_id", "orphaned_by_id", "merged_at"], rows, "merges")
    assert merges == 2 * [{"user_id": "7", "orphaned_by_id": "8", "merged_at": datetime(2025, 3, 14)}]


def test_a_relation_is_named_in_errors():
    with pytest.raises(TypedTableError, match="legal.requests, row 2, column user_id: .*float"):
        read_rows(ERASURES, ["user_id"], [("a",), (1.2345678901234567e18,)], "legal.requests")
    with pytest.raises(TypedTableError, match="legal.requests: the header is not recognised"):
        read_rows(ERASURES, ["email"], [], "legal.requests")
