from pulink.reporting.estimate import Estimate

COSTS = {"long": 600.0, "short": 60.0}


def test_the_cores_share_the_jobs_but_not_the_longest():
    jobs = dict.fromkeys(range(20), "logs/short/0.25.log")
    assert Estimate(jobs, COSTS, 2).opening() == "This should take about 10 minutes on 2 cores."
    assert "about 10 minutes" in Estimate(jobs | {20: "logs/long.log"}, COSTS, 16).opening()
    assert "at least 20 minutes" in Estimate(jobs | {20: "logs/mine.log"}, COSTS, 1).opening()


def test_the_time_left_follows_the_machines_pace(monkeypatch):
    now = [0]
    monkeypatch.setattr("time.monotonic", lambda: now[0])
    estimate = Estimate(dict.fromkeys(range(40), "logs/short/0.25.log"), COSTS, 1)
    assert estimate.finish(0) is None
    for job in range(1, 30):
        now[0] = 120 * (job + 1)  # half as fast as the measured one
        said = estimate.finish(job)
    assert said == "Time left: about 19 minutes."
