"""Order and capture times, from names, headers and file times alone."""

from datetime import datetime, timedelta, timezone
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lab import START, with_exif

from edgecount.analysis.identity.breaks import split_at_breaks
from edgecount.domain.pictures import Content, Picture, Status
from edgecount.domain.recordings import Interval, RecordingSettings, Zone

PARIS = ZoneInfo("Europe/Paris")
SPRING = datetime(2026, 3, 29, 1, tzinfo=timezone.utc)
AUTUMN = datetime(2026, 10, 25, 1, tzinfo=timezone.utc)


def all_series(names, file_times=None, zone="UTC", given=True):
    """A later file of a name overwrites the earlier one."""
    times = dict(zip(names, file_times or [0] * len(names), strict=True))
    rows = [
        Picture(0, "e", name, time, Content(Status.COUNTED, digest=name))
        for name, time in times.items()
    ]
    return split_at_breaks(rows, RecordingSettings(Interval(), Zone(zone, given), 48, None), [])


def clock(names, interval=None, **options):
    (series,) = all_series(names, **options)
    return series.capture_times(Interval(interval, is_current=True))


def words(found):
    return list(map(str, found.flags))


def moments(start, minutes, count):
    return [start + timedelta(minutes=minutes * at) for at in range(count)]


def seconds(times):
    return [time.timestamp() for time in times]


@pytest.mark.parametrize(
    "layout",
    [
        *("%Y-%m-%d_%H-%M-%S", "%Y%m%d_%H%M%S", "%Y%m%d%H%M%S", "%Y%m%dT%H%M%SZ", "%Y.%m.%d %H.%M"),
        *("%d-%m-%Y_%H-%M-%S", "%m-%d-%Y_%H-%M-%S", "%d_%m_%Y_%H_%M_%S", "%d%m%Y_%H%M%S"),
        *("%y%m%d_%H%M", "%y%m%d%H%M", "%y%m%d%H%M%S", "%H-%M-%S_%d-%m-%Y"),
        *("%y%m%d_%H%M%S", "%d.%m.%y %H.%M", "%y-%m-%d_%H%M%S", "%d-%b-%y %H.%M"),
        *("%d%b%Y_%H%M", "%d %B %Y %Hh%M", "%b %d, %Y at %I.%M.%S %p", "%Y-%b-%d_%H-%M"),
        *("%Y-%-m-%-d_%-H-%-M-%-S", "%-m-%-d-%Y %-I.%M %p", "%Y_%m_%d-%H_%M_%S"),
        *("%Y-%m-%dT%H-%M-%S+0000", "%Y-%m-%d %H:%M:%S UTC", "%Y-%m-%dT%H_%M_%S.%f"),
    ],
)
@pytest.mark.parametrize("around", ["{}.png", "well12_{}.jpg", "{}_cam1.tif"])
@pytest.mark.parametrize(
    "start", [START, datetime(2026, 12, 30, 9, 5, 7, tzinfo=timezone.utc)], ids=str
)
def test_ordinary_spellings_of_a_time(layout, around, start):
    times = moments(
        start if "%S" in layout or "%-S" in layout else start.replace(second=0), 17, 240
    )
    found = clock([around.format(time.strftime(layout)) for time in times])
    assert [found.utc(number) for number in range(1, 241)] == seconds(times)
    assert words(found) == []


@pytest.mark.parametrize("name", ["{t:%Y%m%d_%H%M}_{n}.jpg", "{t:%Y-%m-%d_%H-%M}_{n:02}.jpg"])
def test_a_counter_after_the_minutes_is_not_the_seconds(name):
    times = moments(START, 15, 120)
    found = clock([name.format(t=time, n=n) for n, time in enumerate(times, 1)])
    assert list(found.seconds.values()) == seconds(times)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("D{s:%Y.%m.%d}_WELL7_RUN{n}.jpg", "D{s:%Y.%m.%d}_WELL7_RUN{n}.jpg"),
        ("left_{t:%Y%m%d_%H%M}.jpg", "right_{t:%Y%m%d_%H%M}.jpg"),
    ],
)
def test_a_later_series_in_the_folder_is_a_series_of_its_own(old, new):
    names = [
        name.format(s=start, t=time, n=n)
        for name, start in ((old, START), (new, START + timedelta(days=7)))
        for n, time in enumerate(moments(start, 15, 5), 1)
    ]
    assert [list(series.frames) for series in all_series(names)] == [[1, 2, 3, 4, 5]] * 2


@pytest.mark.parametrize("days", [7, -7])
def test_file_times_show_a_gap_though_the_beat_changes(days):
    times = seconds(moments(START, 15, 10) + moments(START + timedelta(days=days), 5, 30))
    found = [series.capture_times(Interval()).hours() for series in all_series(NUMBERED, times)]
    assert [max(hours.values()) for hours in found] == pytest.approx([9 / 4, 29 / 12])


def test_numbers_that_rise_by_hundreds_are_no_gaps():
    assert len(all_series([f"t{900 * n:06}s.jpg" for n in range(40)])) == 1


@pytest.mark.parametrize("name", ["{epoch}.jpg", "{t:%Y%m%d_%H%M}.jpg"])
def test_names_from_a_clock_that_was_not_set_spoil_only_themselves(name):
    times = moments(START, 15, 20) + moments(datetime(1970, 1, 1, 0, 1, tzinfo=timezone.utc), 15, 5)
    (series,) = all_series([name.format(t=time, epoch=int(time.timestamp())) for time in times])
    assert (len(series.frames), len(series.left_out)) == (20, 5)
    assert "not been set" in words(series)[0]


def test_a_clock_that_is_set_forward_raises_a_doubt():
    times = [*moments(START, 15, 8), *moments(START + timedelta(hours=3), 15, 8)]
    assert "jump after frame 8" in words(clock([f"{t.timestamp():.0f}.jpg" for t in times]))[0]


def test_a_clock_that_is_set_back_raises_a_doubt():
    times = moments(START, 15, 60) + moments(START + timedelta(minutes=900 - 183), 15, 60)
    assert "set back" in words(clock([f"{time.timestamp():.0f}.jpg" for time in times]))[0]


def test_summer_time_that_the_given_zone_does_not_explain_raises_a_doubt():
    times = moments(datetime(2026, 3, 26, tzinfo=timezone.utc), 15, 400)
    names = [f"{time.astimezone(PARIS):%Y%m%d_%H%M}.jpg" for time in times]
    assert "Check `timezone`" in words(clock(names))[0]


@pytest.mark.parametrize("name", ["{n}_{t:%Y%m%d_%H%M}.jpg", "{t:%Y%m%d_%H%M}.jpg"])
@pytest.mark.parametrize(
    ("camera", "machine", "day"),
    [
        ("Europe/Paris", "UTC", (3, 27)),
        ("Europe/London", "UTC", (10, 23)),
        ("Asia/Jerusalem", "UTC", (3, 26)),
        ("America/Santiago", "UTC", (9, 4)),
        ("America/Denver", "Europe/Paris", (3, 6)),
        ("UTC", "America/Denver", (3, 6)),
    ],
)
def test_hours_allow_for_a_cameras_summer_time_that_is_not_the_machines(name, camera, machine, day):
    times = moments(datetime(2026, *day, tzinfo=timezone.utc), 14, 400)
    names = [name.format(n=n, t=t.astimezone(ZoneInfo(camera))) for n, t in enumerate(times, 1)]
    found = clock(names, zone=machine, given=False)
    assert list(found.hours().values()) == pytest.approx([n * 14 / 60 for n in range(400)])
    assert [flag.code for flag in found.flags] == ["other-summer-time"]


def test_a_day_that_could_be_a_month_gives_hours_but_no_date():
    found = clock([f"02-03-2026_{hour}-00.png" for hour in (10, 11, 13)])
    assert (found.hours(), found.utc(1)) == ({1: 0, 2: 1, 3: 3}, None)


@pytest.mark.parametrize(
    "name",
    [
        "Timelapse20151215234309-{:05}.jpg",
        "20260302_{:04}.jpg",
        "260302_{:06}.jpg",
        "1728588549_{}.jpg",
    ],
)
@pytest.mark.parametrize("count", [2, 5, 100])
def test_a_date_that_is_the_same_in_every_name_is_no_capture_time(name, count):
    assert clock([name.format(number) for number in range(1, count + 1)]).source is None


def test_dates_that_are_days_apart_part_a_counter_or_raise_a_doubt():
    def ending_on(day):
        return all_series(["20260302_0058.jpg", "20260302_0059.jpg", f"202603{day:02}_0060.jpg"])

    assert [words(series) for series in ending_on(3)] == [[]]
    assert "two embryos" in words(ending_on(4)[0])[0]
    assert [list(series.frames) for series in ending_on(9)] == [[58, 59], [60]]


@pytest.mark.parametrize("change", [SPRING, AUTUMN], ids=["spring", "autumn"])
@pytest.mark.parametrize("zone", ["Europe/Paris", "UTC"], ids=["set", "wrong"])
@pytest.mark.parametrize(
    ("name", "minutes", "dated"),
    [
        ("{n}_{t:%Y%m%d_%H%M%S}.jpg", 15, False),
        ("{t:%Y%m%d_%H%M%S}.jpg", 7, False),
        ("{t:%Y%m%d_%H%M%S}.jpg", 15 + 1 / 30, True),
        ("{t:%Y-%m-%dT%H%M%S%z}.jpg", 15, False),
    ],
    ids=["counter", "beat", "file times", "offset"],
)
def test_summer_time_changes_no_duration_unless_the_zone_is_wrong_and_that_is_flagged(
    change, zone, name, minutes, dated
):
    times = moments(change - timedelta(hours=9), minutes, 160)
    names = [name.format(n=n, t=time.astimezone(PARIS)) for n, time in enumerate(times, 1)]
    (series,) = all_series(names, seconds(times) if dated else None, zone)
    found = series.capture_times(Interval())
    if zone == "UTC" and "%z" not in name:
        assert found.flags
        return
    assert [row.file for stack in series.frames.values() for row in stack.values()] == names
    assert list(found.hours().values()) == pytest.approx([n * minutes / 60 for n in range(160)])
    assert (found.utc(160), words(found)) == (times[-1].timestamp(), [])


def test_a_western_offset_is_not_a_counter_nor_a_counter_an_offset():
    times = moments(datetime(2026, 11, 1, tzinfo=timezone.utc), 15, 60)
    west = [
        f"{time.astimezone(ZoneInfo('America/New_York')):%Y%m%dT%H%M%S%z}.jpg" for time in times
    ]
    assert list(clock(west).seconds.values()) == seconds(times)
    (series,) = all_series([f"20260302T223000-{number:04}.jpg" for number in range(95, 135)])
    assert list(series.frames) == list(range(95, 135))


def test_pictures_overwritten_in_the_repeated_hour_leave_a_gap():
    times = moments(AUTUMN - timedelta(hours=3), 15, 25)
    found = clock(
        [f"{time.astimezone(PARIS):%Y%m%d_%H%M}.jpg" for time in times], zone="Europe/Paris"
    )
    assert list(found.seconds.values()) == seconds(times[:8] + times[12:])
    assert "summer time" in words(found)[0]


def test_an_hours_outage_on_an_ordinary_night_is_kept_and_may_be_a_changed_clock():
    times = moments(datetime(2026, 3, 17, 20, tzinfo=timezone.utc), 15, 60)
    del times[24:28]
    found = clock([f"{time:%Y%m%d_%H%M}.jpg" for time in times], zone=None)
    jump = "Capture times jump after frame 24: frames are missing, or a clock was changed."
    assert (found.hours()[56], words(found)) == (59 / 4, [jump])


def test_frames_stamped_by_a_reset_clock_get_no_time():
    times = moments(START, 15, 20)
    times[10:12] = moments(datetime(2000, 1, 1, tzinfo=timezone.utc), 15, 2)
    found = clock([f"{n}_{time:%Y%m%d_%H%M%S}.jpg" for n, time in enumerate(times, 1)])
    assert 12 not in found.seconds and found.hours()[20] == 19 / 4
    assert "frame 11" in words(found)[0]


NUMBERED = [f"{number}.jpg" for number in range(40)]


@pytest.mark.parametrize(
    "offsets",
    [
        [0] * 40,
        [n * 0.01 for n in range(40)],
        [n * 20 for n in range(40)],
        [n // 4 * 3600 + n for n in range(40)],
        [900 * int(str(n)[::-1]) for n in range(40)],
        [900 * n - START.timestamp() for n in range(40)],
        [900 * min(n, 9) + n for n in range(40)],
    ],
    ids=[
        "one moment",
        "copied",
        "copied slowly",
        "synced hourly",
        "shuffled",
        "1970",
        "mostly copied",
    ],
)
def test_file_times_that_no_camera_made_are_not_used(offsets):
    assert clock(NUMBERED, file_times=[START.timestamp() + each for each in offsets]).source is None


def test_a_time_zero_that_is_not_the_first_frame_raises_a_doubt():
    times = seconds(moments(START, 15, 40))
    times[:8] = [times[8] - 60] * 8
    assert "Hours count from frame 8" in words(clock(NUMBERED, file_times=times))[0]


def test_files_that_came_late_get_no_time():
    times = seconds(moments(START, 15, 40))
    times[10:15] = [times[15] - 60 + each for each in range(5)]
    found = clock(NUMBERED, file_times=times)
    assert found.hours() == {n: n / 4 for n in range(40) if not 10 <= n < 15}


@pytest.mark.parametrize(
    ("kind", "ending", "offset", "minutes", "second"),
    [
        ("JPEG", "jpg", None, 15, "2026-03-02T21:45:00Z"),
        ("JPEG", "jpg", "-05:00", 15, "2026-03-03T03:45:00Z"),
        ("PNG", "png", "+00:00", 15, "2026-03-02T22:45:00Z"),
        ("TIFF", "tif", None, 15, "2026-03-02T21:45:00Z"),
        ("JPEG", "jpg", None, 0, None),
        ("JPEG", "jpg", None, 1 / 60, None),
    ],
)
def test_exif_times_unless_an_export_stamped_them(lab, slow, kind, ending, offset, minutes, second):
    lab.film(with_exif(slow[:5], minutes, kind, offset), "e/{n}." + ending)
    lab.watch(timezone="Europe/Paris")
    assert lab.frames()[1]["captured"] == second


def test_numbers_that_do_not_keep_pace_with_time_cast_doubt_on_an_interval():
    def doubts(names):
        return " ".join(words(clock(names, 15)))

    def at(*minutes):
        return [f"{1728588549 + 60 * minute}.jpg" for minute in minutes]

    assert doubts(at(0, 15, 31, 45, 60)) == ""
    assert "after frame 3" in doubts(at(0, 15, 30, 60, 75))
    assert "missing" in doubts(["img_0815.jpg", "img_0830.jpg", "img_0845.jpg"])
    assert "missing" in doubts(["1.jpg", "3.jpg", "5.jpg", "7.jpg"])
    assert doubts(["1.jpg", "2.jpg", "4.jpg", "5.jpg"]) == ""


@pytest.mark.parametrize(("interval", "doubted"), [(5, False), (5.1, False), (6, True), (15, True)])
def test_times_in_names_that_contradict_the_interval_raise_a_doubt(interval, doubted):
    names = [f"{1728588549 + 300 * frame + frame % 3}.jpg" for frame in range(100)]
    assert ["5 minutes apart" in each for each in words(clock(names, interval))] == [True] * doubted


@pytest.mark.parametrize("wells", [2, 12])
def test_wells_that_only_their_times_tell_apart_are_not_merged(wells):
    names = [
        f"{1728588549 + 900 * turn + 4 * well}.jpg" for turn in range(8) for well in range(wells)
    ]
    (series,) = all_series(names)
    assert series.frames == {} and "bursts" in words(series)[0]


PIECES = ["2026", "03", "29", "0230", "1728588549", "9" * 30, "+01", "mar", "pm", "well"]
PIECES += "-_. TZzF٣İ#10"


@given(
    st.lists(
        st.lists(st.sampled_from(PIECES), max_size=9).map("".join),
        min_size=1,
        max_size=6,
        unique=True,
    ),
    st.lists(st.floats(-1e9, 9e9), min_size=6, max_size=6),
)
def test_any_names_get_one_place_each_and_times_that_never_fall(stems, file_times):
    names = [f"{stem}.jpg" for stem in stems]
    found = all_series(names, file_times[: len(names)], zone=None)
    placed = [row for series in found for stack in series.frames.values() for row in stack.values()]
    placed += [row for series in found for row, _ in series.left_out]
    assert sorted(row.file for row in placed) == sorted(names)
    for series in found:
        hours = [each for _, each in sorted(series.capture_times(Interval()).hours().items())]
        assert hours == sorted(hours)
