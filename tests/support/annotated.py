"""Labelled folders, made from simulated recordings."""

from lab import time_file


def labels_table(recordings, top=5):
    counts = range(2, top + 1)
    rows = [["embryo", *(f"t{cells}_frame" for cells in counts)]]
    for name, recording in recordings.items():
        rows.append([name, *(recording.first_frame_with(cells) or "" for cells in counts)])
    return "".join(",".join(map(str, row)) + "\n" for row in rows)


def save_as_nantes(lab, name, recording, pictures, planes=("",)):
    """As the public data set unpacks: a tree for each focal plane, the phases, and the times."""
    well = name.rpartition("-")[2]
    for plane in planes:
        stem = f"D2013.01.28_S0717_I132_WELL{well}_RUN{{n}}.jpeg"
        lab.film(pictures, f"embryo_dataset{plane}/{name}/{stem}")
    firsts = {1: "tPNf"} | {recording.first_frame_with(n): f"t{n}" for n in range(2, 9)}
    frames = [frame for frame in firsts if frame and frame <= len(pictures)]
    ends = [frame - 1 for frame in frames[1:]] + [len(pictures)]
    phases = (f"{firsts[first]},{first},{last}\n" for first, last in zip(frames, ends, strict=True))
    lab.save(f"embryo_dataset_annotations/{name}_phases.csv", "".join(phases))
    times = time_file(range(1, len(pictures) + 1), minutes=recording.interval_minutes)
    lab.save(f"embryo_dataset_time_elapsed/{name}_timeElapsed.csv", times)
