"""Saved files become plain text as meant, or are refused with the place and the cause."""

from datetime import UTC, datetime
from hashlib import sha256

import pytest

from braze_currents.typed_tables import MAX_FILE_BYTES, TABLES, TypedTableError, read_file, read_files

RATES = "braze_exchange_rates"
MERGES = "braze_historical_merges"
ERASURES = "braze_erasure_requests"
FIGURES = "braze_dashboard_figures"
EXCLUSIONS = "braze_exclusions"


def hashed(text):
    return sha256(text.encode()).hexdigest()


@pytest.fixture
def read(tmp_path):
    def read(table, text, encoding="utf-8"):
        path = tmp_path / "typed.csv"
        path.write_bytes(text.encode(encoding))
        columns = read_file(table, path)
        return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]

    return read


@pytest.mark.parametrize(
    "text",
    [
        "currency,rate_date,rate\nEUR,2025-03-14,1.085\n",
        "\ufeffcurrency,rate_date,rate\r\nEUR,2025-03-14,1.085\r\n",
        "currency,rate_date,rate\rEUR,2025-03-14,1.085",
        "sep=;\nCurrency;Rate Date;Rate\nEUR;14.03.2025;1,0850\n",
        "RATE\tnote\tRATE-DATE\tCURRENCY\n1.0850\tfrom the bank\t3/14/2025\tEUR\n",
        "currency | rate_date | rate\n EUR | 14 Mar 2025 | $1.0850\u00a0\n",
        'Rates, March 2025,,\n,,\ncurrency,rate_date,rate,,\n\n"EUR", "2025-03-14","1,0850",,\n,,\n',
        "currency,rate_date,rate\nEUR,2025-03-14,1.085\ncurrency,rate_date,rate\nEUR,2025-03-14,1.08500\n",
    ],
)
def test_spreadsheet_forms_give_the_same_rate(read, text):
    rows = {(row["currency"], row["rate_date"], row["rate"]) for row in read(RATES, text)}
    assert rows == {("EUR", "2025-03-14", "1.085")}


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["1,234", "0,5"], ["1.234", "0.5"]),
        (["1,234", "0.5"], ["1234", "0.5"]),
        (["1.234", "1.234,5"], ["1234", "1234.5"]),
        (["0.006", "6.3E-05", "2 890.5"], ["0.006", "0.000063", "2890.5"]),
        (["\uff11\uff0e\uff15"], ["1.5"]),
        (["1.234E-05", "1,234E+02"], ["0.00001234", "123.4"]),
    ],
)
def test_the_column_settles_the_decimal_mark(read, cells, expected):
    lines = [f"EUR;2025-03-0{day};{cell}" for day, cell in enumerate(cells, 1)]
    rows = read(RATES, "\n".join(["currency;rate_date;rate", *lines]))
    assert [row["rate"] for row in rows] == expected


@pytest.mark.parametrize(("other", "expected"), [("13/02/2024", "2024-02-01"), ("02/13/2024", "2024-01-02")])
def test_the_column_settles_day_and_month(read, other, expected):
    assert read(FIGURES, f"date,sessions\n01/02/2024,1\n{other},2")[0]["date"] == expected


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
def test_times_become_iso(read, text):
    (row,) = read(MERGES, f"user_id;orphaned_by_id;merged_at\n007;b;{text}")
    moment = datetime.fromisoformat(row["merged_at"])
    assert (row["user_id"], moment.replace(tzinfo=moment.tzinfo or UTC)) == (
        "007",
        datetime(2025, 3, 14, 18, tzinfo=UTC),
    )


@pytest.mark.parametrize(
    ("table", "text", "message"),
    [
        (RATES, "currency;rate_date;rate\nEUR;2025-03-14;1.234", "line 2, column rate: .* 1.234 or 1234"),
        (RATES, "currency,rate_date,rate\nEUR,01/02/2024,1.1", "line 2, column rate_date: .*day first or month"),
        (RATES, "currency,rate_date,rate\nEUR,2025-03-14,1,08", "line 2, column 4: .*no heading"),
        (RATES, "EUR,2025-03-14,1.1\ncurrency,rate_date,rate", "line 1: .*above the header"),
        (RATES, "currency,rate_date,rate,Rate\n", "line 1, column rate: .*twice"),
        (RATES, "currency,rate\nEUR,1.1", "no header .*currency, rate_date, rate"),
        (EXCLUSIONS, "app_id,a1\nkind,value\nfile,x", "line 1: .*above the header"),
        (FIGURES, "date,sessions\n13/01/2024,1\n01/14/2024,1\n01/02/2024,1", "line 4, .*day first or month"),
    ],
)
def test_doubtful_input_is_refused_with_its_place(read, table, text, message):
    with pytest.raises(TypedTableError, match=f"typed.csv.*{message}"):
        read(table, text)


def test_erasure_ids_stay_text(read):
    text = 'Erasure requests, March 2025\n\nExternal ID,Ticket\n00123,"a\nb"\nauth0|12e345\n="0045"\n\u200bann@x.org \n'
    assert [(row["external_id_hash"], row["line"]) for row in read(ERASURES, text)] == [
        (hashed("00123"), 4),
        (hashed("auth0|12e345"), 6),
        (hashed("0045"), 7),
        (hashed("ann@x.org"), 8),
    ]


def test_an_erasure_row_may_have_either_id(read):
    rows = read(ERASURES, "user_id,external_user_id,app_group_id\nu1\nN/A,e2,g\nu3,NULL")
    assert [(row["user_id"], row["external_id_hash"], row["app_group_id"]) for row in rows] == [
        ("u1", None, None),
        (None, hashed("e2"), "g"),
        ("u3", None, None),
    ]


def test_external_ids_leave_only_as_a_hash_and_an_outline(read):
    text = "Exclusions, March 2025\nKind,Value,Notes\nexternal_user_id,ann@x.org\nextrnal id,4711\nfile,a b/c,test"
    assert [(row["value"], row["external_id_hash"]) for row in read(EXCLUSIONS, text)] == [
        ("x.x", hashed("ann@x.org")),
        ("9999", hashed("4711")),
        ("a b/c", None),
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("secret77\n", "no header"),
        ("email\nsecret77\n", "no header"),
        ("user_id,extrnal_user_id\nu1,secret77", "column 2: .*misspelt external_user_id"),
        ("secret\nuser_id\nu1", "line 1: .*above the header"),
        ("Please also erase secret77\nuser_id\nu1", "line 1: .*above the header"),
        ("external_user_id\nu1,secret77", "column 2: .*no heading"),
        ("external_user_id\nu1;secret77", "two values"),
        ('user_id,note\nu1,"unclosed\nsecret77,', "line 2: .*quote"),
    ],
)
def test_a_mistyped_erasure_request_stops_without_showing_the_id(read, text, message):
    with pytest.raises(TypedTableError, match=message) as caught:
        read(ERASURES, text)
    assert not any(part in str(caught.value).partition("typed.csv")[2] for part in ("secret", "77"))


def test_dashboard_figures(read):
    text = 'Date,Sessions,Purchases\n2025-03-01,"12,345",1.001\n2025-03-02,1 234 567,\n'
    text += '2025-03-03,9.876E+03,"1,000E+03"\nTotal,1,1'
    assert [(row["date"], row["sessions"], row["purchases"]) for row in read(FIGURES, text)] == [
        ("2025-03-01", "12345", "1001"),
        ("2025-03-02", "1234567", None),
        ("2025-03-03", "9876", "1000"),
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


def test_a_file_that_cannot_be_read_is_one_row_with_its_problem(tmp_path):
    (tmp_path / "good.csv").write_text("user_id\nu1")
    files = [{"input": ERASURES, "path": str(tmp_path / name)} for name in ("good.csv", "absent.csv")]
    good, absent = read_files(files).to_pylist()
    assert (good["user_id"], good["line"], good["problem"]) == ("u1", 2, None)
    assert "absent.csv: the file cannot be read" in absent["problem"]
