import pytest
from hypothesis import given
from hypothesis import strategies as st

from edgecount.camera.tables import TableError
from edgecount.camera.times.time_table import read_table

CLEAN = "frame_index,time\n1,1.5\n2,1.75\n3,2\n"


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN.replace("\n", "\r\n").rstrip(),
        "frame_index;time\n1;1,5\n2;1,75\n3;2\n",
        'frame_index,time\n1,"1,5"\n2,"1,750"\n3,"2"\n',
        "sep=;\nDish 3, times;\n;\nFrame Index;Time (h);\n\n1; 1,5 ;\n;;\n2;1,75\n3;2,0\nTotal;3\n",
        "Time [min]\tFrame\tNote\n120\t3.0\tfine, I think\n90\t1\n105\t2\n",
        ",frame,seconds\n0,1,5400\n1,2,6 300\n2,3,7200\n3,4,\n",
        "run hours\n1 1:30\n2 1:45:00\n3 2h\n",
        CLEAN + "3,2\n4,",
        CLEAN + "4,1",
    ],
)
def test_a_file_as_people_save_it_reads_as_the_clean_one(text):
    assert read_table(text).elapsed == {1: 5400, 2: 6300, 3: 7200}


@pytest.mark.parametrize(
    "text",
    [
        "frame,timestamp\n1,2026-03-13 22:30:00\n2,2026-03-13T22:45:00Z\n",
        "frame,timestamp\n1e+00,46094.9375\n\uff12,46094.9479166667\n",
        "frame;date;time\n1;13.03.2026;22:30\n2;13.03.2026;22:45\n",
        "frame,time\n1,3/13/26 10:30 PM\n2,3/13/26 10:45 PM\n",
        "file,epoch\nC:\\frames\\A.jpg,1773441000\nb.jpg,1773441900.2\n",
    ],
)
def test_dates_and_times(text):
    first, second = read_table(text).moments.values()
    assert second.seconds - first.seconds == 900
    assert first.seconds == 1773441000 or first.kind == "undated"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no header"),
        (CLEAN.encode("utf-16").decode(errors="replace"), "UTF-8"),
        ("frame_index,time\n", "no times"),
        ("frame_index,time\n1,1,5\n", "line 2: it has more cells"),
        (CLEAN + "2,9\n", "line 5: frame 2 has another time on line 3"),
        (CLEAN + "4,1\n", "line 5: frame 4 is earlier than 3"),
        (CLEAN + "4.5,3\n", "not a frame number"),
        ("frame,time\n1,0\n2,15\n3,30\n", "name the time column"),
        ("frame,time\n1,5400\n", "2000 hours"),
        ("frame,time\n1,0.0625\n2,0.0729\n", "days"),
        ("frame;seconds\n1;5.400\n2;6.300\n", "thousands"),
        ("frame,time\n1,22:30\n", "needs a date"),
        ("frame;seconds\n1;5,400\n", "thousands or decimals"),
    ],
)
def test_an_ambiguous_file_gets_its_cause(text, cause):
    with pytest.raises(TableError, match=cause):
        read_table(text)


@given(st.lists(st.text('0129,;.:-e"h \0٣', max_size=9), max_size=5))
def test_any_rows_give_times_in_order_or_a_cause(rows):
    try:
        table = read_table("frame,time\n" + "\n".join(rows))
    except TableError as error:
        assert str(error)
    else:
        times = [time for _, time in sorted(table.elapsed.items())]
        assert times == sorted(times)
