import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from apps.language.dates import periods
from apps.language.languages import load_all


def spelled(text):
    def date(each):
        return f"{each.month or ''}/{each.year or ''}"

    return [
        date(period.first) + (" now" if period.ongoing else f" {date(period.last)}" if period.last else "")
        for period in periods(text)
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Jan. 2019 – Present", "1/2019 now"),
        ("Sept 2018-June 2020", "9/2018 6/2020"),
        ("Associate 12/2013 to 03/2015", "12/2013 3/2015"),
        ("03.2020 – dato", "3/2020 now"),
        ("seit 04/2019", "4/2019 now"),
        ("von 2012 bis 2015", "/2012 /2015"),
        ("Depuis janvier 2020", "1/2020 now"),
        ("Mars 2020 – Aoû 2022", "3/2020 8/2022"),
        ("marzo de 2016 - actualidad", "3/2016 now"),
        ("De enero a diciembre de 2015", "1/2015 12/2015"),
        ("fev/2017 até o momento", "2/2017 now"),
        ("2006-12 - 2009-03", "12/2006 3/2009"),
        ("2018-07-15 — 2022-03-15", "7/2018 3/2022"),
        ("15/01/2016 – 31/08/2019", "1/2016 8/2019"),
        ("March 3, 2015 – June 30, 2016", "3/2015 6/2016"),
        ("2015–19", "/2015 /2019"),
        ("1998-02", "2/1998"),
        ("Jul'21 - Aug ’22", "7/2021 8/2022"),
        ("6/17 – 7/19", "6/2017 7/2019"),
        ("Nov – Feb 2021", "11/2020 2/2021"),
        ("06 – 08/2011", "6/2011 8/2011"),
        ("Fall 2020 - Spring 2021", "/2020 /2021"),
        ("January 20XX - Current", "1/ now"),
        ("Mar – Dec", "3/ 12/"),
        ("2019 2021", "/2019 /2021"),
        ("2018年4月 - 2020年3月", "4/2018 3/2020"),
    ],
)
def test_spellings(text, expected):
    assert spelled(text) == [expected]


@pytest.mark.parametrize(
    "text",
    [
        "Saved $2019 a day",
        "GPA 3.8/4.0",
        "Scored 9/10 in reviews",
        "12,2019 users",
        "Led May 15 launch",
        "2000+ users",
    ],
)
def test_numbers_that_are_no_dates(text):
    assert spelled(text) == []


def test_an_expected_date_is_marked():
    assert [
        period.expected for period in periods("Expected May 2026; 2025-2029 (anticipated); May 2020")
    ] == [True, True, False]


def test_a_date_that_reads_two_ways_is_a_guess():
    assert [period.first.guessed for period in periods("03/04/2019; 13/04/2019; 03.04.2019")] == [
        True,
        False,
        False,
    ]


@settings(derandomize=True, max_examples=150, deadline=None)
@given(
    st.sampled_from(load_all()),
    st.integers(0, 11),
    st.integers(1960, 2040),
    st.sampled_from([0, 1]),
    st.sampled_from([" – ", "-", " — "]),
)
def test_what_a_language_file_prints_is_read_back(language, month, year, form, dash):
    assert spelled(f"{language.months[month][form]} {year}{dash}{language.present[0]}") == [
        f"{month + 1}/{year} now"
    ]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(
    st.lists(
        st.sampled_from(
            ["2019", "20XX", "03", "/", "-", " ", " – ", "May", "'", ".", "seit ", "Present", "("]
        ),
        max_size=10,
    )
)
def test_periods_lie_within_their_text(parts):
    text = "".join(parts)
    for period in periods(text):
        assert 0 <= period.start < period.end <= len(text)
        assert period.first.month in (None, *range(1, 13))


def test_a_short_year_that_runs_until_now_is_no_guess():
    assert [periods(text)[0].first.guessed for text in ("10/23 – Present", "10/23")] == [False, True]
