"""Cameras, clocks and people that would make a time wrong without a word."""

import random
import shutil
from datetime import datetime, timedelta, timezone
from zoneinfo import ZoneInfo

import cv2
import numpy as np
import pytest
from commands import succeed
from lab import START, Lab, blurred, pixels, time_file, with_exif
from running import running

import edgecount
from edgecount.camera.names.numbering import number_frames
from edgecount.service.health.assess import assess
from edgecount.settings import Settings

DATED = "e/{t:%Y-%m-%d_%H-%M-%S}.jpg"
T2, T2_FRAME = 5, 21  # of `slow`


def codes(lab, name="e"):
    flags = edgecount.open_log(lab.db).embryo(name).flags
    return [flag.code for flag in flags if flag.needs_review]


def film_at(lab, pictures, name, minutes, start=START, written=None, zone=timezone.utc):
    """`written` has the minutes of the files' own times. Without it they are a copy's."""
    for at, data in enumerate(pictures):
        time = (start + timedelta(minutes=minutes[at])).astimezone(zone)
        saved = start + timedelta(minutes=written[at], seconds=3) if written else None
        lab.save(name.format(n=at + 1, t=time), data, saved)


def arrive_one_by_one(lab, film, **settings):
    """Moves what `film` saved into the folder in the order of its file times."""
    film(other := Lab(lab.db.parent / "camera"))
    with lab.watcher(**settings) as watcher:
        for path in sorted(other.root.rglob("*.jpg"), key=lambda path: path.stat().st_mtime):
            (lab.root / path.parent.name).mkdir(exist_ok=True)
            shutil.copy2(path, lab.root / path.parent.name)
            watcher.catch_up()
            yield lab.root / path.parent.name / path.name


def frozen(pictures, first, last):
    return [
        pictures[first - 2 if first <= n <= last else n - 1] for n in range(1, len(pictures) + 1)
    ]


def with_clock(pictures):
    for at, data in enumerate(pictures):
        picture = pixels(data)
        cv2.putText(picture, f"{at // 4:02}:{at % 4 * 15:02}", (4, 12), 0, 0.4, 255)
        yield cv2.imencode(".jpg", picture)[1].tobytes()


@pytest.mark.parametrize("saved", [list, with_exif, with_clock])
def test_a_divisions_range_spans_a_frozen_camera(lab, slow, saved):
    lab.film(saved(frozen(slow, 15, 30)), DATED)
    row, frames = lab.watch()["e"], lab.frames()
    assert row["t2_low"] <= 3.25 and row["t2_high"] >= 7.5
    assert codes(lab) == ["wide-range", "frozen"]
    assert {(each["status"], each["cells"]) for each in frames[14:30]} == {("repeated", None)}
    assert {each["status"] for each in frames[:14] + frames[31:]} == {"counted"}


def test_a_frozen_camera_with_focal_planes_live(lab, slow):
    with lab.watcher() as watcher:
        for number, data in enumerate(frozen(slow, 15, 30), 1):
            lab.save(f"e/F0/{number}.jpg", data + bytes(number))
            lab.save(f"e/F15/{number}.jpg", blurred([data], 1)[0])
            watcher.catch_up()
    row = lab.watch(interval=15)["e"]
    assert (row["t2_low"], row["t2_high"], codes(lab)[0]) == (3.25, 7.5, "wide-range")


def test_a_short_freeze_away_from_a_division_changes_nothing(lab, slow):
    lab.film(frozen(slow, 5, 8), DATED)
    assert (lab.watch()["e"]["t2"], codes(lab)) == (T2, [])


def test_a_real_freeze_is_found_and_no_real_frame_is_a_repeat(lab, real_pictures):
    lab.film(with_clock(frozen(real_pictures("mouse-2")[:120:4], 13, 25)), DATED, minutes=28)
    lab.film(real_pictures("human-1")[50:70], "quiet/{n}.jpg")
    row = lab.watch()["e"]
    assert row["t2_low"] < 8.87 < row["t2_high"] and "wide-range" in codes(lab)
    assert {each["status"] for each in lab.frames("quiet")} == {"counted"}


BLACK = cv2.imencode(".png", np.zeros((220, 220), np.uint8))[1].tobytes()


def empty_well(seed):
    well = cv2.circle(np.full((220, 220), 60, np.uint8), (110, 110), 135, 170, -1)
    noise = np.random.default_rng(seed).integers(0, 5, well.shape, np.uint8)
    return cv2.imencode(".jpg", well + noise)[1].tobytes()


def test_health_reports_a_camera_that_is_frozen_now(lab, slow, cleaving):
    def film(pictures, well, hours_ago=0):
        start = datetime.now() - timedelta(hours=hours_ago, minutes=15 * (len(pictures) - 1))
        lab.film(pictures, well + "/{n}.jpg", start=start, dated=True)

    def problem():
        lab.watch(interval=15)
        return assess(Settings(db=lab.db)).problems.get("camera")

    film(frozen(slow[:9], 5, 9), "yesterday", hours_ago=24)
    film([*slow[20:24], *[empty_well(0)] * 5], "empty")
    film([*cleaving[20:24], *[BLACK] * 5], "black")
    assert problem() is None
    film(frozen(slow[30:39], 7, 9), "a")
    film(frozen(cleaving[:9], 7, 9), "b")
    assert "frozen: it keeps saving the same picture of a and 1 more" in problem()
    lab.save("a/10.jpg", slow[39])
    lab.save("b/10.jpg", cleaving[9])
    assert problem() is None


def test_a_watcher_reports_a_frozen_camera_whatever_its_clock_says(lab, slow):
    lab.film(frozen(slow[:9], 5, 9), "e/{n}.jpg", dated=True)
    with running(lab) as watcher:
        watcher.until_said("Watching")
        assert "frozen" in assess(Settings(db=lab.db, quiet_minutes=1e9)).problems["camera"]


@pytest.mark.parametrize(
    ("name", "interval"), [(DATED, None), ("e/{n}.jpg", None), ("e/{n}.jpg", 15)]
)
def test_hours_count_from_the_first_frame_with_an_embryo(lab, slow, name, interval):
    lab.film([BLACK, b"", *map(empty_well, range(14)), *slow], name, dated=True)
    row = lab.watch(interval=interval)["e"]
    assert (row["t2"], row["time_zero"], codes(lab)) == (T2, "first frame", [])
    assert [each["hours"] for each in lab.frames()[:17:8]] == [-4, -2, 0]


def test_the_zero_moves_to_the_embryo_as_it_arrives(lab, slow):
    def film(camera):
        camera.film([*map(empty_well, range(4)), *slow[:30]], DATED, dated=True)

    list(arrive_one_by_one(lab, film))
    assert (lab.timings()["e"]["t2"], codes(lab)) == (T2, [])


@pytest.mark.parametrize("empty", [0, 4])
def test_a_bad_first_picture_of_an_embryo_is_still_its_first(lab, slow, empty):
    lab.film([*map(empty_well, range(empty)), b"", *blurred(slow[1:3], 8), *slow[3:]], DATED)
    assert (lab.watch()["e"]["t2"], codes(lab)) == (T2, [])


def test_hours_of_bad_pictures_at_the_start_leave_the_zero_in_doubt(lab, slow):
    lab.film([*[b""] * 16, *slow], DATED)
    lab.watch()
    assert codes(lab) == ["unseen-zero"]


def test_an_instruments_zero_and_insemination_do_not_move_with_loading(lab, slow):
    pictures = [*map(empty_well, range(8)), *slow]
    lab.film(pictures, DATED)
    lab.film(pictures, "timed/{n}.jpg")
    lab.save("timed/times.csv", time_file(range(1, 50)))
    assert lab.watch()["timed"]["t2"] == 1.5 + 2 + T2
    log = edgecount.open_log(lab.db, timezone="UTC")
    (timed,) = log.set_start("timed", at="2026-03-02 02:30", first_frame="2026-03-02 22:30")
    (dated,) = log.set_start("e", at="2026-03-02 23:30")  # after the camera began
    assert (timed.hours("t2"), dated.hours("t2")) == (20 + 2 + T2, 1 + T2)


def test_another_dishs_interval_leaves_earlier_embryos_alone_until_they_are_named(
    lab, slow, caplog
):
    def t2s(**settings):
        return {name: row["t2"] for name, row in lab.watch(**settings).items()}

    lab.film(slow, "dish1/filed/{n}.jpg")
    lab.save("dish1/filed/times.csv", time_file(range(1, 42)))
    lab.film(slow, "dish1/{epoch}.jpg")
    lab.film(slow[:30], "dish2/a/{n}.jpg")
    assert t2s()["dish2/a"] is None
    first = t2s(interval=20)
    assert first == {"dish1": T2, "dish1/filed": T2 + 1.5, "dish2/a": 6.6667}
    lab.film(slow, "dish2/a/{n}.jpg")
    lab.film(slow, "dish3/a/{n}.jpg")
    caplog.clear()
    assert t2s(interval=30) == first | {"dish3/a": 10} == t2s()
    assert caplog.text.count("--interval 30: 3, as dish1") == 1
    changes = {"dish3/a": 10, "dish2/a": 10, "dish1": 10}
    assert t2s(interval=30, change_interval=("dish2", "dish1", "dish9")) == first | changes
    assert "is named dish9" in caplog.text
    assert t2s()["dish1"] == 10 and t2s(change_interval=("dish1",))["dish1"] == T2


def test_the_next_embryo_in_a_recording_takes_the_interval_of_the_run_that_finds_it(
    lab, cleaving, slow
):
    lab.film(cleaving, DATED)
    before = lab.watch(interval=15)["e"]
    lab.film(slow, DATED, start=START + timedelta(weeks=1), minutes=30)
    rows = lab.watch(interval=30)
    assert (rows["e"], rows["e#2"]["t2"], rows["e#2"]["review"]) == (before, 2 * T2, None)


def stepped(step, after=12, beat=14, jitter=0.0):
    noise = random.Random(0)
    return [beat * at + step * (at >= after) + noise.uniform(0, jitter) for at in range(41)]


def film_timed_by(source, lab, pictures, minutes):
    if source == "exif":
        stamped = (
            next(with_exif([x], start=START + timedelta(minutes=at)))
            for x, at in zip(pictures, minutes, strict=True)
        )
        lab.film(stamped, "e/{n}.jpg")
    elif source == "time file":
        lab.film(pictures, "e/{n}.jpg")
        rows = (f"{n},{at / 60:.1f}\n" for n, at in enumerate(minutes, 1))
        lab.save("e/times.csv", "frame_index,time\n" + "".join(rows))
    else:
        name = {"name": DATED, "counter": "e/{n}_{t:%Y%m%d_%H%M%S}.jpg"}.get(source, "e/{n}.jpg")
        film_at(lab, pictures, name, minutes, written=minutes if source == "file time" else None)


SOURCES = ["name", "counter", "exif", "time file", "file time"]


@pytest.mark.parametrize("source", SOURCES)
@pytest.mark.parametrize(("step", "beat"), [(45, 14), (29, 14), (-45, 14), (-45, 28), (-40, 60)])
def test_a_clock_step_off_the_beat_needs_review(lab, slow, source, step, beat):
    film_timed_by(source, lab, slow, stepped(step, beat=beat, jitter=0.3))
    lab.watch()
    assert any("time" in code for code in codes(lab))


@pytest.mark.parametrize("source", SOURCES)
@pytest.mark.parametrize(
    "minutes",
    [
        stepped(0, jitter=3),
        stepped(17, jitter=0.3),
        stepped(45, after=30),
        [10 * at + 5 * max(at - 12, 0) for at in range(41)],
    ],
    ids=["jitter", "an opened door", "after the last event", "a new pace"],
)
def test_a_camera_that_is_only_uneven_needs_no_review(lab, slow, source, minutes):
    film_timed_by(source, lab, slow, minutes)
    assert (lab.watch()["e"]["t2_frame"], codes(lab)) == (T2_FRAME, [])


@pytest.mark.parametrize("name", [DATED, "e/{n}_{t:%Y%m%d_%H%M}.jpg"])
@pytest.mark.parametrize("missed", [3, 6])
def test_frames_missed_on_the_beat_need_no_review(lab, slow, name, missed):
    lab.film([*slow[:8], *[None] * missed, *slow[8 + missed :]], name, minutes=14)
    assert (lab.watch()["e"]["t2"], codes(lab)) == (4.6667, [])


def test_file_times_show_a_step_that_the_beat_hides(lab, slow):
    film_at(lab, slow, DATED, stepped(45, beat=15), written=stepped(0, beat=15))
    lab.watch()
    assert codes(lab) == ["times-jump"]


def test_a_real_time_file_shows_no_step(lab, real_data, real_pictures):
    lab.film(real_pictures("human-1"), "e/{n}.jpg")
    lab.save("e/times.csv", (real_data / "nantes/human-1_timeElapsed.csv").read_bytes())
    assert lab.watch()["e"]["time_source"] == "time file"
    assert "times-jump" not in codes(lab)


AUTUMNS = {
    "Europe/Paris": datetime(2026, 10, 25, 1, tzinfo=timezone.utc),
    "Europe/London": datetime(2026, 10, 25, 1, tzinfo=timezone.utc),
    "America/Denver": datetime(2026, 11, 1, 8, tzinfo=timezone.utc),
    "Australia/Sydney": datetime(2026, 4, 4, 16, tzinfo=timezone.utc),
}


@pytest.fixture
def machine_zone(monkeypatch):
    return lambda zone: monkeypatch.setenv("TZ", zone)


def film_autumn(lab, pictures, night, camera, copied=False, beat=15):
    minutes, start = stepped(0, beat=beat), AUTUMNS[night] - timedelta(hours=2.5)
    film_at(lab, pictures, DATED, minutes, start, None if copied else minutes, ZoneInfo(camera))


@pytest.mark.parametrize("zone", AUTUMNS)
@pytest.mark.parametrize("copied", [False, True])
def test_an_overwritten_hour_is_allowed_for_or_needs_review(lab, slow, machine_zone, zone, copied):
    machine_zone("UTC")
    film_autumn(lab, slow, zone, zone, copied)
    row = lab.watch(timezone=None)["e"]
    assert "maybe-repeated-hour" in codes(lab) if copied else row["t2"] == T2
    assert lab.watch(timezone=zone)["e"]["t2"] == T2


@pytest.mark.parametrize("copied", [False, True])
@pytest.mark.parametrize("interval", [None, 15])
def test_a_wells_later_embryo_needs_review_for_an_overwritten_hour(
    lab, cleaving, slow, machine_zone, copied, interval
):
    machine_zone("UTC")
    lab.film(cleaving, DATED, start=AUTUMNS["Europe/Paris"] - timedelta(weeks=1))
    film_autumn(lab, slow, "Europe/Paris", "Europe/Paris", copied)
    lab.watch(timezone=None, interval=interval)
    assert {"maybe-repeated-hour", "other-summer-time", "uneven-frames"} & set(codes(lab, "e#2"))
    assert "maybe-repeated-hour" not in codes(lab)


def test_an_hour_that_is_overwritten_live_is_allowed_for(lab, slow, machine_zone):
    machine_zone("UTC")
    with lab.watcher(timezone=None) as watcher:
        for at, data in enumerate(slow):
            start = AUTUMNS["Europe/Paris"] + timedelta(minutes=15 * at - 150)
            film_at(lab, [data], DATED, [0], start, [0], ZoneInfo("Europe/Paris"))
            watcher.catch_up()
    assert [row["t2"] for row in lab.timings().values()] == [T2]


@pytest.mark.parametrize(
    ("machine", "given", "copied", "beat"),
    [
        ("UTC", None, False, 15),
        ("UTC", "UTC", True, 15),
        ("UTC", None, True, 14),
        ("Asia/Tokyo", None, True, 15),
    ],
    ids=["file times", "the setting", "the beat", "the machine's zone"],
)
def test_a_repeated_hour_that_is_ruled_out_needs_no_review(
    lab, slow, machine_zone, machine, given, copied, beat
):
    machine_zone(machine)
    film_autumn(lab, slow, "Europe/Paris", "UTC", copied, beat)
    lab.watch(timezone=given)
    assert codes(lab) == []


@pytest.mark.parametrize("camera", ["UTC", "Etc/GMT-1", "Etc/GMT-2"])
@pytest.mark.parametrize("beat", [14, 15])
@pytest.mark.parametrize("copied", [False, True])
def test_a_machine_whose_summer_time_ends_when_the_cameras_does_not(
    lab, slow, machine_zone, camera, beat, copied
):
    machine_zone("Europe/Paris")
    film_autumn(lab, slow, "Europe/Paris", camera, copied, beat)
    is_right = lab.watch(timezone=None)["e"]["t2"] == pytest.approx(T2 * beat / 15, abs=1e-3)
    assert is_right or (copied and codes(lab))


def test_a_start_that_is_a_day_early_is_echoed_and_needs_review(lab, slow):
    def set_start(time):
        return succeed("set-start", "e", "--at", time, "--timezone", "UTC", "--db", lab.db).stderr

    lab.film(slow, DATED)
    lab.watch()
    assert "Monday 2 March 2026 at 03:30 UTC" in set_start("2026-03-02 03:30")
    assert codes(lab) == []
    said = set_start("2026-03-01 03:30")
    assert "Insemination of e: Sunday 1 March 2026 at 03:30" in said
    assert "replaces Monday 2 March 2026 at 03:30" in said
    assert "t2 at 48 h after insemination is implausible" in said
    edgecount.open_log(lab.db).confirm("e", "t2", by="AB")
    assert codes(lab) == ["implausible-start"]


@pytest.mark.parametrize(
    ("first", "lead", "review"),
    [(0, 1, "t2 at 6 h"), (25, 3, "Stage 2 at 3 h"), (25, 27, None), (0, 13, None)],
)
def test_a_start_that_is_too_late_for_what_is_seen_needs_review(lab, slow, first, lead, review):
    lab.film(slow[first:], DATED)
    lab.watch()
    edgecount.open_log(lab.db).set_start("e", at=START - timedelta(hours=lead))
    found = lab.timings()["e"]["review"]
    assert found.startswith(review) if review else found is None


@pytest.mark.parametrize("length", [1, 2, 3])
def test_a_few_frames_give_no_count_with_high_confidence(lab, real_pictures, length):
    pictures = real_pictures("human-2")
    for start in range(104, 132, 4):  # A fragment looks like a third cell.
        lab.film(pictures[start : start + length], f"e{start}/{{n}}.jpg")
    lab.watch(interval=15)
    assert max(each["confidence"] for each in lab.frames()) < 0.9


def test_confidence_grows_with_the_recording(lab, slow):
    lab.film(slow[:2], "few/{n}.jpg")
    lab.film(slow, "e/{n}.jpg")
    lab.watch()
    assert 0.5 < lab.frames("few")[0]["confidence"] < 0.9 < lab.frames("e")[0]["confidence"]


def rolling(top, bottom):
    return [*range(top - 9, top + 1), *range(bottom, bottom + 31)]


@pytest.mark.parametrize(
    ("top", "bottom", "name", "interval"),
    [
        (9999, 1, "e/IMG_{n:04}.jpg", None),
        (9999, 0, "e/IMG_{n:04}.jpg", 15),
        (999, 1, "e/{n}_{t:%Y%m%d_%H%M}.jpg", None),
        (65535, 0, "e/{t:%Y%m%d_%H%M%S}_img{n}.jpg", None),
        (99999, 1, "e/{n}.jpg", 15),
    ],
)
@pytest.mark.parametrize("missing", [(), (8, 9, 11)])
def test_a_counter_that_rolls_over_is_one_series(lab, slow, top, bottom, name, interval, missing):
    for at, number in enumerate(rolling(top, bottom)):
        if at not in missing:
            time = START + timedelta(minutes=15 * at)
            lab.save(name.format(n=number, t=time), slow[at], None if interval else time)
    (row,) = lab.watch(interval=interval).values()
    assert (row["t2"], row["t2_frame"], row["review"]) == (T2, top - 10 + T2_FRAME, None)


@pytest.mark.parametrize("kept", [0, 3, 41])
def test_a_counter_rolls_over_live_whether_or_not_old_files_are_purged(lab, slow, kept):
    def film(camera):
        for at, number in enumerate(rolling(9999, 1)):
            camera.save(f"e/IMG_{number:04}.jpg", slow[at], START + timedelta(minutes=15 * at))

    paths = []
    for path in arrive_one_by_one(lab, film):
        paths.append(path)
        if len(paths) > kept:
            paths.pop(0).unlink()
    assert [(row["t2"], row["review"]) for row in lab.timings().values()] == [(T2, None)]


@pytest.mark.parametrize(
    "numbers",
    [[*range(1, 81), *range(900, 951)], [*range(1, 401), *range(450, 1000)], range(1, 1000)],
)
def test_runs_that_are_no_rollover_keep_their_numbers(numbers):
    files = {f"{number}.jpg": number for number in numbers}
    assert number_frames({file: file for file in files}).numbers == files
