"""The one step by which embryos, timelines and flags are brought in line with the evidence."""

from edgecount.analysis.recording import EmbryoAnalysis, analyse_recording
from edgecount.domain.pictures import History
from edgecount.ingest.erased_detections import remove_erased_detections
from edgecount.log import Database
from edgecount.log.evidence import load_evidence
from edgecount.log.timelines import save_analysis


def refresh(db: Database, recording_id: int, history: History = ()) -> list[EmbryoAnalysis]:
    """Call it in the transaction that changes the evidence."""
    if remove_erased_detections(db, recording_id):
        history = ()
    analysis = analyse_recording(load_evidence(db, recording_id, history))
    save_analysis(db, analysis)
    return analysis
