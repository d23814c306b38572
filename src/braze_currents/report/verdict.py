"""What the page says first: whether the export can be trusted, and what needs attention."""

from typing import NamedTuple

from . import checks
from .checks import Finding, Passed
from .period import Period


class Verdict(NamedTuple):
    state: str  # "sound", "faulty" or "waiting".
    headline: str
    passed: list[Passed]
    findings: list[Finding]  # The largest share first.

    @property
    def attention(self) -> str:
        topics = dict.fromkeys(finding.topic for finding in self.findings)
        return f"Needs attention: {', '.join(topics)}" if topics else "Nothing needs attention"


def judge(period: Period) -> Verdict:
    results = list(checks.run(period))
    passed = sorted((result for result in results if isinstance(result, Passed)), key=lambda own: not own.is_judged)
    findings = sorted((result for result in results if isinstance(result, Finding)), key=lambda own: -own.share)
    faults = {finding.fault for finding in findings if finding.fault}
    if "unchecked" in faults:
        state, headline = "faulty", "The latest build did not pass"
    elif faults:
        state, headline = "faulty", f"The export is {' and '.join(sorted(faults, reverse=True))}"
    elif period.days:
        state, headline = "sound", "The export is complete and current"
    else:
        state, headline = "waiting", "No day has closed yet"
    return Verdict(state, headline, passed, findings)
